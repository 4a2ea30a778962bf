"""ipuz: one file for each puzzle, for the kinds that the format supports."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.text import escaped
from puzzlemill.export.context import AddPuzzle, ExportContext, SkippedError

NAMESPACE = "puzzlemill:record"


@contextmanager
def writer(export: ExportContext, folder: Path) -> Iterator[AddPuzzle]:
    def add(stored: StoredPuzzle) -> None:
        checked = export.checked(stored)
        record, as_ipuz = checked.record, checked.engine.as_ipuz
        if as_ipuz is None:
            raise SkippedError(f"The format ipuz has no {record['kind']}s.")
        document = {
            "version": "http://ipuz.org/v2",
            "title": escaped(export.options.title or export.title_of(checked)),
            "uniqueid": record["id"],
            "difficulty": export.language.difficulty(record["grade"]["difficulty"]),
            **as_ipuz(checked.puzzle, export.language),
            NAMESPACE: {"surface": checked.puzzle["surface"], "recipe": record["recipe"]},
        }
        (folder / f"{record['id']}.ipuz").write_bytes(msgspec.json.encode(document) + b"\n")

    yield add
