"""The measures by which mazes are selected and ordered, beside the metrics of their grade.

They are kept beside the record, not in it. Once released, a measure never changes its meaning.
"""

import numpy as np

from puzzlemill.core.kernel import kernel
from puzzlemill.core.route import directions_of
from puzzlemill.core.surface import Neighbours
from puzzlemill.engines.maze.model import (
    FIRST_SIDE,
    OTHER_SIDES,
    Maze,
    Passages,
    Route,
    Solution,
    layout_of,
)

DECOY_DEPTH = 8
"""How many moves a passage must lead away from the route to count as a decoy."""
_MOVES_A_TURN = 3
"""People who follow a route by eye take about as long over a turn as over three moves."""


def measures(maze: Maze, solution: Solution) -> dict[str, int]:
    neighbours, passages, start, _ = layout_of(maze)
    route = directions_of(solution["moves"] or "")
    return measures_from(len(route), *turns_and_decoys(neighbours, passages, start, route))


def measures_from(length: int, turns: int, decoys: int) -> dict[str, int]:
    return {"turns": turns, "effort": length + _MOVES_A_TURN * turns, "decoys": decoys}


@kernel
def turns_and_decoys(
    neighbours: Neighbours, passages: Passages, start: int, route: Route
) -> tuple[int, int]:
    """Decoys are found by a breadth-first search from all of the route's cells, in their order."""
    size = len(passages)
    queue, is_reached = np.empty(size + 1, np.uint32), np.zeros(size, np.bool_)
    # For each place in the queue, the place of the first cell of its branch off the route.
    branch = np.empty(size + 1, np.uint32)
    untried, cell, turns, count = passages.copy(), np.uint32(start), 0, 0
    for move, direction in enumerate(route):
        turns += int(move > 0 and direction != route[move - 1])
        untried[cell] &= 0b1111 ^ 1 << direction
        queue[count], is_reached[cell] = cell, True
        count += int(untried[cell] != 0)
        cell = np.uint32(neighbours[cell, direction])
        untried[cell] &= 0b1111 ^ 1 << (direction ^ 2)
    goal = queue[count] = cell
    is_reached[goal], done, count = True, 0, count + 1
    for depth in range(DECOY_DEPTH):
        level, done = range(done, count), count
        for place in level:
            cell = queue[place]
            sides = untried[cell]
            while sides:
                direction, sides = FIRST_SIDE[sides], OTHER_SIDES[sides]
                beyond = np.uint32(neighbours[cell, direction])
                if not is_reached[beyond]:
                    queue[count], is_reached[beyond] = beyond, True
                    branch[count] = branch[place] if depth else size if cell == goal else count
                    untried[beyond] ^= 1 << (direction ^ 2)
                    count += 1
    # The cells of one branch stand together in each level, and the goal's come last.
    decoys, previous = 0, np.uint32(size)
    for first in branch[done:count]:
        decoys += int(first != previous and first != size)
        previous = first
    return turns, decoys
