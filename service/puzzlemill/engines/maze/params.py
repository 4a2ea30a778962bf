"""The parameters of the maze generators."""

import re
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from pydantic import (
    BeforeValidator,
    Field,
    StrictInt,
    ValidationInfo,
    field_validator,
    model_validator,
)

from puzzlemill.core.errors import InputError, attributed_to
from puzzlemill.core.messages import option, with_options
from puzzlemill.core.params import Cols, Params, Rows, sources_of
from puzzlemill.core.surface import Cell
from puzzlemill.engines.maze.carving import CarvingArea
from puzzlemill.engines.maze.distances import UNREACHED, breadth_first
from puzzlemill.engines.maze.fitting import DEFAULT_SIDE, Request, ShapeName, fitted
from puzzlemill.engines.maze.graph.grid import INSIDE, OUTSIDE, Grid, grid_for
from puzzlemill.engines.maze.mask import read_uncut_mask
from puzzlemill.engines.maze.model import BLOCKED
from puzzlemill.engines.maze.symbols import grid_of
from puzzlemill.engines.maze.tilings import TILINGS, TilingName

_LARGEST_TRIED_GRID = 100_000
_CELLS_A_SURE_DECOY = 32


def _row_and_col(value: object) -> object:
    if isinstance(value, str):
        match = re.fullmatch(r"[\s\[(]*(\d{1,9})[\s,;，]+(\d{1,9})[\s\])]*", value)
        value = match and [int(match[1]), int(match[2])]
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("a cell is a row and a column, counted from 0, such as 0,4")
    return value


GivenCell = Annotated[tuple[StrictInt, StrictInt], BeforeValidator(_row_and_col)]


