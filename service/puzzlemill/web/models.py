"""The answers that only HTTP gives. The others are the use cases' own results."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, RootModel

from puzzlemill.core.results import MessageText, result
from puzzlemill.services.banks import BankSummary
from puzzlemill.services.browsing import FilterField
from puzzlemill.services.changes import ChangeType
from puzzlemill.services.formats import FormatSummary
from puzzlemill.services.keys import Key
from puzzlemill.services.kinds import Kind
from puzzlemill.services.sets import PuzzleSet


class Record(RootModel[dict[str, Any]]):
    """The engines define its shape, so `description` writes its schema."""


@result
@dataclass(frozen=True)
class Problem:
    detail: MessageText
    """What was wrong, and what to do."""
    field: str | None
    """The key, query parameter or header that is to blame, where one is."""


@result
@dataclass(frozen=True)
class Health:
    status: Literal["ok"]


@result
@dataclass(frozen=True)
class Banks:
    banks: list[BankSummary]
    default: str
    """The bank of a job that names none."""


@result
@dataclass(frozen=True)
class Keys:
    keys: list[Key]


@result
@dataclass(frozen=True)
class Kinds:
    kinds: list[Kind]


@result
@dataclass(frozen=True)
class Formats:
    formats: list[FormatSummary]
    book: FormatSummary
    """A book of one selection, which a plan takes as if it were a format."""


@result
@dataclass(frozen=True)
class FilterFields:
    fields: list[FilterField]


@result
@dataclass(frozen=True)
class Sets:
    sets: list[PuzzleSet]


class _Lines(BaseModel):
    """Describes an answer that `answers.lines_answer` writes."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    warnings: list[str] = []
    """Present if a damaged record was passed over."""


class RecordPage(_Lines):
    puzzles: list[Record]
    """In position order. Only an empty page means that there are no more for now."""
    next: int
    """The `after` of the next page."""


class Change(BaseModel):
    cursor: str
    type: ChangeType
    puzzle: Record


class Changes(_Lines):
    changes: list[Change]
    """Oldest first. Each has the puzzle as it stands now."""
    next: str
    """The `after` of the next page."""


class Deal(_Lines):
    puzzles: list[Record]
