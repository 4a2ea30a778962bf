"""How far each cell is from one of them. Generators place ends by this, so its order is frozen."""

import numpy as np

from puzzlemill.core.kernel import kernel
from puzzlemill.core.surface import Neighbours
from puzzlemill.engines.maze.model import FIRST_SIDE, OTHER_SIDES, Cells, Distances, Passages

UNREACHED = -1


@kernel
def flood(neighbours: Neighbours, passages: Passages, source: int) -> tuple[Distances, Cells]:
    """Each cell's distance from an open cell, and the cells that can be reached, nearest first."""
    distance = np.full(len(passages), UNREACHED, np.int32)
    reached = np.empty(len(passages), np.uint32)
    onward = passages.copy()
    distance[source], reached[0], done, count = 0, source, 0, 1
    while done < count:
        cell = reached[done]
        done += 1
        # Leaving out the way back makes a corridor one predictable turn of this loop a cell.
        sides = onward[cell]
        while sides:
            direction, sides = FIRST_SIDE[sides], OTHER_SIDES[sides]
            beyond = np.uint32(neighbours[cell, direction])
            if distance[beyond] == UNREACHED:
                distance[beyond], reached[count] = distance[cell] + 1, beyond
                onward[beyond] ^= 1 << (direction ^ 2)
                count += 1
    return distance, reached[:count]
