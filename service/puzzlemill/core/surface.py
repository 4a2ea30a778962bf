"""The five surfaces: a grid of rows and columns whose edges may be glued together.

`Surface.step` is the one definition of which cells are neighbours. Algorithms use the neighbour
table built from it, in which a cell is its index in reading order, and so work on every surface.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.errors import InputError, unknown

SurfaceName: TypeAlias = Literal["plane", "cylinder", "mobius", "torus", "klein"]
Cell: TypeAlias = tuple[int, int]
Neighbours: TypeAlias = NDArray[np.int32]
"""`neighbours[index, direction]` is the index one step away, or `EDGE`."""

SURFACES: tuple[SurfaceName, ...] = get_args(SurfaceName)
TITLES: dict[SurfaceName, str] = {
    # Translators: The name of a surface always follows "on a" or "on this".
    "plane": translatable("plane"),
    "cylinder": translatable("cylinder"),
    "mobius": translatable("Möbius strip"),
    "torus": translatable("torus"),
    "klein": translatable("Klein bottle"),
}

RIGHT, DOWN, LEFT, UP = DIRECTIONS = (0, 1, 2, 3)
"""Directions as drawn on the page. `direction ^ 2` is the opposite one."""
MOVES = "RDLU"
OFFSETS = ((0, 1), (1, 0), (0, -1), (-1, 0))
EDGE = -1

MAX_SIDE = 2000
# On a shorter glued side, a cell would touch itself or meet one neighbour twice.
MIN_GLUED_SIDE = 3


@dataclass(frozen=True, slots=True)
class Surface:
    name: SurfaceName
    rows: int
    cols: int

    def __post_init__(self) -> None:
        if self.name not in SURFACES:
            raise unknown("surface", self.name, SURFACES, "surface")
        for side, length, glued in (
            ("rows", self.rows, self.wraps_down),
            ("cols", self.cols, self.wraps_across),
        ):
            if not 1 <= length <= MAX_SIDE:
                raise InputError(f"{side} must be from 1 to {MAX_SIDE}, not {length}.", side)
            if glued and length < MIN_GLUED_SIDE:
                raise InputError(
                    f"{side} must be at least {MIN_GLUED_SIDE} on a {self.title}, not {length}.",
                    side,
                )

    @staticmethod
    def of(puzzle: Any) -> "Surface":
        """The surface of a puzzle, or of a player's view of one."""
        return _cached_surface(puzzle["surface"], puzzle["rows"], puzzle["cols"])

    @property
    def title(self) -> str:
        return TITLES[self.name]

    @property
    def size(self) -> int:
        return self.rows * self.cols

    @property
    def longer_side(self) -> str:
        """The parameter that an error names when the board is too large."""
        return "rows" if self.rows > self.cols else "cols"

    @property
    def wraps_across(self) -> bool:
        """Whether the right edge is glued to the left."""
        return self.name != "plane"

    @property
    def wraps_down(self) -> bool:
        """Whether the bottom edge is glued to the top."""
        return self.name in ("torus", "klein")

    @property
    def twisted(self) -> bool:
        """Whether crossing the left or right edge mirrors the row."""
        return self.name in ("mobius", "klein")

    @property
    def neighbours(self) -> Neighbours:
        """The neighbour table. It is shared, so it is read-only."""
        return _neighbours(self)

    def step(self, cell: Cell, direction: int) -> Cell | None:
        """The cell one move away, or None beyond an edge that is not glued."""
        down, right = OFFSETS[direction]
        row, col = cell[0] + down, cell[1] + right
        if not 0 <= col < self.cols:
            if not self.wraps_across:
                return None
            return (self.rows - 1 - row if self.twisted else row), col % self.cols
        if not 0 <= row < self.rows:
            return (row % self.rows, col) if self.wraps_down else None
        return row, col

    def at_side(self, cell: Cell, direction: int) -> bool:
        """Whether a move leaves the drawn grid, be it over a seam or off an edge."""
        down, right = OFFSETS[direction]
        return (cell[0] + down, cell[1] + right) not in self

    def side(self, direction: int) -> list[Cell]:
        """The cells along one side of the drawn grid, in reading order."""
        if direction in (RIGHT, LEFT):
            return [(row, self.cols - 1 if direction == RIGHT else 0) for row in range(self.rows)]
        return [(self.rows - 1 if direction == DOWN else 0, col) for col in range(self.cols)]

    def index(self, cell: Cell) -> int:
        return cell[0] * self.cols + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(int(index), self.cols)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols


_cached_surface = lru_cache(maxsize=64)(Surface)


@lru_cache(maxsize=4)
def _neighbours(surface: Surface) -> Neighbours:
    strides = np.array([down * surface.cols + right for down, right in OFFSETS], np.int32)
    table = np.arange(surface.size, dtype=np.int32)[:, np.newaxis] + strides
    for direction in DIRECTIONS:
        for cell in surface.side(direction):
            beyond = surface.step(cell, direction)
            table[surface.index(cell), direction] = surface.index(beyond) if beyond else EDGE
    table.flags.writeable = False
    return table
