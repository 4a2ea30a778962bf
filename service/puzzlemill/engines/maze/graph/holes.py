"""The holes in a mask, such as an animal's eye. Unshaded, they would pass for walled-off cells."""

from typing import Any

import numpy as np

from puzzlemill.core.scene import Polygons, Shape
from puzzlemill.engines.maze.graph.adjacency import Flags, pieces
from puzzlemill.engines.maze.graph.grid import Grid
from puzzlemill.engines.maze.graph.outlines import Outlines

GROUND = "#d5dae0"

_POINTS_A_CURVE = 4


def shaded_holes(whole: Grid, is_outside: Flags) -> list[Shape]:
    """A hole is a piece of the outside that does not reach the border of the picture."""
    piece = pieces(*whole.graph, is_outside)
    is_hole = is_outside & ~np.isin(piece, piece[whole.is_on_border])
    if not is_hole.any():
        return []
    outlines = Outlines(whole)
    shares = np.arange(_POINTS_A_CURVE if outlines.hub else 1) / _POINTS_A_CURVE
    points = outlines.along(outlines.sides[is_hole], shares).reshape(int(is_hole.sum()), -1, 2)
    rows: list[Any] = points.tolist()
    counts = (whole.side_counts[is_hole] * len(shares)).tolist()
    return [Polygons([row[:n] for row, n in zip(rows, counts, strict=True)], GROUND)]
