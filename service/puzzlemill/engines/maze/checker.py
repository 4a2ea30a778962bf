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
from puzzlemill.engines.maze.flood import flood
from puzzlemill.engines.maze.model import (
    BLOCKED,
    SIDE_COUNT,
    Cells,
    Maze,
    Passages,
    Solution,
    layout_of,
    one_way_passage,
    walled_end,
)


def audit(maze: Maze, stored: Any) -> str | None:
    """Any shortest route passes, so a solution outlives changes to the solver."""
    try:
        solution = shaped(stored, Solution, "a maze's solution")
    except InputError as error:
        return str(error)
    moves = solution["moves"]
    if maze["start"] == maze["goal"]:
        return "The start is the goal."
    if fault := walled_end(maze) or one_way_passage(maze):
        return fault
    if solution["status"] != "solved" or moves is None:
        return "The solution has no route."
    if solution["length"] != len(moves):
        return f"The route has {counted(len(moves), 'move')}, not {solution['length']}."
    layout = layout_of(maze)
    route = _walk(layout.neighbours, layout.passages, layout.start, directions_of(moves))
    if len(route) <= len(moves) or route[-1] != layout.goal:
        return _misstep(maze, moves, route)
    fewest, rivalled, walled_off = _prove(layout.neighbours, layout.passages, route)
    if walled_off and maze["style"] == "walls":
        return f"The maze has {counted(walled_off, 'cell')} walled off from the goal."
    if len(moves) != fewest:
        return "The route is not a shortest one."
    if solution["unique"] is not (not rivalled):
        truth = "another route is as short" if rivalled else "no other route is as short"
        return f"The solution is wrong about being unique: {truth}."
    return None


def check(maze: Maze, solution: Solution, answer: object) -> Verdict:
    layout, moves = layout_of(maze), read_route(answer)
    route = _walk(layout.neighbours, layout.passages, layout.start, directions_of(moves))
    if len(route) <= len(moves) or route[-1] != layout.goal:
        return Verdict(False, _misstep(maze, moves, route))
    shortest = len(moves) == solution["length"]
    rank = "It is a shortest route" if shortest else "There is a shorter one"
    return Verdict(True, f"The route takes {counted(len(moves), 'move')}. {rank}.", shortest)


def key(maze: Maze, solution: Solution) -> str | None:
    return solution["moves"]


def _misstep(maze: Maze, moves: str, route: Cells) -> str:
    """Why a route, walked as far as it can be, is no answer."""
    surface, made = Surface.of(maze), len(route) - 1
    end = surface.cell(route[-1])
    if made == len(moves):
        return f"The route ends at {list(end)}, not at the goal."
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


@kernel
def _walk(
    neighbours: Neighbours, passages: Passages, start: int, directions: NDArray[np.uint8]
) -> Cells:
    """The cells that a route visits, up to its first illegal move."""
    visited = np.empty(len(directions) + 1, np.uint32)
    visited[0] = cell = np.uint32(start)
    for made, direction in enumerate(directions):
        if direction > 3 or not passages[cell] >> direction & 1:
            return visited[: made + 1]
        visited[made + 1] = cell = np.uint32(neighbours[cell, direction])
    return visited


@kernel
def _prove(neighbours: Neighbours, passages: Passages, route: Cells) -> tuple[int, bool, int]:
    """The fewest moves between a route's ends, whether it has a rival, and the cells cut off."""
    distance, reached = flood(neighbours, passages, int(np.int64(route[-1])))
    cells = steepest = 0
    for cell in range(len(passages)):
        cells += int(passages[cell] != BLOCKED)
        for direction in (RIGHT, DOWN):
            change = abs(distance[cell] - distance[neighbours[cell, direction]])
            steepest = max(steepest, change * (passages[cell] >> direction & 1))
    fewest = distance[route[0]] - distance[route[-1]] if steepest == 1 else 0
    rivalled = False
    for cell in route:
        if SIDE_COUNT[passages[cell]] > 2 or cell == route[0]:
            closer = 0
            for direction in range(4):
                if passages[cell] >> direction & 1:
                    closer += int(distance[neighbours[cell, direction]] < distance[cell])
            rivalled |= closer > 1
    return int(fewest), rivalled, cells - len(reached)
