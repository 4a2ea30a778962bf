"""Fitting a tiling to a surface, and a mask or a shape to a tiling.

The result is a size, and a mask with one symbol for each cell. The recipe keeps those, and they
are read back as they stand.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from puzzlemill.core.errors import InputError, attributed_to
from puzzlemill.core.kernel import interpreted
from puzzlemill.core.messages import joined, option, with_options
from puzzlemill.core.params import Cols, Options, Rows
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import MAX_SIDE, TITLES, Surface, SurfaceName
from puzzlemill.core.text import counted
from puzzlemill.core.warnings import warn
from puzzlemill.engines.maze.graph.adjacency import Flags, pieces
from puzzlemill.engines.maze.graph.grid import INSIDE, OUTSIDE, Grid, grid_for
from puzzlemill.engines.maze.mask import read_mask
from puzzlemill.engines.maze.shapes import SHAPES, SMALLEST_GOOD_SIDE
from puzzlemill.engines.maze.silhouettes import CANVAS, Silhouette
from puzzlemill.engines.maze.tilings import TILINGS, TilingName

if TYPE_CHECKING:
    ShapeName: TypeAlias = str
else:
    ShapeName = Literal[tuple(SHAPES)]

DEFAULT_SIDE = 20

_MOST_CUT_OFF = 0.05
"""The share of a mask that may be dropped because the tiling cuts it off from the rest."""
_INVERTED_SCALE = 0.72
"""An inverted shape is drawn smaller, to leave room for the maze round it."""
_SAMPLES_A_CELL = 4
_QUICK_IN_PYTHON = 5000


class Request(Options):
    """The parameters that decide a maze's cells."""

    rows: Rows | None = None
    cols: Cols | None = None
    surface: SurfaceName = "plane"
    tiling: TilingName = "square"
    shape: ShapeName | None = None
    invert_mask: bool = False

    @classmethod
    def among(cls, given: Mapping[str, Any]) -> "Request":
        return cls.take({name: value for name, value in given.items() if value is not None})

    def board(self, rows: int, cols: int) -> Surface:
        """The given sides, and for the others the nearest to these at which the tiling fits."""
        tiling = TILINGS[self.tiling]
        if self.surface not in tiling.surfaces:
            others = [name for name, each in TILINGS.items() if self.surface in each.surfaces]
            raise InputError(
                f"A {self.tiling} cannot lie on a {TITLES[self.surface]}. Use "
                + option("surface", tiling.surfaces[0])
                + f", or another tiling: {', '.join(others)}.",
                "surface",
            )
        rows, cols = self.rows or rows, self.cols or cols
        if fixed := tiling.fixed_cols(rows):
            if fixed > MAX_SIDE:
                most = rows * MAX_SIDE // fixed
                raise InputError(
                    f"A {self.tiling} has at most {most:,} rows, not {rows:,}.", "rows"
                )
            cols = fixed
        asked = {"rows": self.rows, "cols": None if fixed else self.cols}
        changes = [
            (board, [side for side in asked if asked[side] not in (None, getattr(board, side))])
            for board in self._boards_near(min(rows, MAX_SIDE), min(cols, MAX_SIDE))
        ]
        nearest, changed = min(changes, key=lambda pair: len(pair[1]))
        if changed:
            Surface(self.surface, rows, cols)  # This refuses a side that is too short to glue.
            sides = joined(" and ", (option(side, getattr(nearest, side)) for side in changed))
            advice = f"{tiling.size_rule} The nearest size that works has " + sides + "."
            raise InputError(advice, changed[0])
        return nearest

    def board_for_picture(self, width: float, height: float, side: int) -> Surface:
        """A board in a picture's proportions. With no side given, it is about `side` rows high."""
        tiling, probe = TILINGS[self.tiling], Surface("plane", 100, 100)
        wide, high = tiling.period(probe)
        cols_a_row = width / height * high / wide
        rows = self.rows or (max(1, round(self.cols / cols_a_row)) if self.cols else side)
        return self.board(rows, max(1, round(rows * cols_a_row)))

    def _boards_near(self, rows: int, cols: int) -> list[Surface]:
        """The sizes at which the tiling fits, nearest first."""
        tiling, boards = TILINGS[self.tiling], []
        changes = sorted(product((0, 1, -1, 2, 3), repeat=2), key=lambda it: sum(map(abs, it)))
        for down, across in changes:
            with suppress(InputError):
                width = tiling.fixed_cols(rows + down) or cols + across
                boards.append(Surface(self.surface, rows + down, width))
        return list(filter(tiling.fits, boards))


def fitted(given: Mapping[str, Any], sources: Sources) -> dict[str, Any]:
    """The `rows`, `cols` and `mask` that the given parameters come to."""
    request, mask = Request.among(given), given.get("mask")
    if request.shape and mask is not None:
        raise InputError(with_options("Give {shape} or {mask}, not both."), "shape")
    if request.shape:
        grid, is_inside = _from_shape(request, SHAPES[request.shape])
    elif mask is not None:
        with attributed_to("mask"):
            grid, is_inside = _from_mask(request, mask, sources)
    else:
        return _sides(request, request.board(DEFAULT_SIDE, DEFAULT_SIDE))
    is_maze = _in_one_piece(request, grid, is_inside != request.invert_mask)
    return _sides(request, grid.board) | {"mask": grid.as_mask(is_maze != request.invert_mask)}


