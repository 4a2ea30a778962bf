"""Solving a maze: breadth first for a shortest route, or depth first by backtracking.

Both take time in proportion to the cells, and keep their own stack or queue.
"""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from pydantic import Field

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.messages import option
from puzzlemill.core.params import Options
from puzzlemill.core.route import moves_of
from puzzlemill.core.surface import Neighbours, SurfaceName
from puzzlemill.engines.maze.model import (
    BLOCKED,
    FIRST_SIDE,
    OTHER_SIDES,
    Maze,
    Passages,
    Route,
    Solution,
    layout_of,
    walled_end,
)
from puzzlemill.engines.maze.params import GivenCell


class SolverOptions(Options):
    strategy: Literal["shortest", "backtrack"] = Field(
        "shortest", description="Breadth first, or depth first trying right, down, left, up."
    )
    surface: SurfaceName | None = Field(None, description="How a text maze's edges are glued.")
    start: GivenCell | None = Field(
        None, description="A text maze's start as ROW,COL, from 0 inside the border."
    )
    goal: GivenCell | None = Field(None, description="A text maze's goal, likewise.")


def solve(maze: Maze, options: SolverOptions) -> Solution:
    if options.surface or options.start or options.goal:
        require_agreement(maze, options)
    layout = layout_of(maze)
    route, ties = shortest_route(*layout)
    if not ties:
        return {"status": "impossible", "moves": None, "length": None, "unique": None}
    fewest = len(route)
    moves = moves_of(_first_route(*layout) if options.strategy == "backtrack" else route)
    unique = ties == 1 and len(moves) == fewest
    return {"status": "solved", "moves": moves, "length": len(moves), "unique": unique}


def explain(maze: Maze, solution: Solution) -> str:
    return walled_end(maze) or (
        f"There is no route from the start {list(maze['start'])} to the goal {list(maze['goal'])}."
    )


def require_agreement(maze: Mapping[str, object], options: SolverOptions) -> None:
    for name in ("surface", "start", "goal"):
        if getattr(options, name) not in (None, maze[name]):
            clash = f" is for text mazes. This puzzle has another {name}."
            raise InputError(option(name) + clash, name)


@kernel
def shortest_route(
    neighbours: Neighbours, passages: Passages, start: int, goal: int
) -> tuple[Route, int]:
    """A shortest route's directions, and how many routes are that short: 0, 1, or 2 for more."""
    distance = np.zeros(len(passages), np.int32)
    routes = np.zeros(len(passages), np.uint8)
    way_back = np.zeros(len(passages), np.uint8)
    queue = np.empty(len(passages), np.uint32)
    queue[0], head = start, 0
    routes[start] = size = int(passages[start] != BLOCKED)
    while head < size and queue[head] != goal:
        cell = queue[head]
        head += 1
        untried = np.uint8(passages[cell] ^ way_back[cell])
        while untried:
            direction, untried = FIRST_SIDE[untried], OTHER_SIDES[untried]
            beyond = np.uint32(neighbours[cell, direction])
            if not routes[beyond]:
                distance[beyond], routes[beyond] = distance[cell] + 1, routes[cell]
                way_back[beyond], queue[size] = 1 << (direction ^ 2), beyond
                size += 1
            elif distance[beyond] > distance[cell]:
                routes[beyond] = 2
    route = np.empty(distance[goal], np.uint8)
    cell = np.uint32(goal)
    for move in range(len(route) - 1, -1, -1):
        back = FIRST_SIDE[way_back[cell]]
        route[move], cell = back ^ 2, np.uint32(neighbours[cell, back])
    return route, int(routes[goal])


@kernel
def _first_route(neighbours: Neighbours, passages: Passages, start: int, goal: int) -> Route:
    """The route found by trying right, down, left and up, entering no cell twice. One exists."""
    entered = np.zeros(len(passages), np.bool_)
    route, length = np.empty(len(passages), np.uint8), 0
    cell = start
    while cell != goal:
        entered[cell] = True
        for direction in range(4):
            if passages[cell] >> direction & 1 and not entered[neighbours[cell, direction]]:
                route[length], cell = direction, neighbours[cell, direction]
                length += 1
                break
        else:
            length -= 1
            cell = neighbours[cell, route[length] ^ 2]
    return route[:length]