class MazeParams(Params):
    nearest_generator: ClassVar[str | None] = None
    """Set where a generator needs squares: the most similar one that works on every tiling."""

    rows: Rows = DEFAULT_SIDE
    cols: Cols = DEFAULT_SIDE
    tiling: TilingName = Field(
        "square",
        exclude_if=lambda tiling: tiling == "square",
        description="The cells' shape. A circle's rows are its rings, and a weave has bridges.",
    )
    start: GivenCell | None = Field(None, description="The start as ROW,COL, counted from 0.")
    goal: GivenCell | None = Field(
        None, description="The goal. Where only one end is given, the other is the farthest cell."
    )
    endpoints: Literal["corners", "farthest", "random", "given"] = Field(
        None,
        validate_default=True,
        description="Where the ends go: by default corners on the plane, and farthest elsewhere.",
    )

    @model_validator(mode="before")
    @classmethod
    def _fit_cells(cls, given: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        """Settle the size, and turn a mask or a shape into the rows that the recipe keeps."""
        sources, tiling = sources_of(info), given.get("tiling", "square")
        if tiling != "square" and cls.nearest_generator and tiling in list(TILINGS):
            raise InputError(
                "This generator works only on flat squares. For "
                + with_options(
                    "{tiling}, the nearest is {generator}.",
                    tiling=tiling,
                    generator=cls.nearest_generator,
                ),
                "tiling",
            )
        if tiling != "square" or given.get("shape") is not None:
            return given | fitted(given, sources)
        if given.get("mask") is None:
            return given
        size = Request.among(given).model_dump(exclude={"tiling", "shape"})
        with attributed_to("mask"):
            mask = read_uncut_mask(given["mask"], sources, **size)
        return given | {"mask": mask, "rows": len(mask), "cols": len(mask[0])}

    @field_validator("endpoints", mode="before")
    @classmethod
    def _default_endpoints(cls, value: object, info: ValidationInfo) -> object:
        if value is not None:
            return value
        if info.data.get("start") or info.data.get("goal"):
            return "given"
        return "corners" if info.data.get("surface") == "plane" else "farthest"

    @property
    def given_ends(self) -> dict[str, Cell]:
        return {name: cell for name, cell in (("start", self.start), ("goal", self.goal)) if cell}

    @model_validator(mode="after")
    def _has_two_ends(self) -> Self:
        if self.board.size < 2:
            culprit = "mask" if getattr(self, "mask", None) else "cols"
            raise InputError("A maze needs two cells, for its start and its goal.", culprit)
        if self.endpoints == "given" and not self.given_ends:
            lack = with_options("{endpoints} needs {start}, {goal} or both.", endpoints="given")
            raise InputError(lack, "endpoints")
        for name, cell in self.given_ends.items():
            if self.endpoints != "given":
                raise InputError(
                    option("endpoints", self.endpoints)
                    + " leaves no choice of "
                    + option(name)
                    + ".",
                    "endpoints",
                )
            if self.tiling == "square" and cell not in self.board:
                raise InputError(
                    f"The {name} {list(cell)} is off the grid, "
                    f"which runs from [0, 0] to [{self.rows - 1}, {self.cols - 1}].",
                    name,
                )
        if self.start and self.start == self.goal:
            raise InputError(
                f"The start and the goal must differ, but are both {list(self.start)}.", "goal"
            )
        return self


class ObstacleParams(MazeParams):
    nearest_generator = "kruskal"

    open_percent: int = Field(70, ge=1, le=100, description="The chance that a cell is open.")


class _BraidedParams(MazeParams):
    braid_percent: int = Field(
        0, ge=0, le=100, description="The share of dead ends to open up into loops."
    )


class MaskedParams(MazeParams):
    mask: tuple[str, ...] | None = Field(
        None,
        description="The maze's shape: a picture, or a text file of . for a cell and # for none. "
        "It sets the size, or is scaled to the rows or cols given.",
    )
    shape: ShapeName | None = Field(
        None, exclude=True, description="A bundled mask, which is good from about 15 cells a side."
    )
    invert_mask: bool = Field(False, description="Put the maze where the mask has no cells.")

    def harder_with(self) -> tuple[str, ...]:
        if self.mask and not self.shape:
            return ("mask",)
        return ("rows",) if TILINGS[self.tiling].fixed_cols(self.rows) else super().harder_with()

    @cached_property
    def area(self) -> CarvingArea:
        uncarved = np.zeros(self.board.size, np.uint8)
        if self.mask:
            uncarved[(grid_of(self.mask).ravel() == OUTSIDE) != self.invert_mask] = BLOCKED
        return CarvingArea(self.board, uncarved)

    @cached_property
    def grid(self) -> Grid:
        mask = self.mask
        if mask and self.invert_mask:
            swap = str.maketrans(INSIDE + OUTSIDE, OUTSIDE + INSIDE)
            mask = tuple(row.translate(swap) for row in mask)
        return grid_for(self.tiling, self.board, mask if OUTSIDE in "".join(mask or ()) else None)

    @model_validator(mode="after")
    def _ends_are_cells(self) -> Self:
        for name, (row, col) in self.given_ends.items():
            if self.tiling != "square" and self.grid.cell_at((row, col)) is None:
                lengths = self.grid.row_lengths
                if not 0 <= row < len(lengths):
                    fault = f"is off the grid, whose rows run from 0 to {len(lengths) - 1}"
                elif not 0 <= col < lengths[row]:
                    fault = f"is off the grid, whose row {row} runs from 0 to {lengths[row] - 1}"
                else:
                    fault = "is outside the mask"
                raise InputError(f"The {name} {[row, col]} {fault}.", name)
        return self

    @model_validator(mode="after")
    def _mask_holds_a_maze(self) -> Self:
        if self.invert_mask and not self.mask:
            raise InputError(with_options("{invert_mask} needs {mask} or {shape}."), "invert_mask")
        if not self.mask or self.tiling != "square":
            return self
        inside = np.flatnonzero(self.area.uncarved != BLOCKED)
        if len(inside) < 2:
            raise InputError(
                "The mask has fewer than two cells. Write . for a cell, # for none.", "mask"
            )
        for name, cell in self.given_ends.items():
            if self.area.uncarved[self.board.index(cell)] == BLOCKED:
                raise InputError(f"The {name} {list(cell)} is outside the mask.", name)
        distance, _ = breadth_first(self.area.neighbours, self.area.all_open, int(inside[0]))
        apart = inside[distance[inside] == UNREACHED]
        if len(apart):
            raise InputError(
                f"The mask is in several pieces: {list(self.board.cell(apart[0]))} is not "
                f"connected to {list(self.board.cell(inside[0]))}. Join them side to side, "
                + with_options("or use {invert_mask} if the maze belongs in the other part."),
                "mask",
            )
        return self


class CarverParams(MaskedParams, _BraidedParams):
    """Its bases are in the order that keeps `braid_percent` before `mask` in a recipe."""


class RowwiseParams(CarverParams):
    nearest_generator = "kruskal"


class SidewinderParams(CarverParams):
    nearest_generator = "binary-tree"


class DecoyParams(MaskedParams):
    decoys: int | None = Field(
        None,
        ge=0,
        le=1_000_000,
        description="The fewest false routes of 8 moves or more. By default it suits the size: "
        "20 at 25×25.",
    )

    @model_validator(mode="after")
    def _a_large_grid_holds_them(self) -> Self:
        """A small grid is simply tried, but on a large one that would take minutes to fail."""
        if self.decoys and self.grid.size > _LARGEST_TRIED_GRID:
            most = self.grid.size // _CELLS_A_SURE_DECOY
            if self.decoys > most:
                raise InputError(
                    f"A grid of {self.grid.size:,} cells takes at most {most:,} decoys. Use "
                    + option("decoys", most)
                    + ", or a larger grid.",
                    "decoys",
                )
        return self


class GrowingTreeParams(CarverParams):
    newest_percent: int = Field(
        75, ge=0, le=100, description="How often to grow from the newest cell, not a random one."
    )
