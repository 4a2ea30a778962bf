"""The tilings. Each gives cells, their neighbours and their outlines, and nothing else.

To add one, write its file and name it here. Seeds depend on how a released tiling numbers its
cells and orders their sides.
"""

from typing import Literal, TypeAlias

from puzzlemill.engines.maze.tilings.circle import Circle
from puzzlemill.engines.maze.tilings.hexagon import Hexagon
from puzzlemill.engines.maze.tilings.square import Square, Weave
from puzzlemill.engines.maze.tilings.tiling import Tiling
from puzzlemill.engines.maze.tilings.triangle import Triangle

GraphTilingName: TypeAlias = Literal["hex", "triangle", "circle", "weave"]
"""The tilings whose mazes are stored as graphs."""
TilingName: TypeAlias = Literal["square", GraphTilingName]

TILINGS: dict[TilingName, Tiling] = {
    "square": Square(),
    "hex": Hexagon(),
    "triangle": Triangle(),
    "circle": Circle(),
    "weave": Weave(),
}
