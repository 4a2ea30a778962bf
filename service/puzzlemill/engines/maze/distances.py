"""Breadth-first search. Generators place the ends by its order, so that order is frozen."""

import numpy as np

from puzzlemill.core.kernel import kernel
from puzzlemill.core.surface import Neighbours
from puzzlemill.engines.maze.model import FIRST_SIDE, OTHER_SIDES, Cells, Distances, Passages

UNREACHED = -1


@kernel
def breadth_first(
    neighbours: Neighbours, passages: Passages, source: int
) -> tuple[Distances, Cells]:
    """Each cell's distance from `source`, and the cells that can be reached, nearest first."""
    distance = np.full(len(passages), UNREACHED, np.int32)
    reached = np.empty(len(passages), np.uint32)
    onward = passages.copy()
    distance[source], reached[0], done, count = 0, source, 0, 1
    while done < count:
        cell = reached[done]
        done += 1
        # Without the way back, this loop runs once in a corridor, which the CPU predicts well.
        sides = onward[cell]
        while sides:
            direction, sides = FIRST_SIDE[sides], OTHER_SIDES[sides]
            beyond = np.uint32(neighbours[cell, direction])
            if distance[beyond] == UNREACHED:
                distance[beyond], reached[count] = distance[cell] + 1, beyond
                onward[beyond] ^= 1 << (direction ^ 2)
                count += 1
    return distance, reached[:count]
