"""Solving a graph maze: breadth first for a shortest route, or depth first by backtracking."""

import numpy as np

from puzzlemill.core.kernel import kernel
from puzzlemill.core.surface import EDGE, Neighbours
from puzzlemill.engines.maze.graph.adjacency import Indices
from puzzlemill.engines.maze.graph.model import GraphMaze, layout_of
from puzzlemill.engines.maze.graph.notation import moves_along
from puzzlemill.engines.maze.model import Solution
from puzzlemill.engines.maze.solver import SolverOptions, require_agreement


def solve(maze: GraphMaze, options: SolverOptions) -> Solution:
    layout, start, goal = layout_of(maze), maze["start"], maze["goal"]
    if options.surface or options.start or options.goal:
        places = {"start": layout.grid.place_of(start), "goal": layout.grid.place_of(goal)}
        require_agreement({"surface": maze["surface"], **places}, options)
    cells, ties = _shortest_route(*layout.graph, start, goal)
    if not ties:
        return {"status": "impossible", "moves": None, "length": None, "unique": None}
    fewest = len(cells)
    if options.strategy == "backtrack":
        cells = _first_route(layout.exits, start, goal)
    return {
        "status": "solved",
        "moves": " ".join(moves_along(layout, cells)),
        "length": len(cells) - 1,
        "unique": ties == 1 and len(cells) == fewest,
        "cells": cells.tolist(),
    }


def explain(maze: GraphMaze, solution: Solution) -> str:
    return f"There is no route from the start {maze['start']} to the goal {maze['goal']}."


@kernel
def _shortest_route(first: Indices, target: Indices, start: int, goal: int) -> tuple[Indices, int]:
    """A shortest route's cells, and how many routes are that short: 0, 1, or 2 for more."""
    size = len(first) - 1
    distance, came_from = np.zeros(size, np.int32), np.empty(size, np.int32)
    routes, queue = np.zeros(size, np.uint8), np.empty(size, np.uint32)
    queue[0], routes[start], head, count = start, 1, 0, 1
    while head < count and queue[head] != goal:
        cell = queue[head]
        head += 1
        for arc in range(np.uint32(first[cell]), np.uint32(first[cell + 1])):
            beyond = np.uint32(target[arc])
            if not routes[beyond]:
                distance[beyond], routes[beyond] = distance[cell] + 1, routes[cell]
                came_from[beyond], queue[count] = cell, beyond
                count += 1
            elif distance[beyond] > distance[cell]:
                routes[beyond] = 2
    cells = np.full(distance[goal] + 1, goal, np.int32)
    for move in range(len(cells) - 1, 0, -1):
        cells[move - 1] = came_from[cells[move]]
    return cells, int(routes[goal])


@kernel
def _first_route(exits: Neighbours, start: int, goal: int) -> Indices:
    """The route found by trying each cell's sides clockwise, entering no cell twice. One exists."""
    is_entered = np.zeros(len(exits), np.bool_)
    cells, length = np.full(len(exits), start, np.int32), 0
    while cells[length] != goal:
        is_entered[cells[length]] = True
        for beyond in exits[cells[length]]:
            if beyond != EDGE and not is_entered[beyond]:
                length += 1
                cells[length] = beyond
                break
        else:
            length -= 1
    return cells[: length + 1]
