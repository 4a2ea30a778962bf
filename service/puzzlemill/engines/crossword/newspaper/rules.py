"""The counts that a style keeps to. They are a newspaper's at 15×15, and scale with the grid."""

from typing import Literal, NamedTuple, TypeAlias

from puzzlemill.core.surface import Surface

Style: TypeAlias = Literal["american", "british"]

SHORTEST = 3
USUAL_SIDE = 15


class Counts(NamedTuple):
    fewest_words: int
    most_words: int
    most_blocks: int
    long_words: int
    """How many words have at least `long_length` letters."""
    long_length: int


def counts_for(style: Style, surface: Surface) -> Counts:
    area, sides = surface.size, surface.rows + surface.cols
    long_length = min(9, 3 * max(surface.rows, surface.cols) // 5)
    long_words = 2 * (2 * area // USUAL_SIDE**2)
    if style == "british":
        # Small lattices have about two words a line, and large ones a word for every eight cells.
        fewest = min(26 * area // USUAL_SIDE**2, 26 * sides // (2 * USUAL_SIDE))
        most = max(32 * area // USUAL_SIDE**2, 32 * sides // (2 * USUAL_SIDE))
        return Counts(fewest, most, area // 2, long_words, long_length)
    # However small a grid is, it has a word in each line, and a glued line needs a block.
    most_words = max(-(-78 * area // USUAL_SIDE**2), sides * 5 // 3)
    most_blocks = max(-(-38 * area // USUAL_SIDE**2), sides * 5 // 6)
    # A half turn mirrors a twisted seam onto itself, so blocks beside it come four at a time.
    most_blocks += 2 * surface.rows // 3 * surface.twisted
    return Counts(0, most_words, most_blocks, long_words, long_length)