def _sides(request: Request, board: Surface) -> dict[str, Any]:
    if request.cols not in (None, board.cols):
        warn(with_options(f"A {request.tiling}'s size is its {{rows}}, so {{cols}} is not used."))
    return {"rows": board.rows, "cols": board.cols}


def _from_shape(request: Request, shape: Silhouette) -> tuple[Grid, Flags]:
    """The shape keeps its proportions, in the middle of the picture."""
    grid = grid_for(request.tiling, request.board_for_picture(1, 1, DEFAULT_SIDE), None)
    extent = np.array(grid.tiling.extent(grid.board))
    side = extent.min() * (_INVERTED_SCALE if request.invert_mask else 1)
    if grid.tiling.hub(grid.board):
        side /= _reach(shape)
    x, y = ((grid.centres - extent / 2) / side * CANVAS + CANVAS / 2).round(6).T
    if extent.min() < SMALLEST_GOOD_SIDE - 2:
        warn(f"The {request.shape} is hard to make out below {SMALLEST_GOOD_SIDE} cells a side.")
    return grid, shape.covers(x, y) & (np.minimum(x, y) >= 0) & (np.maximum(x, y) <= CANVAS)


def _reach(shape: Silhouette) -> float:
    """The diameter of the circle round the shape, as a share of the canvas's side."""
    x, y = np.mgrid[: CANVAS + 1, : CANVAS + 1].astype(np.float64)
    squares = (x - CANVAS / 2) ** 2 + (y - CANVAS / 2) ** 2
    return float(np.sqrt(squares[shape.covers(x, y)].max())) * 2 / CANVAS


def _from_mask(request: Request, mask: object, sources: Sources) -> tuple[Grid, Flags]:
    tiling = TILINGS[request.tiling]

    def pixels(rows: int | None, cols: int | None) -> Flags:
        return _as_flags(read_mask(mask, sources, rows, cols))

    if (whole := _cell_by_cell(request, mask)) is not None:
        return whole
    if not tiling.fixed_cols(1) and bool(request.rows) == bool(request.cols):
        picture = pixels(request.rows, request.cols)
        board = request.board(*picture.shape)
        if picture.shape != (board.rows, board.cols):
            picture = pixels(board.rows, board.cols)
        return grid_for(request.tiling, board, None), picture.ravel()
    return _sampled(request, pixels)


def _cell_by_cell(request: Request, mask: object) -> tuple[Grid, Flags] | None:
    """A mask as a recipe has it, whose rows need not be equally long."""
    if not isinstance(mask, list | tuple) or not all(isinstance(row, str) for row in mask):
        return None
    if len(mask) != request.rows or not request.cols or set("".join(mask)) - {INSIDE, OUTSIDE}:
        return None
    grid = grid_for(request.tiling, request.board(request.rows, request.cols), None)
    if list(map(len, mask)) != grid.row_lengths:
        return None
    return grid, _as_flags(["".join(mask)])[0]


def _sampled(
    request: Request, pixels: Callable[[int | None, int | None], Flags]
) -> tuple[Grid, Flags]:
    """The mask is laid over the picture in proportion, and read at each cell's centre."""
    rows, cols = (
        side and min(side * _SAMPLES_A_CELL, max(side, MAX_SIDE // _SAMPLES_A_CELL))
        for side in (request.rows, None if request.rows else request.cols)
    )
    picture = pixels(rows, cols)
    height, width = picture.shape
    board = request.board_for_picture(width, height, max(2, (max(height, width) + 1) // 2))
    grid = grid_for(request.tiling, board, None)
    extent, sides = np.array(grid.tiling.extent(board)), np.array([width, height])
    scale = sides.max() / extent if grid.tiling.hub(board) else sides / extent
    at = np.floor(((grid.centres - extent / 2) * scale + sides / 2).round(6)).astype(np.intp)
    x, y = np.clip(at, 0, sides - 1).T
    return grid, picture[y, x] & ((at >= 0) & (at < sides)).all(axis=1)


def _as_flags(rows: list[str]) -> Flags:
    symbols = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)
    flags: Flags = symbols == ord(INSIDE)
    return flags


def _in_one_piece(request: Request, grid: Grid, is_maze: Flags) -> Flags:
    """The largest piece. Cells that touch in a picture need not share a side on every tiling."""
    culprit, cells = "shape" if request.shape else "mask", int(is_maze.sum())
    with interpreted(grid.size <= _QUICK_IN_PYTHON):
        piece = pieces(*grid.graph, is_maze)
    is_kept: Flags = is_maze & (piece == np.bincount(piece).argmax())
    if is_kept.sum() < 2:
        raise InputError(f"The {culprit} has no two cells side by side at this size.", culprit)
    cut_off = np.flatnonzero(is_maze & ~is_kept)
    if len(cut_off) and not request.shape:
        apart, kept = (list(grid.place_of(int(cell))) for cell in (cut_off[0], is_kept.argmax()))
        if len(cut_off) > _MOST_CUT_OFF * cells:
            raise InputError(
                f"On this tiling the mask is in several pieces: {apart} is not connected to "
                f"{kept}. Join them more widely, "
                + with_options("or use {invert_mask} if the maze belongs in the other part."),
                "mask",
            )
        warn(
            f"Left out {counted(len(cut_off), 'cell')} of the mask that this tiling cuts off from "
            f"the rest, such as {apart}."
        )
    return is_kept
