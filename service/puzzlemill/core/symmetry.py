"""The canonical form of a board, by which its mirrored, rotated and shifted copies are recognised.

Each symmetry of the surface gives one order in which to read the cells, and the canonical form is
the lexicographically smallest reading. A torus has as many shifts as cells, too many to try. So
the caller names anchors: cells that every copy has too, such as a maze's two ends. Only the shifts
that bring an anchor to the first column (and on a torus, the first row) are tried.
"""

import sys
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import inner_kernel, kernel
from puzzlemill.core.surface import Cell, Surface, SurfaceName

SIDE_BITS = 4
"""A cell's value is `label << SIDE_BITS | sides`. A symmetry leaves the label unchanged, while the
sides (one bit for each direction) are mirrored and rotated with the board."""

_Symmetry: TypeAlias = tuple[int, int, int, int, int]
"""The row and column read first, the steps down and right (1 or -1), and 1 to read by columns."""
_NO_ANCHORS = np.empty((0, 2), np.int64)  # The plane has no shifts.


def _mapped_sides(sides: int, transposed: bool, mirrored: bool, upside_down: bool) -> int:
    right, down, left, up = (sides >> direction & 1 for direction in range(SIDE_BITS))
    if upside_down:
        down, up = up, down
    if mirrored:
        right, left = left, right
    if transposed:
        right, down, left, up = down, right, up, left
    return up << 3 | left << 2 | down << 1 | right


_MAPPED_SIDES = np.array(
    [
        [_mapped_sides(sides, *mapping) for sides in range(1 << SIDE_BITS)]
        for mapping in product((False, True), repeat=3)
    ],
    np.uint8,
)


def standard_pose(surface: Surface, values: NDArray[Any], anchors: Sequence[Cell]) -> bytes:
    """The canonical form: equal for two boards exactly when a symmetry maps one onto the other.

    `values` holds an integer for each cell in reading order, and must tell the anchors apart
    from other cells, so that the symmetry also maps anchors onto anchors.
    """
    header, allowed = _symmetries_of(surface.name, surface.rows, surface.cols)
    anchor_cells = np.array(anchors, np.int64) if surface.wraps_across else _NO_ANCHORS
    lowest = _lowest_reading(values.reshape(surface.rows, surface.cols), anchor_cells, *allowed)
    return header + (lowest if sys.byteorder == "little" else lowest.byteswap()).tobytes()


def standard_poses(
    surface: Surface, boards: NDArray[np.uint8], anchors: NDArray[np.int64]
) -> list[bytes]:
    """`standard_pose` for each row of `boards`, with the anchors at the same index."""
    header, allowed = _symmetries_of(surface.name, surface.rows, surface.cols)
    grids, size = boards.reshape(-1, surface.rows, surface.cols), surface.size
    lowest = _lowest_readings(grids, anchors, *allowed).tobytes()
    return [header + lowest[first : first + size] for first in range(0, len(lowest), size)]


@lru_cache(maxsize=4)
def _symmetries_of(
    name: SurfaceName, rows: int, cols: int
) -> tuple[bytes, tuple[bool, bool, bool, bool, bool]]:
    """A header that all copies of a board share, and which kinds of symmetry its surface has."""
    surface, transposable = Surface(name, rows, cols), name in ("plane", "torus")
    upright, transposed = not transposable or rows <= cols, transposable and rows >= cols
    header = f"{name} {min(rows, cols) if transposable else rows} ".encode()
    return header, (surface.wraps_across, surface.wraps_down, surface.twisted, upright, transposed)


@kernel
def _lowest_readings(
    boards: NDArray[np.uint8], anchors: NDArray[np.int64], *allowed: bool
) -> NDArray[np.uint8]:
    readings = np.empty((len(boards), boards[0].size), np.uint8)
    for board in range(len(boards)):
        lowest = _lowest_reading(boards[board], anchors[board], *allowed)
        for place, value in enumerate(lowest.flat):
            readings[board, place] = value
    return readings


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
    # A Klein bottle can be shifted down by half its height, and by no other amount.
    half_shifts = 2 if wraps_down and twisted and rows % 2 == 0 else 1
    for anchor in range(len(anchors) if wraps_across else 1):
        for by_columns in range(0 if upright else 1, 2 if transposed else 1):
            for down in (1, -1):
                for right in (1, -1):
                    for half_shift in range(half_shifts):
                        top = (0 if down == 1 else rows - 1) + half_shift * (rows // 2)
                        left = 0 if right == 1 else cols - 1
                        if wraps_down and not twisted:
                            top = anchors[anchor, 0]
                        if wraps_across:
                            left = anchors[anchor, 1]
                        symmetry = (top % rows, left, down, right, by_columns)
                        if lowest[0] < 0 or _reads_lower(board, twisted, symmetry, lowest):
                            lowest = symmetry
    reading = np.empty((cols, rows) if lowest[4] else (rows, cols), board.dtype)
    for line in range(reading.shape[0]):
        for along in range(reading.shape[1]):
            reading[line, along] = _read(board, twisted, lowest, line, along)
    return reading


@inner_kernel
def _reads_lower(board: NDArray[Any], twisted: bool, symmetry: _Symmetry, other: _Symmetry) -> bool:
    """Compare two readings lazily. Most differ within a few cells, so few are read in full."""
    rows, cols = board.shape
    for line in range(cols if symmetry[4] else rows):
        for along in range(rows if symmetry[4] else cols):
            value = _read(board, twisted, symmetry, line, along)
            other_value = _read(board, twisted, other, line, along)
            if value != other_value:
                return value < other_value
    return False


@inner_kernel
def _read(board: NDArray[Any], twisted: bool, symmetry: _Symmetry, line: int, along: int) -> int:
    """The value at one place of the reading that a symmetry gives."""
    rows, cols = board.shape
    top, left, down, right, by_columns = symmetry
    row = top + down * (along if by_columns else line)
    col = left + right * (line if by_columns else along)
    upside_down = down == -1
    if not 0 <= row < rows:
        row -= down * rows
    if not 0 <= col < cols:
        col -= right * cols
        if twisted:
            row, upside_down = rows - 1 - row, not upside_down
    value = int(board[np.uint32(row), np.uint32(col)])
    mapping = np.uint8(4 * by_columns + 2 * (right == -1) + upside_down)
    return value >> SIDE_BITS << SIDE_BITS | int(_MAPPED_SIDES[mapping, np.uint8(value & 0b1111)])
