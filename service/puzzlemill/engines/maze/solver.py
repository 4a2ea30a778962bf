"""Solving a maze breadth first, which finds a shortest route and whether another ties with it."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from puzzlemill.core.kernel import kernel
from puzzlemill.core.params import Options
from puzzlemill.core.route import moves_of
from puzzlemill.core.surface import Neighbours, Surface
from puzzlemill.engines.maze.model import Maze, Passages, Solution, passages_of


class SolverOptions(Options):
    strategy: Literal["shortest"] = Field("shortest", description="How to search.")


def solve(maze: Maze, options: SolverOptions) -> Solution:
    surface = Surface.of(maze)
    start, goal = surface.index(maze["start"]), surface.index(maze["goal"])
    route, ties = _shortest_route(surface.neighbours, passages_of(maze), start, goal)
    if ties == 0:
        return {"status": "impossible", "moves": None, "length": None, "unique": None}
    moves = moves_of(route)
    return {"status": "solved", "moves": moves, "length": len(moves), "unique": ties == 1}


def explain(maze: Maze, solution: Solution) -> str:
    return f"No route leads from {list(maze['start'])} to {list(maze['goal'])}."


@kernel
def _shortest_route(
    neighbours: Neighbours, passages: Passages, start: int, goal: int
) -> tuple[NDArray[np.uint8], int]:
    """A shortest route's directions, and how many routes are that short: 0, 1, or 2 for more."""
    distance = np.zeros(len(passages), np.int32)
    routes = np.zeros(len(passages), np.uint8)
    entered_by = np.empty(len(passages), np.uint8)
    queue = np.empty(len(passages), np.int32)
    queue[0], routes[start], head, size = start, 1, 0, 1
    while head < size and queue[head] != goal:
        cell = queue[head]
        head += 1
        for direction in range(4):
            if passages[cell] >> direction & 1:
                beyond = neighbours[cell, direction]
                if routes[beyond] == 0:
                    distance[beyond], entered_by[beyond] = distance[cell] + 1, direction
                    queue[size] = beyond
                    size += 1
                if distance[beyond] == distance[cell] + 1:
                    routes[beyond] = min(2, routes[beyond] + routes[cell])
    route = np.empty(distance[goal], np.uint8)
    cell = goal
    for move in range(len(route) - 1, -1, -1):
        route[move] = entered_by[cell]
        cell = neighbours[cell, entered_by[cell] ^ 2]
    return route, int(routes[goal])
