"""The effort that a maze makes a solver waste.

The solver is modelled as greedy best-first search: it always explores next the cell that would be
nearest to the goal if there were no walls. It wastes the depth that it reaches in each wrong turn,
plus any detour in the route that it finds. A blind alley beside the route costs a little even when
the search does not enter it, since a person has to rule it out, and a deeper one costs more.

Presets choose a size by this score, so it is frozen. A better grader needs a module of its own.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from puzzlemill.core.kernel import kernel
from puzzlemill.core.surface import Neighbours, Surface
from puzzlemill.engines.maze.distances import breadth_first
from puzzlemill.engines.maze.model import (
    FIRST_SIDE,
    OTHER_SIDES,
    SIDE_COUNT,
    Cells,
    Distances,
    Layout,
    Passages,
    Route,
    join_tiles,
)

_POINTS_A_WASTED_MOVE = 4


class WastedEffort(NamedTuple):
    wrong_turns: int
    wasted_moves: int
    alley_depth: int
    dead_ends: int

    @property
    def score(self) -> int:
        return _POINTS_A_WASTED_MOVE * self.wasted_moves + self.alley_depth


def wasted_effort(surface: Surface, layout: Layout, route: Route) -> WastedEffort:
    """`route` is a shortest one."""
    wrong_turns, moves = wrong_turns_and_moves(
        *layout, _distances_without_walls(surface, layout.goal)
    )
    dead_ends, alley_depth = blind_alleys(*layout, route)
    return WastedEffort(wrong_turns, moves - len(route), alley_depth, dead_ends)


@lru_cache(maxsize=1)  # A job's mazes often share their goal.
def _distances_without_walls(surface: Surface, goal: int) -> Distances:
    all_open = np.zeros(surface.size, np.uint8)
    join_tiles(surface.neighbours, all_open)
    return breadth_first(surface.neighbours, all_open, goal)[0]


@kernel
def wrong_turns_and_moves(
    neighbours: Neighbours, passages: Passages, start: int, goal: int, estimate: Distances
) -> tuple[int, int]:
    """The solver's wrong turns, and its moves: along its route, and to the depth of each turn."""
    explored, came_from = _best_first(neighbours, passages, start, goal, estimate)
    depth, on_route = np.zeros(len(passages), np.int32), np.zeros(len(passages), np.bool_)
    cell, on_route[start], wrong_turns, moves = np.uint32(goal), True, 0, 0
    while cell != start:
        on_route[cell], moves = True, moves + 1
        cell = came_from[cell]
    # Taken backwards, every cell comes before the one that led to it.
    for cell in explored[::-1]:
        if on_route[cell]:
            continue
        if on_route[came_from[cell]]:
            wrong_turns, moves = wrong_turns + 1, moves + int(depth[cell]) + 1
        else:
            depth[came_from[cell]] = max(depth[came_from[cell]], depth[cell] + 1)
    return wrong_turns, moves


@kernel
def _best_first(
    neighbours: Neighbours, passages: Passages, start: int, goal: int, estimate: Distances
) -> tuple[Cells, Cells]:
    """The cells in the order explored, and the cell before each. The newest cell wins a tie."""
    # A bucket queue: the waiting cells are in one linked stack for each estimated distance.
    none = len(passages)
    newest, older = np.full(none, none, np.uint32), np.empty(none, np.uint32)
    came_from, explored, count = newest.copy(), np.empty(none, np.uint32), 1
    onward = passages.copy()
    cell = explored[0] = came_from[start] = np.uint32(start)
    while cell != goal:
        sides = onward[cell]
        while sides:
            direction, sides = FIRST_SIDE[sides], OTHER_SIDES[sides]
            beyond = np.uint32(neighbours[cell, direction])
            if came_from[beyond] == none:
                came_from[beyond], older[beyond] = cell, newest[estimate[beyond]]
                newest[estimate[beyond]] = beyond
                onward[beyond] ^= 1 << (direction ^ 2)
        nearest = estimate[cell] - 1
        while newest[nearest] == none:
            nearest += 1
        cell = explored[count] = newest[nearest]
        newest[nearest] = older[cell]
        count += 1
    return explored[:count], came_from


@kernel
def blind_alleys(
    neighbours: Neighbours, passages: Passages, start: int, goal: int, route: Route
) -> tuple[int, int]:
    """The number of dead ends, and the total depth of the blind alleys that open off the route."""
    passages = passages.copy()  # Dead-end filling closes each alley from its tips.
    tips, dead_ends = np.empty(len(passages) + 1, np.uint32), 0
    for place, sides in enumerate(passages):
        tips[dead_ends] = place
        dead_ends += int(SIDE_COUNT[sides] == 1)
    deepest, beside = np.zeros(len(passages), np.int32), np.zeros(len(passages), np.int32)
    for cell in tips[:dead_ends]:
        while SIDE_COUNT[passages[cell]] == 1 and cell != start and cell != goal:
            depth, direction = deepest[cell] + 1, FIRST_SIDE[passages[cell]]
            cell = np.uint32(neighbours[cell, direction])
            passages[cell] ^= 1 << (direction ^ 2)
            deepest[cell] = max(deepest[cell], depth)
            beside[cell] += depth
    total, cell = 0, np.uint32(start)
    for direction in route:
        total += int(beside[cell])
        cell = np.uint32(neighbours[cell, direction])
    return dead_ends, total
