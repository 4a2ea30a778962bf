"""Triangles that point up and down in turn, starting with one that points up."""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.surface import Surface
from puzzlemill.engines.maze.tilings.lattice import Lattice, Side, Tile

_HALF_BASE = 0.75
_THIRD = _HALF_BASE / sqrt(3)
"""A third of the height, which is how far the centre is from each side."""

_POINTING_UP = Tile(
    (_HALF_BASE, 2 * _THIRD),
    (
        Side("R", (0, 1), (0, -2 * _THIRD)),
        Side("D", (1, 0), (_HALF_BASE, _THIRD)),
        Side("L", (0, -1), (-_HALF_BASE, _THIRD)),
    ),
)
_POINTING_DOWN = Tile(
    (_HALF_BASE, _THIRD),
    (
        Side("R", (0, 1), (_HALF_BASE, -_THIRD)),
        Side("L", (0, -1), (0, 2 * _THIRD)),
        Side("U", (-1, 0), (-_HALF_BASE, -_THIRD)),
    ),
)


class Triangle(Lattice):
    moves = ("R", "D", "L", "U")
    move_rule = translatable(
        "A move goes to the next triangle: right (R) or left (L) along its row, "
        "or down (D) or up (U) through its level side, as seen on the page."
    )
    description = translatable("A maze of triangles")
    size_rule = (
        "Triangles need at least 2 columns, even columns on a cylinder, even rows and columns on "
        "a torus or Klein bottle, and rows and columns that are both even or both odd on a "
        "Möbius strip."
    )
    pitch = (_HALF_BASE, 3 * _THIRD)
    overhang = (_HALF_BASE, 0)
    tiles = (_POINTING_UP, _POINTING_DOWN)

    def tile_at(self, rows: NDArray[np.int32], cols: NDArray[np.int32]) -> NDArray[np.int32]:
        return (rows + cols) % 2

    def fits(self, board: Surface) -> bool:
        if not board.wraps_across:
            return board.cols >= 2
        meets_across = (board.cols + board.rows * board.twisted) % 2 == 0
        return meets_across and not (board.wraps_down and board.rows % 2)
