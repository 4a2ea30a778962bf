"""A question about a puzzle, complete by itself. Each engine fills it and each format writes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from puzzlemill.core.errors import PuzzlemillError
from puzzlemill.core.scene import Scene


class NoQuestionError(PuzzlemillError):
    """This puzzle cannot fairly be asked in this way. The message is one for all like it."""


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Choice:
    """The options are numbered from 1, and are not to be shuffled."""

    options: Sequence[str]
    right: int


@dataclass(frozen=True)
class Gap:
    group: str
    """The heading that it stands under, with the gaps next to it."""
    label: str
    clue: str
    accepted: Sequence[str]
    """Right spellings in any case, the usual one first. None has a backslash."""


@dataclass(frozen=True)
class Gaps:
    """Each is worth one mark."""

    gaps: Sequence[Gap]


Key: TypeAlias = Number | Choice | Gaps


@dataclass(frozen=True)
class Question:
    rules: Sequence[str]
    picture: Scene
    """Made from the player's view. Its listings are part of the question; its caption is not."""
    ask: str
    key: Key
    feedback: str
    worked: Scene
