"""The rules of a maze, applied by walking a route. Nothing here searches."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.engine import Verdict
from puzzlemill.core.kernel import kernel
from puzzlemill.core.route import directions_of, read_route
from puzzlemill.core.surface import EDGE, Neighbours, Surface
from puzzlemill.core.text import counted
from puzzlemill.engines.maze.model import Maze, Passages, Solution, one_way_passage, passages_of


def audit(maze: Maze, solution: Any) -> str | None:
    if maze["start"] == maze["goal"]:
        return "The start is the goal."
    if one_way_passage(Surface.of(maze).neighbours, passages_of(maze)) != EDGE:
        return "A passage opens onto a wall."
    moves = solution.get("moves")
    if solution.get("status") != "solved" or not isinstance(moves, str):
        return "The solution has no route."
    if solution.get("length") != len(moves):
        return "The solution's length is not that of its route."
    return _misstep(maze, moves)


def check(maze: Maze, solution: Solution, answer: object) -> Verdict:
    moves = read_route(answer)
    if misstep := _misstep(maze, moves):
        return Verdict(False, misstep)
    shortest = len(moves) == solution["length"]
    rank = "No route is shorter" if shortest else "There is a shorter one"
    return Verdict(True, f"The route takes {counted(len(moves), 'move')}. {rank}.", shortest)


def key(maze: Maze, solution: Solution) -> str | None:
    return solution["moves"]


def _misstep(maze: Maze, moves: str) -> str | None:
    surface = Surface.of(maze)
    start = surface.index(maze["start"])
    made, end = _walk(surface.neighbours, passages_of(maze), start, directions_of(moves))
    if made < len(moves):
        return f"Move {made + 1} ({moves[made]}) from {list(surface.cell(end))} hits a wall."
    if end != surface.index(maze["goal"]):
        return f"The route ends at {list(surface.cell(end))}, not at the goal."
    return None


@kernel
def _walk(
    neighbours: Neighbours, passages: Passages, cell: int, directions: NDArray[np.uint8]
) -> tuple[int, int]:
    """How many moves are legal, and the cell that they lead to."""
    for made in range(len(directions)):
        if directions[made] > 3 or not passages[cell] >> directions[made] & 1:
            return made, cell
        cell = neighbours[cell, directions[made]]
    return len(directions), cell
