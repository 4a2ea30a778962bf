"""A self-contained quiz question. Engines make questions, and the quiz formats write them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from puzzlemill.core.errors import PuzzlemillError
from puzzlemill.core.scene import Scene


class NoQuestionError(PuzzlemillError):
    """The question would be unfair for this puzzle.

    An export groups the puzzles that it skips by this message, so it must not name the puzzle.
    """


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
    """The heading, such as "Across". Consecutive gaps with the same heading are listed together."""
    label: str
    clue: str
    accepted: Sequence[str]
    """The right spellings, the usual one first. Case is ignored, and none has a backslash."""
    letters: Sequence[Sequence[str]] = ()
    """For each letter of the answer, every way to type it, whether capital or small.

    Where these are given, any spaces and punctuation may stand around and between them.
    """


@dataclass(frozen=True)
class Gaps:
    """A fill-in-the-blanks answer. Each gap is worth one mark."""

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
    """The picture of the solution, shown with the feedback."""
