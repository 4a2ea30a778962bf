"""Finding the parts of a grid that hang on the rest by one cell.

It is Hopcroft and Tarjan's depth-first search for articulation points.
"""

import numpy as np

from puzzlemill.core.kernel import inner_kernel
from puzzlemill.core.surface import Neighbours
from puzzlemill.engines.crossword.slots import Numbers

_UNSEEN = -1


def scratch_for(neighbours: Neighbours) -> Numbers:
    return np.empty((5, len(neighbours)), np.int64)


@inner_kernel
def longest_tail(neighbours: Neighbours, is_open: Numbers, scratch: Numbers) -> int:
    """The most cells that blocking one cell would cut off, or all if some are cut off already."""
    order, low, sizes, parents = scratch[0], scratch[1], scratch[2], scratch[3]
    next_sides = scratch[4]
    total = root = 0
    for cell in range(len(neighbours)):
        order[cell], sizes[cell], next_sides[cell] = _UNSEEN, 1, 0
        total, root = total + is_open[cell], cell if is_open[cell] else root
    order[root] = low[root] = longest = 0
    cell, seen = root, 1
    while cell != root or next_sides[root] < 4:
        if next_sides[cell] < 4:
            beyond = neighbours[cell, next_sides[cell]]
            next_sides[cell] += 1
            if is_open[beyond] and order[beyond] == _UNSEEN:
                order[beyond] = low[beyond] = seen
                parents[beyond], cell, seen = cell, beyond, seen + 1
            elif is_open[beyond]:
                low[cell] = min(low[cell], order[beyond])
        else:
            parent = parents[cell]
            if low[cell] >= order[parent]:
                longest = max(longest, min(sizes[cell], total - 1 - sizes[cell]))
            low[parent], sizes[parent] = min(low[parent], low[cell]), sizes[parent] + sizes[cell]
            cell = parent
    return int(longest if seen == total else len(neighbours))
