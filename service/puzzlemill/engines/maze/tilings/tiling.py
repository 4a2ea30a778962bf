"""What a tiling must say about itself.

Cells are numbered row by row, and a cell's sides clockwise. Points are across and down from the
picture's top left corner, in units of about one cell.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.catalogues import translatable
from puzzlemill.core.language import Language
from puzzlemill.core.scene import Point
from puzzlemill.core.surface import SURFACES, Cell, Neighbours, Surface, SurfaceName

Points: TypeAlias = NDArray[np.float64]
"""An array whose last axis is x and y."""

NO_SIDE = 255
NO_SEAM = -1


class Sides(NamedTuple):
    """Tables with a row for each cell and a column for each side."""

    neighbours: Neighbours
    moves: NDArray[np.uint8]
    """The place of each side's name in `Tiling.moves`, or `NO_SIDE` after a cell's last side."""
    seams: NDArray[np.int8]
    """The direction of the page's edge at which a side is glued, or `NO_SEAM`."""


class Tiling(ABC):
    moves: tuple[str, ...]
    """The names of the moves. No name is other names run together, so a route needs no spaces."""
    move_rule: str
    """What the moves mean, for players."""
    description: str
    """A maze of this tiling in a few words, such as "A maze of hexagons"."""
    place_name: str = translatable("row {row}, column {col}")
    surfaces: tuple[SurfaceName, ...] = SURFACES
    size_rule: str = ""
    """Which sizes `fits` accepts, for the message that refuses the others."""
    has_tunnels: bool = False
    """Whether a passage may run under a cell. Its cells must then have four sides."""
    inset: float = 0
    """How far inside its outline a cell's walls are drawn, as a share of the way to its centre."""
    leads_inward: bool = False
    """Whether a maze runs by default from the last cell to the first."""

    def fits(self, board: Surface) -> bool:
        """Whether the cells form one piece at this size, and meet side to side at the seams."""
        return True

    def spoken(self, place: Cell, language: Language) -> str:
        """A cell as the play page names it."""
        return language.gettext(self.place_name, row=place[0] + 1, col=place[1] + 1)

    def fixed_cols(self, rows: int) -> int | None:
        """The width, if the number of rows decides it."""
        return None

    def hub(self, board: Surface) -> Point | None:
        """The point round which rows curve, if they do."""
        return None

    def period(self, board: Surface) -> Point:
        """The distances across and down at which a glued picture repeats."""
        return self.extent(board)

    @abstractmethod
    def extent(self, board: Surface) -> Point:
        """The picture's width and height."""

    @abstractmethod
    def row_lengths(self, board: Surface) -> list[int]: ...

    @abstractmethod
    def sides(self, board: Surface) -> Sides: ...

    @abstractmethod
    def centres(self, board: Surface) -> Points: ...

    @abstractmethod
    def corners(self, board: Surface) -> Points:
        """For each cell and side, the corner at which the side begins."""
