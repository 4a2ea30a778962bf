"""CSV that a spreadsheet opens without changing it: one row for each puzzle."""

import codecs
import csv
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import msgspec

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.text import counted
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.generation.checked import CheckedPuzzle

_LONGEST_CELL = 32_767

_COLUMNS = (
    *("bank", "position", "id", "kind", "generator", "surface", "rows", "cols", "difficulty"),
    *("score", "seed", "answer", "recipe", "puzzle", "solution"),
)


@contextmanager
def writer(export: ExportContext, file: BinaryIO) -> Iterator[AddPuzzle]:
    # Without the byte-order mark, Excel reads the file in the machine's legacy encoding.
    table = csv.writer(codecs.getwriter("utf-8-sig")(file))
    table.writerow(_COLUMNS)
    incomplete_rows = 0

    def add(stored: StoredPuzzle) -> None:
        nonlocal incomplete_rows
        row = list(map(_cell, _values(export.checked(stored))))
        fitting = [
            cell if len(cell.encode("utf-16-le")) <= 2 * _LONGEST_CELL else "" for cell in row
        ]
        incomplete_rows += fitting != row
        table.writerow(fitting)

    yield add
    if incomplete_rows:
        export.warnings.append(
            f"In {counted(incomplete_rows, 'row')}, a value was too long for a spreadsheet's "
            "cell and was left empty. The format jsonl has it."
        )


def _values(checked: CheckedPuzzle) -> list[object]:
    record, puzzle = checked.record, checked.puzzle
    recipe, grade = record["recipe"], record["grade"]
    return [
        *(record["bank"], record["position"], record["id"], record["kind"], recipe["generator"]),
        *(puzzle["surface"], puzzle["rows"], puzzle["cols"], grade["difficulty"], grade["score"]),
        recipe["seed"],
        checked.engine.key(puzzle, record["solution"]),
        *(recipe, puzzle, record["solution"]),
    ]


def _cell(value: object) -> str:
    """An apostrophe keeps text from being run as a formula, or rounded as a number or a date."""
    if not isinstance(value, str):
        return msgspec.json.encode(value).decode()
    return value if value[:1].isalpha() else f"'{value}"
