"""The rules of a maze. A route is checked by walking it, and the claims about it by a proof.

The proof is a distance to the goal for every cell. How those were found does not matter, since
they are confirmed one passage at a time: if no move changes the distance by more than one, no
route can be shorter than the start's distance, and any as short gets closer with every move.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.record import shaped
from puzzlemill.core.route import directions_of, read_route
from puzzlemill.core.surface import DOWN, MOVES, RIGHT, Neighbours, Surface
from puzzlemill.core.text import counted
from puzzlemill.engines.maze.flood import UNREACHED, flood
from puzzlemill.engines.maze.model import (
    BLOCKED,
    SIDE_COUNT,
    Indices,
    Maze,
    Passages,
    Solution,
    one_way_passage,
    passages_of,
    walled_end,
)


def audit(maze: Maze, stored: Any) -> str | None:
    """Any shortest route passes, so a solution outlives changes to the solver."""
    try:
        solution = shaped(stored, Solution, "a maze's solution")
    except InputError as error:
        return str(error)
    surface, passages, moves = Surface.of(maze), passages_of(maze), solution["moves"]
    if maze["start"] == maze["goal"]:
        return "The start is the goal."
    if fault := walled_end(maze) or one_way_passage(surface, passages):
        return fault
    if solution["status"] != "solved" or moves is None:
        return "The solution has no route."
    if solution["length"] != len(moves):
        return f"The route has {counted(len(moves), 'move')}, not {solution['length']}."
    visited = _walk(
        surface.neighbours, passages, surface.index(maze["start"]), directions_of(moves)
    )
    return _misstep(maze, moves, visited) or _false_claim(maze, passages, visited, solution)


def check(maze: Maze, solution: Solution, answer: object) -> Verdict:
    surface, moves = Surface.of(maze), read_route(answer)
    start = surface.index(maze["start"])
    visited = _walk(surface.neighbours, passages_of(maze), start, directions_of(moves))
    if misstep := _misstep(maze, moves, visited):
        return Verdict(False, misstep)
    shortest = len(moves) == solution["length"]
    rank = "It is a shortest route" if shortest else "There is a shorter one"
    return Verdict(True, f"The route takes {counted(len(moves), 'move')}. {rank}.", shortest)


def key(maze: Maze, solution: Solution) -> str | None:
    return solution["moves"]


def _misstep(maze: Maze, moves: str, visited: Indices) -> str | None:
    surface, made = Surface.of(maze), len(visited) - 1
    end = surface.cell(visited[-1])
    if made == len(moves):
        return None if end == maze["goal"] else f"The route ends at {list(end)}, not at the goal."
    if moves[made] not in MOVES:
        return f"Move {made + 1} is {moves[made]!r}, which is not R, D, L or U."
    beyond = surface.step(end, MOVES.index(moves[made]))
    if beyond is None:
        mishap = "goes off the edge"
    else:
        mishap = (
            f"hits the obstacle at {list(beyond)}" if maze["style"] == "tiles" else "hits a wall"
        )
    return f"Move {made + 1} ({moves[made]}) from {list(end)} {mishap}."


def _false_claim(maze: Maze, passages: Passages, route: Indices, solution: Solution) -> str | None:
    surface = Surface.of(maze)
    distance, reached = flood(surface.neighbours, passages, int(route[-1]))
    if maze["style"] == "walls" and len(reached) + passages.tobytes().count(BLOCKED) < surface.size:
        sealed = np.flatnonzero((distance == UNREACHED) & (passages != BLOCKED))[0]
        return f"The cell {list(surface.cell(sealed))} is walled off from the goal."
    fewest, rivalled = _proven(surface.neighbours, passages, distance, route)
    if solution["length"] != fewest:
        return "The route is not a shortest one."
    if solution["unique"] is not (not rivalled):
        truth = "another route is as short" if rivalled else "no other route is as short"
        return f"The solution is wrong about being unique: {truth}."
    return None


@kernel
def _walk(
    neighbours: Neighbours, passages: Passages, cell: int, directions: NDArray[np.uint8]
) -> Indices:
    """The cells that a route visits, up to its first illegal move."""
    visited = np.empty(len(directions) + 1, np.int32)
    visited[0] = cell
    for made, direction in enumerate(directions):
        if direction > 3 or not passages[cell] >> direction & 1:
            return visited[: made + 1]
        visited[made + 1] = cell = neighbours[cell, direction]
    return visited


@kernel
def _proven(
    neighbours: Neighbours, passages: Passages, distance: Indices, route: Indices
) -> tuple[int, bool]:
    """The fewest moves that the distances prove a route needs, and whether this one has a rival."""
    steepest = 1
    for cell in range(len(passages)):
        for direction in (RIGHT, DOWN):
            change = abs(distance[cell] - distance[neighbours[cell, direction]])
            steepest = max(steepest, change * (passages[cell] >> direction & 1))
    if steepest > 1:
        return 0, False
    rivalled = False
    for cell in route:
        # Only at a fork can a rival part from the route: the start has no way in to discount.
        if SIDE_COUNT[passages[cell]] > 2 or cell == route[0]:
            closer = 0
            for direction in range(4):
                if passages[cell] >> direction & 1:
                    closer += int(distance[neighbours[cell, direction]] < distance[cell])
            rivalled |= closer > 1
    return int(distance[route[0]] - distance[route[-1]]), rivalled
