"""The strokes from which every carver is made.

A carver takes a plot's neighbour table, and passages with every wall standing. It knocks walls
down until the cells form one tree. All of this is frozen: seeds depend on each draw.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel, kernel
from puzzlemill.core.stream import Stream, below, shuffle
from puzzlemill.core.surface import DIRECTIONS, DOWN, EDGE, RIGHT, Neighbours, Surface
from puzzlemill.engines.maze.model import BLOCKED, SIDE_COUNT, Passages, join_tiles

Forest: TypeAlias = NDArray[np.int32]
"""Union-find: each cell names another in its tree, and the root names itself."""

# Twelve lots share out evenly among one, two, three or four sides.
_LOTS = 12
_WINNER = np.array(
    [
        np.resize([each for each in DIRECTIONS if sides >> each & 1] or [0], _LOTS)
        for sides in range(BLOCKED)
    ],
    np.uint8,
)


class Plot:
    """The ground that a carver works on: a board, less whatever cells are blocked."""

    def __init__(self, board: Surface, uncarved: Passages) -> None:
        self.uncarved = uncarved
        """Every wall standing."""
        self.field = uncarved.copy()
        """Every wall down."""
        join_tiles(board.neighbours, self.field)
        self.neighbours = board.neighbours
        """The neighbour table, in which the mask's outline is an edge too."""
        if uncarved.any():
            is_open = np.unpackbits(self.field[:, np.newaxis], axis=1, count=4, bitorder="little")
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
    """The direction of one of a set of sides."""
    direction: int = _WINNER[sides, below(stream, _LOTS)]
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
def knock_through(neighbours: Neighbours, passages: Passages, cell: int, direction: int) -> int:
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
def tree_of(forest: Forest, cell: int) -> int:
    while forest[cell] != cell:
        forest[cell] = forest[forest[cell]]
        cell = forest[cell]
    return cell


@borrowing_kernel
def join(
    neighbours: Neighbours, passages: Passages, forest: Forest, cell: int, direction: int
) -> bool:
    """Knock through if there is a cell beyond and no loop would close. Says whether it did."""
    if neighbours[cell, direction] == EDGE:
        return False
    near, far = tree_of(forest, cell), tree_of(forest, int(neighbours[cell, direction]))
    if near == far:
        return False
    forest[far] = near
    knock_through(neighbours, passages, cell, direction)
    return True


@kernel
def join_all(neighbours: Neighbours, passages: Passages, forest: Forest, stream: Stream) -> None:
    """Make the forest one tree, by trying the walls between its trees in random order."""
    walls, count = np.empty(2 * len(passages), np.int32), 0
    for cell in range(len(passages)):
        for direction in (RIGHT, DOWN):
            beyond = int(neighbours[cell, direction])
            if beyond != EDGE and tree_of(forest, cell) != tree_of(forest, beyond):
                walls[count] = 2 * cell + direction
                count += 1
    shuffle(stream, walls[:count])
    for wall in walls[:count]:
        join(neighbours, passages, forest, wall // 2, wall % 2)


@kernel
def braid(neighbours: Neighbours, passages: Passages, stream: Stream, percent: int) -> None:
    """Open a second side of that share of the dead ends, which makes loops."""
    dead_ends, count = np.empty(len(passages), np.int32), 0
    for cell in range(len(passages)):
        if SIDE_COUNT[passages[cell]] == 1:
            dead_ends[count] = cell
            count += 1
    shuffle(stream, dead_ends[:count])
    owed = (count * percent + 50) // 100
    for place in range(count):
        cell = int(dead_ends[place])
        walls = sides_to(neighbours, passages, cell, True) ^ int(passages[cell])
        if owed > 0 and walls and SIDE_COUNT[passages[cell]] == 1:
            beyond = knock_through(neighbours, passages, cell, random_side(walls, stream))
            # Breaking into another dead end removes that one too.
            owed -= 2 if SIDE_COUNT[passages[beyond]] == 2 else 1
