"""The effort that a graph maze makes a solver waste, as `maze.wasted_effort` defines it.

Presets choose a size by this score, so it is frozen.
"""

from functools import lru_cache

import numpy as np

from puzzlemill.core.kernel import kernel
from puzzlemill.core.surface import Neighbours
from puzzlemill.engines.maze.graph.adjacency import NONE, Indices, breadth_first
from puzzlemill.engines.maze.graph.carving import OpenSides
from puzzlemill.engines.maze.graph.grid import LOWEST_BIT, Grid
from puzzlemill.engines.maze.graph.model import Layout
from puzzlemill.engines.maze.wasted_effort import WastedEffort


def wasted_effort(layout: Layout, route: Indices) -> WastedEffort:
    """`route` is the cells of a shortest one."""
    estimate = _distances_without_walls(layout.grid, int(route[-1]))
    wrong_turns, moves = _wrong_turns_and_moves(layout.exits, layout.open_sides, route, estimate)
    dead_ends, alley_depth = _blind_alleys(layout.links, layout.grid.size, route)
    return WastedEffort(wrong_turns, moves - (len(route) - 1), alley_depth, dead_ends)


@lru_cache(maxsize=1)  # A job's mazes often share their goal.
def _distances_without_walls(grid: Grid, goal: int) -> Indices:
    return breadth_first(*grid.graph, goal)[0]


@kernel
def _wrong_turns_and_moves(
    exits: Neighbours, open_sides: OpenSides, route: Indices, estimate: Indices
) -> tuple[int, int]:
    """The solver's wrong turns, and its moves: along its route, and to the depth of each turn."""
    explored, came_from = _best_first(exits, open_sides, int(route[0]), int(route[-1]), estimate)
    # Taken backwards from the goal, every cell comes before the one that led to it.
    depth, on_route = np.zeros(len(estimate), np.int32), route[-1]
    wrong_turns = moves = 0
    is_on_route = np.zeros(len(estimate), np.bool_)
    while not is_on_route[on_route]:
        is_on_route[on_route], on_route = True, came_from[on_route]
    for cell in explored[:0:-1]:
        previous = came_from[cell]
        if is_on_route[cell]:
            moves += 1
        elif is_on_route[previous]:
            wrong_turns, moves = wrong_turns + 1, moves + int(depth[cell]) + 1
        else:
            depth[previous] = max(depth[previous], depth[cell] + 1)
    return wrong_turns, moves


@kernel
def _best_first(
    exits: Neighbours, open_sides: OpenSides, start: int, goal: int, estimate: Indices
) -> tuple[Indices, Indices]:
    """The cells in the order explored, and the cell before each. The newest cell wins a tie."""
    # A bucket queue: the waiting cells are in one linked stack for each estimated distance.
    newest, older = np.full(len(estimate), NONE, np.int32), np.empty(len(estimate), np.int32)
    came_from, explored, count = newest.copy(), np.empty(len(estimate), np.int32), 1
    cell = np.uint32(start)
    explored[0] = came_from[start] = start
    nearest = estimate[start]
    while cell != goal:
        sides = np.int64(open_sides[cell])
        while sides:
            beyond, sides = np.uint32(exits[cell, LOWEST_BIT[sides]]), sides & (sides - 1)
            if came_from[beyond] == NONE:
                bucket = np.uint32(estimate[beyond])
                came_from[beyond], older[beyond], newest[bucket] = cell, newest[bucket], beyond
                nearest = min(nearest, estimate[beyond])
        while newest[nearest] == NONE:
            nearest += 1
        cell = np.uint32(newest[nearest])
        newest[nearest], explored[count] = older[cell], cell
        count += 1
    return explored[:count], came_from


@kernel
def _blind_alleys(links: Indices, size: int, route: Indices) -> tuple[int, int]:
    """The number of dead ends, and the total depth of the blind alleys that open off the route."""
    # Dead-end filling. When a cell has one neighbour left, their exclusive or is that neighbour.
    ways, remaining = np.zeros(size, np.int32), np.zeros(size, np.uint32)
    for link in range(len(links)):
        for end in range(2):
            ways[np.uint32(links[link, end])] += 1
            remaining[np.uint32(links[link, end])] ^= np.uint32(links[link, 1 - end])
    tips, dead_ends = np.empty(size + 1, np.uint32), 0
    for place in range(size):
        tips[dead_ends] = place
        dead_ends += int(ways[place] == 1)
    deepest, beside = np.zeros(size, np.int32), np.zeros(size, np.int32)
    for cell in tips[:dead_ends]:
        while ways[cell] == 1 and cell != route[0] and cell != route[-1]:
            depth, beyond, ways[cell] = deepest[cell] + 1, remaining[cell], 0
            remaining[beyond] ^= cell
            ways[beyond] -= 1
            deepest[beyond] = max(deepest[beyond], depth)
            beside[beyond] += depth
            cell = beyond
    total = 0
    for each in route[:-1]:
        total += int(beside[each])
    return dead_ends, total
