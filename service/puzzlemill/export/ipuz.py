"""ipuz: one file for each puzzle, for the kinds that the format supports."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.text import escaped_content, some_of
from puzzlemill.export.context import AddPuzzle, ExportContext, SkippedError

NAMESPACE = "puzzlemill:record"


@contextmanager
def writer(export: ExportContext, folder: Path) -> Iterator[AddPuzzle]:
    over_seams: list[str] = []

    def add(stored: StoredPuzzle) -> None:
        checked = export.checked(stored)
        record, as_ipuz = checked.record, checked.engine.as_ipuz
        if as_ipuz is None:
            raise SkippedError(f"The format ipuz has no {record['kind']}s.")
        document = {
            "version": "http://ipuz.org/v2",
            "title": escaped_content(export.options.title or export.title_of(checked)),
            "uniqueid": record["id"],
            "difficulty": export.language.difficulty(record["grade"]["difficulty"]),
            **as_ipuz(checked.puzzle, export.language),
            NAMESPACE: {"surface": checked.puzzle["surface"], "recipe": record["recipe"]},
        }
        (folder / f"{record['id']}.ipuz").write_bytes(msgspec.json.encode(document) + b"\n")
        if _lists_cells(document):
            over_seams.append(stored.id)

    yield add
    if over_seams:
        export.warnings.append(
            "A reader that ignores ipuz's `cells`, such as Exolve, gives the wrong clues where a "
            f"word crosses a seam. One does in: {some_of(over_seams)}."
        )


def _lists_cells(document: Mapping[str, Any]) -> bool:
    clues = (clue for listed in document.get("clues", {}).values() for clue in listed)
    return any(isinstance(clue, Mapping) and "cells" in clue for clue in clues)
