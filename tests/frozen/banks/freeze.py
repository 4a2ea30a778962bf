"""Make this release's bank, for every later one to open: `python -m tests.frozen.banks.freeze`.

It has something in every table that outlasts a run. A folder that exists is never written over.
"""

import json
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from puzzlemill import Bank
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines import engine_for, kinds
from tests.support.servers import Postgres, find

WORDS = {
    "crème": "Cream, en français",
    "mère": "Mother",
    "écrire": "To write",
    "mer": "It's \\ wet",
}
# In place of the default word list, which is large.
SMALLER = {
    "dense": {
        "pattern": ["...", ".#.", "..."],
        "words": "cat\ncow\ntoe\nwoe\ntie\nwee\ncut\n",
        "rows": 3,
        "cols": 3,
        "style": None,
        "surface": "plane",
    }
}


def batch():
    generators = [(kind, each) for kind in kinds() for each in engine_for(kind).generators]
    jobs = [
        {
            "kind": kind,
            "generator": generator.name,
            **generator.examples[0],
            "surface": generator.surfaces[number % len(generator.surfaces)],
        }
        | SMALLER.get(generator.name, {})
        for number, (kind, generator) in enumerate(generators)
    ]
    jobs += [{"kind": "crossword", "words": WORDS, "surface": surface} for surface in SURFACES[1:3]]
    jobs += [{"kind": kind, "difficulty": "easy"} for kind in ("maze", "snake")]
    return [job | {"count": 2, "seed": number} for number, job in enumerate(jobs)]


def fill(db, jobs, scratch):
    with Bank(db) as bank:
        assert {job.state for job in bank.batch(jobs)} == {"done"}
        bank.retire(next(bank.puzzles(after=2))["id"])
        bank.export(scratch / "feed.csv", "csv", feed="nightly", limit=5)
    with Bank(db, "另一个") as other:
        assert other.generate("maze", 9, rows=2, cols=2, seed=1).state == "short"
        other.cancel(other.generate("snake", 5, seed=2, no_wait=True).id)
        other.generate("maze", 3, rows=5, cols=5, seed=3, no_wait=True)


def freeze(folder, scratch):
    jobs, file = batch(), scratch / "bank.db"
    fill(file, jobs, scratch)
    with closing(sqlite3.connect(file)) as database:
        sqlite_dump = "\n".join(database.iterdump()) + "\n"
    with Postgres() as postgres:
        fill(url := postgres.new_database(), jobs, scratch)
        command = [find("pg_dump", "postgresql"), "--inserts", "--no-owner", "--no-comments", url]
        # Its comments and its commands for psql name the machine's versions and random keys.
        dump = re.sub(r"(?m)^(--.*|\\.*|)\n", "", subprocess.check_output(command, text=True))
    folder.mkdir()
    (folder / "batch.json").write_text(json.dumps(jobs, ensure_ascii=False) + "\n", "utf-8")
    (folder / "sqlite.sql").write_text(sqlite_dump, "utf-8")
    (folder / "postgresql.sql").write_text(dump, "utf-8")
    with Bank(file) as bank:
        bank.export(folder / "bank.jsonl")


if __name__ == "__main__":
    home = Path(__file__).with_name(version("puzzlemill"))
    if home.exists():
        sys.exit(f"{home} is frozen already.")
    with tempfile.TemporaryDirectory() as temporary:
        freeze(home, Path(temporary))
