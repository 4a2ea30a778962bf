"""ipuz: one file for each puzzle, for the kinds that the format supports."""

from pathlib import Path

import msgspec

from puzzlemill.core.text import escaped
from puzzlemill.export.context import ExportContext

NAMESPACE = "puzzlemill:record"


def write(export: ExportContext, folder: Path) -> None:
    for checked in export.puzzles():
        record, as_ipuz = checked.record, checked.engine.as_ipuz
        if as_ipuz is None:
            export.skip(record, f"The format ipuz has no {record['kind']}s.")
            continue
        document = {
            "version": "http://ipuz.org/v2",
            "title": escaped(export.options.title or export.title_of(checked)),
            "uniqueid": record["id"],
            "difficulty": export.language.difficulty(record["grade"]["difficulty"]),
            **as_ipuz(checked.puzzle, export.language),
            NAMESPACE: {"surface": checked.puzzle["surface"], "recipe": record["recipe"]},
        }
        (folder / f"{record['id']}.ipuz").write_bytes(msgspec.json.encode(document) + b"\n")
