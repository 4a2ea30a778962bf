"""The steps that the carvers of square grids share.

A carver takes a neighbour table, and passages in which every wall is closed. It opens walls until
the cells form a spanning tree. All of this is frozen, since seeds depend on each random draw.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel, kernel
from puzzlemill.core.stream import Stream, below, shuffle
from puzzlemill.core.surface import DIRECTIONS, DOWN, EDGE, RIGHT, Neighbours, Surface
from puzzlemill.engines.maze.model import BLOCKED, SIDE_COUNT, Passages, join_tiles

Forest: TypeAlias = NDArray[np.int32]
"""Union-find: each cell's parent in its tree. A root is its own parent."""

# Twelve is a multiple of 1, 2, 3 and 4, so one draw below it picks fairly among any sides.
_DRAWS = 12
_SIDE_FOR_DRAW = np.array(
    [
        np.resize([each for each in DIRECTIONS if sides >> each & 1] or [0], _DRAWS)
        for sides in range(BLOCKED)
    ],
    np.uint8,
)


class CarvingArea:
    """The cells that a carver works on: a board, without the cells outside the mask."""

    def __init__(self, board: Surface, uncarved: Passages) -> None:
        self.uncarved = uncarved
        """The passages with every wall closed."""
        self.all_open = uncarved.copy()
        """The passages with every wall open."""
        join_tiles(board.neighbours, self.all_open)
        self.neighbours = board.neighbours
        """The neighbour table, in which the mask's outline is an edge too."""
        if uncarved.any():
            is_open = np.unpackbits(
                self.all_open[:, np.newaxis], axis=1, count=4, bitorder="little"
            )
            self.neighbours = np.where(is_open, board.neighbours, np.int32(EDGE))
            self.neighbours.flags.writeable = False


@borrowing_kernel
def random_cell(passages: Passages, stream: Stream) -> int:
    """Any cell that is not blocked. There must be one."""
    while True:
        cell = below(stream, len(passages))
        if passages[cell] != BLOCKED:
            return cell


@borrowing_kernel
def random_side(sides: int, stream: Stream) -> int:
    """The direction of a random side among those whose bits are set."""
    direction: int = _SIDE_FOR_DRAW[sides, below(stream, _DRAWS)]
    return direction


@borrowing_kernel
def sides_to(neighbours: Neighbours, passages: Passages, cell: int, carved: bool) -> int:
    """The sides of a cell that face cells already carved, or else those not yet carved."""
    sides = 0
    for direction in range(4):
        beyond = neighbours[cell, direction]
        sides |= int((beyond != EDGE) & ((passages[beyond] != 0) == carved)) << direction
    return sides


@borrowing_kernel
def open_wall(neighbours: Neighbours, passages: Passages, cell: int, direction: int) -> int:
    """Open a wall from both sides, and return the cell beyond it."""
    beyond: int = neighbours[cell, direction]
    passages[cell] |= 1 << direction
    passages[beyond] |= 1 << (direction ^ 2)
    return beyond


@kernel
def new_forest(size: int) -> Forest:
    """A forest in which each cell is a tree of its own."""
    forest = np.empty(size, np.int32)
    for cell in range(size):
        forest[cell] = cell
    return forest


@borrowing_kernel
def find_root(forest: Forest, cell: int) -> int:
    while forest[cell] != cell:
        forest[cell] = forest[forest[cell]]
        cell = forest[cell]
    return cell


@borrowing_kernel
def join(
    neighbours: Neighbours, passages: Passages, forest: Forest, cell: int, direction: int
) -> bool:
    """Open a wall, unless it is an edge or would close a loop. Returns whether it was opened."""
    if neighbours[cell, direction] == EDGE:
        return False
    near, far = find_root(forest, cell), find_root(forest, int(neighbours[cell, direction]))
    if near == far:
        return False
    forest[far] = near
    open_wall(neighbours, passages, cell, direction)
    return True


@kernel
def join_all(neighbours: Neighbours, passages: Passages, forest: Forest, stream: Stream) -> None:
    """Make the forest one tree, by trying the walls between its trees in random order."""
    walls, count = np.empty(2 * len(passages), np.int32), 0
    for cell in range(len(passages)):
        for direction in (RIGHT, DOWN):
            beyond = int(neighbours[cell, direction])
            if beyond != EDGE and find_root(forest, cell) != find_root(forest, beyond):
                walls[count] = 2 * cell + direction
                count += 1
    shuffle(stream, walls[:count])
    for wall in walls[:count]:
        join(neighbours, passages, forest, wall // 2, wall % 2)


@kernel
def braid(neighbours: Neighbours, passages: Passages, stream: Stream, percent: int) -> None:
    """Braiding: open a second side of `percent` of the dead ends, which makes loops."""
    dead_ends, count = np.empty(len(passages), np.int32), 0
    for cell in range(len(passages)):
        if SIDE_COUNT[passages[cell]] == 1:
            dead_ends[count] = cell
            count += 1
    shuffle(stream, dead_ends[:count])
    to_remove = (count * percent + 50) // 100
    for place in range(count):
        cell = int(dead_ends[place])
        walls = sides_to(neighbours, passages, cell, True) ^ int(passages[cell])
        if to_remove > 0 and walls and SIDE_COUNT[passages[cell]] == 1:
            beyond = open_wall(neighbours, passages, cell, random_side(walls, stream))
            # Breaking into another dead end removes that one too.
            to_remove -= 2 if SIDE_COUNT[passages[beyond]] == 2 else 1
