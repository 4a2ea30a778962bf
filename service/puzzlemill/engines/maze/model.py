"""What a maze is. Both styles of grid come down to passages: the open sides of each cell."""

from typing import Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.record import Status, shaped
from puzzlemill.core.surface import EDGE, Cell, Neighbours, Surface, SurfaceName
from puzzlemill.core.symmetry import SIDE_BITS, standard_pose

Style: TypeAlias = Literal["tiles", "walls"]
Passages: TypeAlias = NDArray[np.uint8]
"""For each cell, one bit for each direction that is open, or `BLOCKED`."""

BLOCKED = 1 << SIDE_BITS
_ENDPOINT = 2 << SIDE_BITS

_SYMBOLS = {"walls": b"0123456789abcdef*", "tiles": b"0" * BLOCKED + b"*"}
_TO_SYMBOL = {style: symbols.ljust(256, b"?") for style, symbols in _SYMBOLS.items()}
_FROM_SYMBOL = bytes.maketrans(_SYMBOLS["walls"], bytes(range(BLOCKED + 1)))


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


def maze_of(surface: Surface, style: Style, passages: Passages, start: int, goal: int) -> Maze:
    symbols = passages.tobytes().translate(_TO_SYMBOL[style]).decode()
    cols = surface.cols
    return {
        "surface": surface.name,
        "rows": surface.rows,
        "cols": cols,
        "style": style,
        "grid": [symbols[first : first + cols] for first in range(0, len(symbols), cols)],
        "start": surface.cell(start),
        "goal": surface.cell(goal),
    }


def passages_of(maze: Maze) -> Passages:
    symbols = bytearray("".join(maze["grid"]), "ascii")
    passages = np.frombuffer(symbols.translate(_FROM_SYMBOL), np.uint8)
    if maze["style"] == "tiles":
        join_tiles(Surface.of(maze).neighbours, passages)
    return passages


@kernel
def join_tiles(neighbours: Neighbours, passages: Passages) -> None:
    """Open every side between two cells that are not blocked."""
    for cell in range(len(passages)):
        if passages[cell] != BLOCKED:
            for direction in range(4):
                beyond = neighbours[cell, direction]
                if beyond != EDGE and passages[beyond] != BLOCKED:
                    passages[cell] |= 1 << direction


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
    cell_index = one_way_passage(surface.neighbours, passages_of(maze))
    if cell_index != EDGE:
        raise InputError(f"The cell {list(surface.cell(cell_index))} opens onto a wall.")
    return maze


@kernel
def one_way_passage(neighbours: Neighbours, passages: Passages) -> int:
    """The first cell with an open side that is closed from beyond, or `EDGE`."""
    for cell in range(len(passages)):
        for direction in range(4):
            if passages[cell] >> direction & 1:
                beyond = neighbours[cell, direction]
                if beyond == EDGE or not passages[beyond] >> (direction ^ 2) & 1:
                    return cell
    return EDGE


def view(maze: Maze) -> Maze:
    """A maze hides nothing."""
    return maze


def fingerprint(maze: Maze) -> bytes:
    """Start and goal count alike, since a maze turned upside down has them swapped."""
    surface, passages = Surface.of(maze), passages_of(maze)
    ends = maze["start"], maze["goal"]
    for end in ends:
        passages[surface.index(end)] += _ENDPOINT
    return maze["style"].encode() + standard_pose(surface, passages, ends)
