"""One standard pose for a board, so that its mirrored, turned and slid copies can be recognised.

A torus has as many slides as cells, too many to try. So a board names anchors, cells that every
copy has too, such as a maze's two ends. Only the poses that slide an anchor to the first column
(and on a torus, the first row) are tried, and the one that reads lowest is the standard.
"""

import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import inner_kernel, kernel
from puzzlemill.core.surface import Cell, Surface, SurfaceName

SIDE_BITS = 4
"""A cell's value is `label << SIDE_BITS | sides`. Labels stay as they are in every pose, while
sides (one bit for each direction) turn with the board."""

_Pose: TypeAlias = tuple[int, int, int, int, int]
"""The row and column read first, the steps down and right (1 or -1), and 1 to read by columns."""
_NO_ANCHORS = np.empty((0, 2), np.int64)  # The plane does not slide.


def standard_pose(surface: Surface, values: NDArray[Any], anchors: Sequence[Cell]) -> bytes:
    """Bytes that are equal for two boards just when one is a copy of the other, anchors and all.

    `values` holds an integer for each cell in reading order, and must tell the anchors apart
    from other cells.
    """
    heading, freedoms = _freedoms(surface.name, surface.rows, surface.cols)
    slid = np.array(anchors, np.int64) if surface.wraps_across else _NO_ANCHORS
    lowest = _lowest_reading(values.reshape(surface.rows, surface.cols), slid, *freedoms)
    return heading + (lowest if sys.byteorder == "little" else lowest.byteswap()).tobytes()


@lru_cache(maxsize=4)
def _freedoms(
    name: SurfaceName, rows: int, cols: int
) -> tuple[bytes, tuple[bool, bool, bool, bool, bool]]:
    """What all of a board's copies share, and the ways in which it can be posed."""
    surface, transposable = Surface(name, rows, cols), name in ("plane", "torus")
    upright, transposed = not transposable or rows <= cols, transposable and rows >= cols
    heading = f"{name} {min(rows, cols) if transposable else rows} ".encode()
    return heading, (surface.wraps_across, surface.wraps_down, surface.twisted, upright, transposed)


@kernel
def _lowest_reading(
    board: NDArray[Any],
    anchors: NDArray[np.int64],
    wraps_across: bool,
    wraps_down: bool,
    twisted: bool,
    upright: bool,
    transposed: bool,
) -> NDArray[Any]:
    rows, cols = board.shape
    lowest = (-1, 0, 0, 0, 0)
    # A Klein bottle slides down by half its height, and by no other amount.
    half_slides = 2 if wraps_down and twisted and rows % 2 == 0 else 1
    for anchor in range(len(anchors) if wraps_across else 1):
        for by_columns in range(0 if upright else 1, 2 if transposed else 1):
            for down in (1, -1):
                for right in (1, -1):
                    for half_slide in range(half_slides):
                        top = (0 if down == 1 else rows - 1) + half_slide * (rows // 2)
                        left = 0 if right == 1 else cols - 1
                        if wraps_down and not twisted:
                            top = anchors[anchor, 0]
                        if wraps_across:
                            left = anchors[anchor, 1]
                        pose = (top % rows, left, down, right, by_columns)
                        if lowest[0] < 0 or _reads_lower(board, twisted, pose, lowest):
                            lowest = pose
    reading = np.empty((cols, rows) if lowest[4] else (rows, cols), board.dtype)
    for line in range(reading.shape[0]):
        for along in range(reading.shape[1]):
            reading[line, along] = _read(board, twisted, lowest, line, along)
    return reading


@inner_kernel
def _reads_lower(board: NDArray[Any], twisted: bool, pose: _Pose, rival: _Pose) -> bool:
    """Most poses differ within a few cells, so only the winner is ever read in full."""
    rows, cols = board.shape
    for line in range(cols if pose[4] else rows):
        for along in range(rows if pose[4] else cols):
            value = _read(board, twisted, pose, line, along)
            rivals = _read(board, twisted, rival, line, along)
            if value != rivals:
                return value < rivals
    return False


@inner_kernel
def _read(board: NDArray[Any], twisted: bool, pose: _Pose, line: int, along: int) -> int:
    """The value that one place has in a pose."""
    rows, cols = board.shape
    top, left, down, right, by_columns = pose
    row = top + down * (along if by_columns else line)
    col = left + right * (line if by_columns else along)
    upside_down = down == -1
    if not 0 <= row < rows:
        row -= down * rows
    if not 0 <= col < cols:
        col -= right * cols
        if twisted:
            row, upside_down = rows - 1 - row, not upside_down
    return _turned(int(board[row, col]), upside_down, right == -1, by_columns == 1)


@kernel
def _turned(value: int, upside_down: bool, mirrored: bool, transposed: bool) -> int:
    right, down, left, up = value & 1, value >> 1 & 1, value >> 2 & 1, value >> 3 & 1
    if upside_down:
        down, up = up, down
    if mirrored:
        right, left = left, right
    if transposed:
        right, down, left, up = down, right, up, left
    return value >> SIDE_BITS << SIDE_BITS | up << 3 | left << 2 | down << 1 | right
