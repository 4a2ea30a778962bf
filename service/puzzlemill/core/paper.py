"""What a puzzle shows on paper, where nothing can be clicked and no machine marks the answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.scene import Scene


@dataclass(frozen=True)
class Wording:
    language: Language = ENGLISH
    lengths: bool | None = None
    """Whether a clue gives its word's length. With None, the puzzle decides."""
    word_bank: bool = False
    """Whether every word is listed, and not only those that have no clue."""


@dataclass(frozen=True, kw_only=True)
class OnPaper:
    puzzle: Scene
    """Its caption is printed with it, and so says only what the rules cannot."""
    answer: Scene
    """With no shapes, it is printed as text alone."""
    rules: Sequence[str]
    blanks: int = 0
    """How many letters the answer has, if it is written under the picture and not in it."""
    size: tuple[int, int] | None = None
    """The rows and columns that are drawn, if the puzzle's own are cropped."""
