"""A maze on a square grid. Both of its styles are read into the open sides of each cell."""

from functools import lru_cache
from typing import Literal, NamedTuple, NotRequired, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.record import Status, shaped
from puzzlemill.core.surface import EDGE, Cell, Neighbours, Surface, SurfaceName
from puzzlemill.core.symmetry import SIDE_BITS, standard_pose

Style: TypeAlias = Literal["tiles", "walls"]
Passages: TypeAlias = NDArray[np.uint8]
"""For each cell in reading order, one bit for each direction that is open, or `BLOCKED`."""
Route: TypeAlias = NDArray[np.uint8]
"""The direction of each move."""
Distances: TypeAlias = NDArray[np.int32]
Cells: TypeAlias = NDArray[np.uint32]
"""Cells by their index. The hottest loops keep indices unsigned, so that compiled code need not
allow for negative ones."""

BLOCKED = 1 << SIDE_BITS
"""An obstacle, or a cell outside the mask. It has no open side."""
ENDPOINT = 2 << SIDE_BITS
"""Marks the start and the goal in a fingerprint."""
NOWHERE = -1

# For a set of sides: how many there are, the first one's direction, and the set without that one.
SIDE_COUNT = np.array([sides.bit_count() for sides in range(BLOCKED)] + [0], np.uint8)
FIRST_SIDE = np.array(
    [(sides ^ (sides - 1)).bit_length() - 1 for sides in range(BLOCKED)], np.uint8
)
OTHER_SIDES = np.array([sides & (sides - 1) for sides in range(BLOCKED)], np.uint8)

_BLOCKED_BYTE = bytes([BLOCKED])
_DIGITS = b"0123456789abcdef*"
_SYMBOLS = {"walls": _DIGITS.ljust(256, b"*"), "tiles": (b"0" * BLOCKED).ljust(256, b"*")}
_VALUES = bytes.maketrans(_DIGITS, bytes(range(BLOCKED + 1)))


class Maze(TypedDict):
    surface: SurfaceName
    rows: int
    cols: int
    style: Style
    grid: list[str]
    start: Cell
    goal: Cell


class Solution(TypedDict):
    status: Status
    moves: str | None
    length: int | None
    unique: bool | None
    cells: NotRequired[list[int]]


class Layout(NamedTuple):
    """A maze as kernels take it. Its arrays are shared, and must not be changed."""

    neighbours: Neighbours
    passages: Passages
    start: int
    goal: int


def maze_of(surface: Surface, style: Style, passages: Passages, start: int, goal: int) -> Maze:
    cols, symbols = surface.cols, symbols_of(passages, style).decode()
    return {
        "surface": surface.name,
        "rows": surface.rows,
        "cols": cols,
        "style": style,
        "grid": [symbols[row] for row in _row_slices(surface.rows, cols)],
        "start": divmod(start, cols),
        "goal": divmod(goal, cols),
    }


def symbols_of(passages: Passages, style: Style) -> bytes:
    return passages.tobytes().translate(_SYMBOLS[style])


def passages_of(symbols: bytes) -> Passages:
    """For the style `tiles`, these still need `join_tiles`."""
    return np.frombuffer(bytearray(symbols).translate(_VALUES), np.uint8)


@lru_cache(maxsize=1)
def _row_slices(rows: int, cols: int) -> list[slice]:
    return [slice(row * cols, (row + 1) * cols) for row in range(rows)]


def layout_of(maze: Maze) -> Layout:
    start, goal = tuple(maze["start"]), tuple(maze["goal"])
    return _layout(maze["surface"], maze["style"], start, goal, *maze["grid"])


@lru_cache(maxsize=1)  # Each new maze is solved, checked, graded and fingerprinted in turn.
def _layout(name: SurfaceName, style: Style, start: Cell, goal: Cell, *grid: str) -> Layout:
    surface = Surface.of({"surface": name, "rows": len(grid), "cols": len(grid[0])})
    neighbours = surface.neighbours
    passages = passages_of("".join(grid).encode("ascii"))
    if style == "tiles":
        join_tiles(neighbours, passages)
    return Layout(neighbours, passages, surface.index(start), surface.index(goal))


def first_and_last(passages: Passages) -> tuple[int, int]:
    """The first and last open cells in reading order: on a whole grid, opposite corners."""
    cells = passages.tobytes()
    return len(cells) - len(cells.lstrip(_BLOCKED_BYTE)), len(cells.rstrip(_BLOCKED_BYTE)) - 1


def walled_end(maze: Maze) -> str | None:
    """A sentence about the start or goal that is in a wall, if one is."""
    for name, (row, col) in (("start", maze["start"]), ("goal", maze["goal"])):
        if maze["grid"][row][col] == "*":
            return f"The {name} [{row}, {col}] is in a wall."
    return None


@kernel
def join_tiles(neighbours: Neighbours, passages: Passages) -> None:
    """Open every side between two cells that are not blocked."""
    for cell in range(len(passages)):
        sides = 0
        for direction in range(4):
            beyond = neighbours[cell, direction]
            sides |= int((beyond != EDGE) & (passages[beyond] != BLOCKED)) << direction
        passages[cell] = BLOCKED if passages[cell] == BLOCKED else sides


def read(value: object) -> Maze:
    maze = shaped(value, Maze, "a maze")
    surface = Surface.of(maze)
    if len(maze["grid"]) != surface.rows:
        raise InputError(f"The grid has {len(maze['grid'])} rows, not {surface.rows}.")
    allowed = set(_SYMBOLS[maze["style"]].decode())
    for row, symbols in enumerate(maze["grid"]):
        if len(symbols) != surface.cols:
            raise InputError(f"Row {row} has {len(symbols)} cells, not {surface.cols}.")
        if strays := set(symbols) - allowed:
            raise InputError(f"Row {row} has {min(strays)!r}, which is no cell in this style.")
    for name, cell in (("start", maze["start"]), ("goal", maze["goal"])):
        if cell not in surface:
            raise InputError(f"The {name} {list(cell)} is off the grid.")
    neighbours, passages, _, _ = layout_of(maze)
    if (one_way := one_way_cell(neighbours, passages)) != NOWHERE:
        raise InputError(one_way_fault(surface, one_way))
    return maze


def one_way_fault(surface: Surface, cell: int) -> str:
    return f"The cell {list(surface.cell(cell))} opens onto a wall or off the {surface.title}."


@kernel
def one_way_cell(neighbours: Neighbours, passages: Passages) -> int:
    """The first cell with an open side that is closed from beyond, or `NOWHERE`."""
    for cell in range(len(passages)):
        open_beyond = 0
        for direction in range(4):
            beyond = neighbours[cell, direction]
            if beyond != EDGE:
                open_beyond |= (passages[beyond] >> (direction ^ 2) & 1) << direction
        if passages[cell] & (open_beyond ^ 0b1111):
            return cell
    return NOWHERE


def view(maze: Maze) -> Maze:
    """A maze hides nothing."""
    return maze


def fingerprint(maze: Maze) -> bytes:
    """Start and goal count alike, since a maze turned upside down has them swapped."""
    _, passages, start, goal = layout_of(maze)
    marked, ends = passages.copy(), (maze["start"], maze["goal"])
    marked.data[start] |= ENDPOINT
    marked.data[goal] |= ENDPOINT
    return maze["style"].encode() + standard_pose(Surface.of(maze), marked, ends)
