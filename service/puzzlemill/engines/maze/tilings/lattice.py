"""Tilings in rows and columns of equal length, which can be glued into all five surfaces."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.scene import Point
from puzzlemill.core.surface import DOWN, EDGE, LEFT, RIGHT, UP, Surface
from puzzlemill.engines.maze.tilings.tiling import NO_SEAM, Points, Sides, Tiling


class Side(NamedTuple):
    move: str
    step: tuple[int, int]
    """The rows down and the columns right to the cell beyond."""
    corner: Point
    """Where the side begins, from the cell's centre."""


class Tile(NamedTuple):
    centre: Point
    """Where the centre would be if this tile were in the first row and column."""
    sides: Sequence[Side]


class Lattice(Tiling):
    tiles: Sequence[Tile]
    """The kinds of cell, which all have as many sides."""
    pitch: Point
    """The distances from one column to the next, and from one row to the next."""
    overhang: Point = (0, 0)
    """How much wider and higher than its period the picture is, because its edges zigzag."""

    def tile_at(self, rows: NDArray[np.int32], cols: NDArray[np.int32]) -> NDArray[np.int32]:
        """Which of `tiles` each cell is."""
        return np.zeros_like(rows)

    def period(self, board: Surface) -> Point:
        height = board.rows * self.pitch[1] + (0 if board.wraps_down else self.overhang[1])
        return board.cols * self.pitch[0], height

    def extent(self, board: Surface) -> Point:
        (wide, high), (across, down) = self.pitch, self.overhang
        return board.cols * wide + across, board.rows * high + down

    def row_lengths(self, board: Surface) -> list[int]:
        return [board.cols] * board.rows

    def sides(self, board: Surface) -> Sides:
        rows, cols = _rows_and_cols(board)
        tiles = self.tile_at(rows, cols)
        steps = np.array([[side.step for side in tile.sides] for tile in self.tiles], np.int32)
        names = [[self.moves.index(side.move) for side in tile.sides] for tile in self.tiles]
        neighbours, seams = _glued(
            board,
            rows[:, np.newaxis] + steps[tiles, :, 0],
            cols[:, np.newaxis] + steps[tiles, :, 1],
        )
        return Sides(neighbours, np.array(names, np.uint8)[tiles], seams)

    def centres(self, board: Surface) -> Points:
        rows, cols = _rows_and_cols(board)
        firsts = np.array([tile.centre for tile in self.tiles])[self.tile_at(rows, cols)]
        centres: Points = firsts + np.stack([cols, rows], axis=1) * self.pitch
        return centres

    def corners(self, board: Surface) -> Points:
        offsets = np.array([[side.corner for side in tile.sides] for tile in self.tiles])
        tiles = self.tile_at(*_rows_and_cols(board))
        corners: Points = self.centres(board)[:, np.newaxis] + offsets[tiles]
        return corners


def _rows_and_cols(board: Surface) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    return np.divmod(np.arange(board.size, dtype=np.int32), np.int32(board.cols))


def _glued(
    board: Surface, rows: NDArray[np.int32], cols: NDArray[np.int32]
) -> tuple[NDArray[np.int32], NDArray[np.int8]]:
    """The cell at each row and column, which may be one off the page, and the seam crossed."""
    above, below, before, after = rows < 0, rows >= board.rows, cols < 0, cols >= board.cols
    seams = np.full(rows.shape, NO_SEAM, np.int8)
    seams[above], seams[below], seams[before], seams[after] = UP, DOWN, LEFT, RIGHT
    if board.twisted:
        rows = np.where(before | after, board.rows - 1 - rows, rows)
    cells = rows % board.rows * board.cols + cols % board.cols
    is_edge = (above | below) & (not board.wraps_down) | (before | after) & (not board.wraps_across)
    cells[is_edge], seams[is_edge] = EDGE, NO_SEAM
    return cells, seams
