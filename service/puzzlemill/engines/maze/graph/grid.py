"""A grid: a tiling laid on a surface, without the cells that a mask leaves out.

The cells that remain are numbered from 0 in the tiling's order, so no algorithm sees the mask.
"""

from bisect import bisect_right
from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.surface import EDGE, Cell, Neighbours, Surface
from puzzlemill.engines.maze.graph.adjacency import Flags, Graph, Indices
from puzzlemill.engines.maze.tilings import TILINGS, TilingName
from puzzlemill.engines.maze.tilings.tiling import NO_SEAM, NO_SIDE, Points

INSIDE, OUTSIDE = ".", "#"

WALLS_A_CELL = 8
"""A wall is named by one of its cells and that cell's side, as `cell * WALLS_A_CELL + side`."""
LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(256)], np.int64)
"""For a set of sides, the first of them."""


class Grid:
    """Its arrays are shared, and must not be changed. Get one from `grid_for`."""

    def __init__(self, name: TilingName, board: Surface, mask: tuple[str, ...] | None) -> None:
        self.name, self.tiling, self.board, self.mask = name, TILINGS[name], board, mask
        self.row_lengths = self.tiling.row_lengths(board)
        self._row_starts = [0, *accumulate(self.row_lengths)]
        self.neighbours, self.moves, self.seams = self.tiling.sides(board)
        self.unmasked: Indices = np.arange(len(self.neighbours), dtype=np.int32)
        """The number that each cell would have without the mask."""
        if mask:
            self.unmasked = self.unmasked[np.array(list("".join(mask))) == INSIDE]
            renumbered = np.full(len(self.neighbours) + 1, EDGE, np.int32)
            renumbered[self.unmasked] = np.arange(len(self.unmasked))
            self.neighbours = renumbered[self.neighbours[self.unmasked]]
            self.moves = self.moves[self.unmasked]
            self.seams = self.seams[self.unmasked]
            self.seams[self.neighbours == EDGE] = NO_SEAM
        self.size = len(self.neighbours)

    def cell_at(self, place: Cell) -> int | None:
        """The cell at a row and column, or None if there is none."""
        row, col = place
        if not (0 <= row < self.board.rows and 0 <= col < self.row_lengths[row]):
            return None
        unmasked = self._row_starts[row] + col
        cell = int(np.searchsorted(self.unmasked, unmasked))
        return cell if cell < self.size and self.unmasked[cell] == unmasked else None

    def place_of(self, cell: int) -> Cell:
        unmasked = int(self.unmasked[cell])
        row = bisect_right(self._row_starts, unmasked) - 1
        return row, unmasked - self._row_starts[row]

    def as_mask(self, is_inside: Flags) -> tuple[str, ...]:
        """The rows of the mask that keeps some of this grid's cells."""
        symbols = np.full(self._row_starts[-1], ord(OUTSIDE), np.uint8)
        symbols[self.unmasked[is_inside]] = ord(INSIDE)
        return tuple(row.tobytes().decode() for row in np.split(symbols, self._row_starts[1:-1]))

    @cached_property
    def side_counts(self) -> NDArray[np.uint8]:
        counts: NDArray[np.uint8] = (self.moves != NO_SIDE).sum(axis=1, dtype=np.uint8)
        return counts

    @cached_property
    def is_on_border(self) -> Flags:
        """Whether a cell has a side at an edge, a seam or the mask's outline."""
        faces_out = (self.neighbours == EDGE) & (self.moves != NO_SIDE) | (self.seams != NO_SEAM)
        is_on_border: Flags = np.asarray(faces_out.any(axis=1))
        return is_on_border

    @cached_property
    def back(self) -> NDArray[np.uint8]:
        """For each side, which side of the cell beyond is the same wall."""
        cells = np.arange(self.size, dtype=np.int32)[:, np.newaxis]
        back = np.zeros(self.neighbours.shape, np.uint8)
        for side in range(self.neighbours.shape[1]):
            back[self.neighbours[:, side][self.neighbours] == cells] = side
        return back

    @cached_property
    def tunnels(self) -> Neighbours:
        """For each side, where a tunnel under the cell beyond would come out, or `EDGE`.

        Round a very short seam, a tunnel's mouths could be joined in a second way, and a link
        would not say which was meant. There are no such tunnels.
        """
        if not self.tiling.has_tunnels:
            return np.empty((self.size, 0), np.int32)
        near = self.neighbours
        far = np.where(near == EDGE, near, np.take_along_axis(near, near, axis=0))
        ways = sum(far == table[:, [side]] for table in (near, far) for side in range(4))
        return np.where(ways == 1, far, np.int32(EDGE))

    @cached_property
    def graph(self) -> Graph:
        """The cells, with an edge for each wall between two of them."""
        is_arc = self.neighbours != EDGE
        first = np.concatenate([[0], is_arc.sum(axis=1).cumsum()]).astype(np.int32)
        return Graph(first, self.neighbours[is_arc])

    @cached_property
    def walls(self) -> Indices:
        """The wall that each arc of `graph` goes through."""
        every = np.arange(self.size * WALLS_A_CELL, dtype=np.int32).reshape(self.size, -1)
        walls: Indices = every[:, : self.neighbours.shape[1]][self.neighbours != EDGE]
        return walls

    @cached_property
    def centres(self) -> Points:
        return self.tiling.centres(self.board)[self.unmasked]


@lru_cache(maxsize=2)
def grid_for(name: TilingName, board: Surface, mask: tuple[str, ...] | None) -> Grid:
    return Grid(name, board, mask)
