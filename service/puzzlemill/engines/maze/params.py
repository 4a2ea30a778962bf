"""The parameters of the maze generators."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, Self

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
from puzzlemill.core.params import Cols, Options, Params, Rows, sources_of
from puzzlemill.core.surface import Cell, SurfaceName
from puzzlemill.engines.maze.carving import CarvingArea
from puzzlemill.engines.maze.distances import UNREACHED, breadth_first
from puzzlemill.engines.maze.mask import OUTSIDE, read_uncut_mask
from puzzlemill.engines.maze.model import BLOCKED
from puzzlemill.engines.maze.symbols import grid_of


def _row_and_col(value: object) -> object:
    if isinstance(value, str):
        match = re.fullmatch(r"[\s\[(]*(\d{1,9})[\s,;，]+(\d{1,9})[\s\])]*", value)
        value = match and [int(match[1]), int(match[2])]
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("a cell is a row and a column, counted from 0, such as 0,4")
    return value


GivenCell = Annotated[tuple[StrictInt, StrictInt], BeforeValidator(_row_and_col)]


class MazeParams(Params):
    rows: Rows = 20
    cols: Cols = 20
    start: GivenCell | None = Field(None, description="The start as ROW,COL, counted from 0.")
    goal: GivenCell | None = Field(
        None, description="The goal. Where only one end is given, the other is the farthest cell."
    )
    endpoints: Literal["corners", "farthest", "random", "given"] = Field(
        None,
        validate_default=True,
        description="Where the ends go: by default corners on the plane, and farthest elsewhere.",
    )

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
            if cell not in self.board:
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
    open_percent: int = Field(70, ge=1, le=100, description="The chance that a cell is open.")


class _MaskSize(Options):
    rows: Rows | None = None
    cols: Cols | None = None
    surface: SurfaceName = "plane"
    invert_mask: bool = False


class CarverParams(MazeParams):
    braid_percent: int = Field(
        0, ge=0, le=100, description="The share of dead ends to open up into loops."
    )
    mask: tuple[str, ...] | None = Field(
        None,
        description="The maze's shape: a picture, or a text file of . for a cell and # for none. "
        "It sets the size, or is scaled to the rows or cols given.",
    )
    invert_mask: bool = Field(False, description="Put the maze where the mask has no cells.")

    @model_validator(mode="before")
    @classmethod
    def _read_mask(cls, given: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        if given.get("mask") is None:
            return given
        sources = sources_of(info)
        size = _MaskSize.take(dict(given))
        with attributed_to("mask"):
            mask = read_uncut_mask(given["mask"], sources, **size.model_dump())
        return given | {"mask": mask, "rows": len(mask), "cols": len(mask[0])}

    def harder_with(self) -> tuple[str, ...]:
        return ("mask",) if self.mask else super().harder_with()

    @cached_property
    def area(self) -> CarvingArea:
        uncarved = np.zeros(self.board.size, np.uint8)
        if self.mask:
            uncarved[(grid_of(self.mask).ravel() == OUTSIDE) != self.invert_mask] = BLOCKED
        return CarvingArea(self.board, uncarved)

    @model_validator(mode="after")
    def _mask_holds_a_maze(self) -> Self:
        if not self.mask:
            if self.invert_mask:
                raise InputError(with_options("{invert_mask} needs {mask}."), "invert_mask")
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


class GrowingTreeParams(CarverParams):
    newest_percent: int = Field(
        75, ge=0, le=100, description="How often to grow from the newest cell, not a random one."
    )
