"""What a player sees of a graph maze: the puzzle, and all that is needed to draw and walk it.

So a client needs no code for any one tiling.
"""

from typing import Any, TypedDict, cast

import numpy as np

from puzzlemill.core.scene import Point
from puzzlemill.core.surface import EDGE
from puzzlemill.engines.maze.graph.figure import Figure
from puzzlemill.engines.maze.graph.model import GraphMaze, layout_of
from puzzlemill.engines.maze.tilings.tiling import Points

MAX_OUTLINED_CELLS = 62_500
"""A larger maze's view is the puzzle alone, since its outlines would take tens of megabytes."""


class Exit(TypedDict):
    move: str
    to: int
    door: Point


class SeamGate(TypedDict):
    name: str
    cell: int
    at: Point


class GraphView(GraphMaze, total=False):
    extent: Point
    period: Point
    hub: Point | None
    inset: float
    row_lengths: list[int]
    centres: list[Point]
    outlines: list[list[Point]]
    walls: list[tuple[Point, Point]]
    exits: list[list[Exit]]
    gates: list[SeamGate]


def view(maze: GraphMaze) -> GraphView:
    if maze["size"] > MAX_OUTLINED_CELLS:
        return cast(GraphView, maze)
    figure = Figure(layout_of(maze))
    grid = figure.grid
    outlines = zip(_written(figure.corners), grid.side_counts.tolist(), strict=True)
    return {
        **maze,
        "extent": _written(np.array([figure.width, figure.height])),
        "period": _written(np.array(grid.tiling.period(grid.board))),
        "hub": figure.hub,
        "inset": grid.tiling.inset,
        "row_lengths": grid.row_lengths,
        "centres": _written(grid.centres),
        "outlines": [corners[:count] for corners, count in outlines],
        "walls": _written(figure.walls),
        "exits": _exits(figure),
        "gates": [
            {"name": gate.name, "cell": gate.cell, "at": _written(np.array(gate.at))}
            for gate in figure.gates
        ],
    }


def _exits(figure: Figure) -> list[list[Exit]]:
    """For each cell, its open sides: the move's name, where it leads, and the side's middle."""
    grid, is_open = figure.grid, figure.exits != EDGE
    exits: list[list[Exit]] = [[] for _ in range(grid.size)]
    for cell, move, beyond, door in zip(
        is_open.nonzero()[0].tolist(),
        grid.moves[is_open].tolist(),
        figure.exits[is_open].tolist(),
        _written(figure.doors[is_open]),
        strict=True,
    ):
        exits[cell].append({"move": grid.tiling.moves[move], "to": beyond, "door": door})
    return exits


def _written(points: Points) -> Any:
    return (points.round(3) + 0.0).tolist()  # Adding turns -0.0 into 0.0.
