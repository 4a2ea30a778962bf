"""Squares, flat or woven. Their sides are in the order of the directions of `core.surface`."""

from puzzlemill.core.catalogues import translatable
from puzzlemill.engines.maze.tilings.lattice import Lattice, Side, Tile


class Square(Lattice):
    moves = ("R", "D", "L", "U")
    move_rule = translatable(
        "A move goes one square right (R), down (D), left (L) or up (U), as seen on the page."
    )
    description = translatable("A maze of squares")
    pitch = (1, 1)
    tiles = (
        Tile(
            (0.5, 0.5),
            (
                Side("R", (0, 1), (0.5, -0.5)),
                Side("D", (1, 0), (0.5, 0.5)),
                Side("L", (0, -1), (-0.5, 0.5)),
                Side("U", (-1, 0), (-0.5, -0.5)),
            ),
        ),
    )


class Weave(Square):
    move_rule = translatable(
        "A move goes one square right (R), down (D), left (L) or up (U), as seen on the page. "
        "Passing under a bridge, to the square beyond it, is one move. "
        "You cannot turn on a bridge or under it."
    )
    description = translatable("A woven maze")
    has_tunnels = True
    inset = 0.36
