"""ipuz: one file a puzzle, for the kinds that the format knows."""

from pathlib import Path

import msgspec

from puzzlemill.core.text import escaped
from puzzlemill.export.run import Run

NAMESPACE = "puzzlemill:record"


def write(run: Run, folder: Path) -> None:
    for opened in run.puzzles():
        record, as_ipuz = opened.record, opened.engine.as_ipuz
        if as_ipuz is None:
            run.skip(record, f"The format ipuz has no {record['kind']}s.")
            continue
        document = {
            "version": "http://ipuz.org/v2",
            "title": escaped(run.options.title or run.title_of(opened)),
            "uniqueid": record["id"],
            "difficulty": run.say.band(record["grade"]["difficulty"]),
            **as_ipuz(opened.puzzle, run.say),
            NAMESPACE: {"surface": opened.puzzle["surface"], "recipe": record["recipe"]},
        }
        (folder / f"{record['id']}.ipuz").write_bytes(msgspec.json.encode(document) + b"\n")
