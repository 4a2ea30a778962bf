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
from tests.frozen.banks import curated
from tests.support.servers import Postgres, find

WORDS = {
    "crème": "Cream, en français",
    "mère": "Mother",
    "écrire": "To write",
    "mer": "It's \\ wet",
}
# In place of the default word list, which is large.
SMALL_FILL = {
    "pattern": ["...", ".#.", "..."],
    "words": "cat\ncow\ntoe\nwoe\ntie\nwee\ncut\n",
    "rows": 3,
    "cols": 3,
    "style": None,
    "surface": "plane",
}
SMALLER = {"dense": SMALL_FILL, "newspaper": SMALL_FILL | {"theme": [["cow", "It moos"]]}}
NEWER_OPTIONS = [
    *(
        {"kind": "maze", "tiling": name, "rows": 4}
        for name in ("hex", "triangle", "circle", "weave")
    ),
    {"kind": "maze", "shape": "heart", "rows": 15},
    {"kind": "maze", "rows": 6, "cols": 6, "where": ["turns>=12"]},
    {"kind": "crossword", "words": WORDS, "islands": True, "given": 1},
]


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
    jobs += NEWER_OPTIONS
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


def curate(db, scratch):
    """Returns the token of a key."""
    with Bank(db, curated.NAME, public_url=curated.SERVER) as bank:
        curated.work_on(bank, scratch)
        return bank.add_key("deal", label="The school's app").token


def seen_in(db, scratch):
    with Bank(db, curated.NAME, public_url=curated.SERVER) as bank:
        return curated.seen_in(bank, scratch)


def freeze_sqlite(folder, jobs, scratch):
    fill(db := scratch / "bank.db", jobs, scratch)
    token = curate(db, scratch)
    with closing(sqlite3.connect(db)) as database:
        (folder / "sqlite.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
    with Bank(db) as bank:
        bank.export(folder / "bank.jsonl")
    with Bank(db, curated.NAME) as bank:
        bank.dump(folder / "curated.dump")
        bank.dump(folder / "curated.seeds", seeds_only=True)
    return {"token": token, "bank": seen_in(db, scratch)}


def freeze_postgresql(folder, jobs, scratch):
    with Postgres() as postgres:
        fill(db := postgres.new_database(), jobs, scratch)
        token = curate(db, scratch)
        command = [find("pg_dump", "postgresql"), "--inserts", "--no-owner", "--no-comments", db]
        # Its comments and its commands for psql name the machine's versions and random keys.
        dump = re.sub(r"(?m)^(--.*|\\.*|)\n", "", subprocess.check_output(command, text=True))
        (folder / "postgresql.sql").write_text(dump, "utf-8")
        return {"token": token, "bank": seen_in(db, scratch)}


def freeze(folder, scratch):
    jobs = batch()
    folder.mkdir()
    seen = {
        "sqlite": freeze_sqlite(folder, jobs, scratch),
        "postgresql": freeze_postgresql(folder, jobs, scratch),
    }
    for name, content in {"batch.json": jobs, "curated.json": seen}.items():
        (folder / name).write_text(json.dumps(content, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    home = Path(__file__).with_name(version("puzzlemill"))
    if home.exists():
        sys.exit(f"{home} is frozen already.")
    with tempfile.TemporaryDirectory() as temporary:
        freeze(home, Path(temporary))
