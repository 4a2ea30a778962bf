"""A crossword as the simplest crossword files hold it: a flat grid, and its clues in order."""

from collections.abc import Sequence
from typing import NamedTuple


class PlainCrossword(NamedTuple):
    """It has no numbers, since a reader works them out from the blocks."""

    solution: Sequence[Sequence[str | None]]
    """Each row's letters, with None for a block."""
    given: Sequence[tuple[int, int]]
    """The row and column of each letter that is shown from the start."""
    clues: Sequence[str]
    """By number, with across before down."""
    notes: str
    crosses_seam: bool
    """Whether a word runs over a glued edge, so that the blocks alone do not give the words."""
