"""The table of text that every kind of file becomes, before any column has a meaning."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median_high
from typing import Literal, NamedTuple

SAMPLE = 500
"""Guesses look at this many rows from the top."""

_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?\s*")
_COMMENT = re.compile(r"#+ |//|#[^,;\t|]*$")


class Line(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


@dataclass(frozen=True)
class Table:
    lines: Sequence[Line]
    """The rows that are not blank, each without the empty cells at its end."""
    unit: Literal["line", "row", "item"] = "line"
    """What messages call a row."""
    delimiter: str = ""
    """What stood between the cells, where it may also have cut a clue in two."""
    headings: Sequence[str] | None = None
    """The columns' names, where the format itself gives them, as JSON's keys do. It is empty
    where the format says that there are none. Either way, `lines` has no title or header."""
    has_header: bool = False
    """Whether the format marks the first of `lines` as a header, as Markdown does."""
    reserved: Collection[int] = ()
    """The columns that the format keeps for its own use, such as Anki's decks and tags."""
    formatted: Mapping[int, Collection[int]] = field(default_factory=dict)
    """By row number, the columns in which a workbook has a number, date or truth value."""


def without_blanks(lines: Iterable[Line]) -> list[Line]:
    """Trim the empty cells from the end of each line, and leave out the lines that have no more."""
    kept = []
    for line in lines:
        while line.cells and not line.cells[-1].strip():
            line.cells.pop()
        if line.cells:
            kept.append(line)
    return kept


def is_comment(text: str) -> bool:
    """A word may start with # too, but then its clue follows."""
    return text[:1] in ("#", "/") and bool(_COMMENT.match(text))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def column_of(lines: Iterable[Line], column: int) -> list[str]:
    """A column's cells that are not empty."""
    return [cell for line in lines if (cell := line.cell(column).strip())]


def wordiness(cells: Iterable[str]) -> int:
    """The median number of words in a cell."""
    return median_high([len(cell.split()) for cell in cells] or [0])


def share(facts: Iterable[object]) -> float:
    """The fraction of these that are true, or 0 of none."""
    truths = list(map(bool, facts))
    return sum(truths) / max(1, len(truths))
