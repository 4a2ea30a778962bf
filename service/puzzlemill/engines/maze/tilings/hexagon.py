"""Hexagons with flat tops. Every other column stands half a cell lower.

Seen in a mirror from top to bottom, the high columns are the low ones. So a straight seam needs
an even number of columns, and a twisted seam an odd number.
"""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.surface import Surface
from puzzlemill.engines.maze.tilings.lattice import Lattice, Side, Tile

_RADIUS = 1 / sqrt(3)


def _tile(lowered: int) -> Tile:
    upper, lower = lowered - 1, lowered
    return Tile(
        (_RADIUS, 0.5 + lowered / 2),
        (
            Side("N", (-1, 0), (-_RADIUS / 2, -0.5)),
            Side("NE", (upper, 1), (_RADIUS / 2, -0.5)),
            Side("SE", (lower, 1), (_RADIUS, 0)),
            Side("S", (1, 0), (_RADIUS / 2, 0.5)),
            Side("SW", (lower, -1), (-_RADIUS / 2, 0.5)),
            Side("NW", (upper, -1), (-_RADIUS, 0)),
        ),
    )


class Hexagon(Lattice):
    moves = ("N", "NE", "SE", "S", "SW", "NW")
    move_rule = translatable(
        "A move goes to the next hexagon: up (N), up and right (NE), down and right (SE), "
        "down (S), down and left (SW) or up and left (NW), as seen on the page."
    )
    description = translatable("A maze of hexagons")
    size_rule = "Hexagons need even columns at a straight seam, and odd columns at a twisted one."
    pitch = (1.5 * _RADIUS, 1)
    overhang = (_RADIUS / 2, 0.5)
    tiles = (_tile(0), _tile(1))

    def tile_at(self, rows: NDArray[np.int32], cols: NDArray[np.int32]) -> NDArray[np.int32]:
        return cols % 2

    def fits(self, board: Surface) -> bool:
        return not board.wraps_across or board.cols % 2 == board.twisted
