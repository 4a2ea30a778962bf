"""Rings round a central cell. Each ring is a row, numbered clockwise from the top.

A ring has twice as many cells as the one inside it wherever its cells would otherwise be over one
and a half times as wide as they are deep: 1, 6, 12, 24, 24, 24, 48 and so on.
"""

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.language import Language
from puzzlemill.core.scene import Point
from puzzlemill.core.surface import EDGE, Cell, Surface
from puzzlemill.engines.maze.tilings.tiling import NO_SEAM, NO_SIDE, Points, Sides, Tiling

_FIRST_RING = 6
_IN, _CLOCKWISE, _ANTICLOCKWISE, _OUT = range(4)


class Circle(Tiling):
    moves = ("IN", "CW", "CCW", "OUT", *(f"OUT{way + 1}" for way in range(_FIRST_RING)))
    move_rule = translatable(
        "A move goes to the next cell: toward the centre (IN), clockwise (CW), anticlockwise "
        "(CCW) or outward (OUT). Where a cell has several cells outside it, they are OUT1, OUT2 "
        "and so on, counted clockwise, and for the centre from the top."
    )
    description = translatable("A round maze")
    place_name = translatable("ring {row} from the centre, cell {col} clockwise from the top")
    surfaces = ("plane",)
    size_rule = "A circle needs at least 2 rings."
    leads_inward = True

    def fits(self, board: Surface) -> bool:
        return board.rows >= 2

    def spoken(self, place: Cell, language: Language) -> str:
        return super().spoken(place, language) if place[0] else language.gettext("the centre")

    def fixed_cols(self, rows: int) -> int:
        return 2 * rows

    def hub(self, board: Surface) -> Point:
        return board.rows, board.rows

    def extent(self, board: Surface) -> Point:
        return 2 * board.rows, 2 * board.rows

    def row_lengths(self, board: Surface) -> list[int]:
        lengths = [1, _FIRST_RING]
        for ring in range(2, board.rows):
            lengths.append(lengths[-1] * (2 if 4 * ring >= lengths[-1] else 1))
        return lengths

    def sides(self, board: Surface) -> Sides:
        """Those that face outward come first."""
        lengths = self.row_lengths(board)
        neighbours = np.full((sum(lengths), _FIRST_RING), EDGE, np.int32)
        moves = np.full(neighbours.shape, NO_SIDE, np.uint8)
        first = 0
        for ring, (length, splits) in enumerate(zip(lengths, _splits(lengths), strict=True)):
            places, cells = np.arange(length), slice(first, first + length)
            outside = first + length + places * splits
            sides = [(_OUT + (splits > 1) + way, outside + way) for way in range(splits)]
            if ring:
                inner = lengths[ring - 1]
                sides += [
                    (_CLOCKWISE, first + (places + 1) % length),
                    (_IN, first - inner + places * inner // length),
                    (_ANTICLOCKWISE, first + (places - 1) % length),
                ]
            for side, (move, beyond) in enumerate(sides):
                moves[cells, side], neighbours[cells, side] = move, beyond
            first += length
        neighbours[neighbours >= first] = EDGE
        return Sides(neighbours, moves, np.full(moves.shape, NO_SEAM, np.int8))

    def centres(self, board: Surface) -> Points:
        rings = [
            _points(board, ring + 0.5 if ring else 0, (np.arange(length) + 0.5) / length)
            for ring, length in enumerate(self.row_lengths(board))
        ]
        return np.concatenate(rings)

    def corners(self, board: Surface) -> Points:
        lengths, rings = self.row_lengths(board), []
        for ring, (length, splits) in enumerate(zip(lengths, _splits(lengths), strict=True)):
            # Each corner as its radius, and its share of the way along the cell.
            polar = [(ring + 1, way / splits) for way in range(splits + 1)] + [(ring, 1), (ring, 0)]
            radii, shares = np.resize(polar, (_FIRST_RING, 2)).T
            rings.append(_points(board, radii, (np.arange(length)[:, None] + shares) / length))
        return np.concatenate(rings)


def _splits(lengths: list[int]) -> list[int]:
    """How many outward sides the cells of each ring have."""
    return [
        outer // inner for inner, outer in zip(lengths, lengths[1:] + lengths[-1:], strict=True)
    ]


def _points(
    board: Surface, radius: float | NDArray[np.float64], turns: NDArray[np.float64]
) -> Points:
    angles = 2 * np.pi * turns
    return board.rows + np.stack([radius * np.sin(angles), -radius * np.cos(angles)], axis=-1)
