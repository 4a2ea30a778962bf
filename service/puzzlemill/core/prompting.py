"""How a kind of puzzle is put to a language model, and how the model's reply is read."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from puzzlemill.core.language import Language
from puzzlemill.core.surface import Cell

_Puzzle = TypeVar("_Puzzle")

OPENING_TAG, CLOSING_TAG = "<answer>", "</answer>"


@dataclass(frozen=True)
class Prompting(Generic[_Puzzle]):
    prompt: Callable[[_Puzzle, Language], Sequence[str]]
    """Paragraphs that state the rules, the whole puzzle and the form of an answer."""
    find_answer: Callable[[_Puzzle, str], object]
    """The answer that some prose gives, for `check`. It must not choose one for being right."""
    progress: Callable[[_Puzzle, Any], float] | None = None
    """How much of the puzzle a wrong answer solves, up to 1. By default, its share of the marks."""


def code_block(lines: Iterable[str]) -> str:
    """A drawing, fenced so that no chat interface closes up its spaces."""
    return "\n".join(["```", *(line.rstrip() for line in lines), "```"])


def places(cells: Iterable[Cell]) -> str:
    """Such as `(1, 4) (2, 4)`, counted from 1."""
    return " ".join(f"({row + 1}, {col + 1})" for row, col in cells)


def ask_for_route(language: Language) -> str:
    return language.gettext("The answer is the moves in order. Spaces between them are optional.")
