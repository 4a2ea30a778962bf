"""A grid on one of the five surfaces, and routes over it. A cell is its index in reading order."""

from __future__ import annotations

import re
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from puzzlemill.core.standalone.reading import (
    Input,
    Output,
    WrongAnswerError,
    numbers_in,
    require,
    require_range,
)

SURFACES = ("plane", "cylinder", "mobius", "torus", "klein")

# A direction is a move's place here, and `direction ^ 2` is the opposite one.
MOVES = "RDLU"

NOWHERE = -1

# `exits[direction][cell]` is the cell that a move leads to, or NOWHERE.
Exits = Sequence[Sequence[int]]


class Board(NamedTuple):
    surface: str
    rows: int
    cols: int

    @property
    def size(self) -> int:
        return self.rows * self.cols


def read_board(source: Input, most_side: int, most_cells: int) -> Board:
    surface, _, sides = source.line().partition(" ")
    require(surface in SURFACES, "A case must begin with the name of a surface.")
    rows, cols = numbers_in(sides, 2)
    require_range("The number of rows", rows, 3 if surface in ("torus", "klein") else 1, most_side)
    require_range("The number of columns", cols, 1 if surface == "plane" else 3, most_side)
    require_range("The number of cells", rows * cols, 2, most_cells)
    return Board(surface, rows, cols)


def read_grid(source: Input, board: Board, symbols: str) -> str:
    """A character for each cell."""
    rows = [source.line() for _ in range(board.rows)]
    require(all(len(row) == board.cols for row in rows), "Each row must be as wide as the board.")
    grid = "".join(rows)
    require(set(grid) <= set(symbols), f"The grid may hold only the characters {symbols}")
    return grid


def read_cells(source: Input, board: Board, count: int) -> list[int]:
    """A line with the row and column of each."""
    numbers = source.numbers(2 * count)
    rows, cols = numbers[::2], numbers[1::2]
    require(max(rows) < board.rows and max(cols) < board.cols, "A cell is off the board.")
    return [row * board.cols + col for row, col in zip(rows, cols)]


def open_exits(board: Board) -> Exits:
    """The exits of a board with nothing on it."""
    surface, rows, cols = board
    right, down, left, up = (
        array("i", range(stride, board.size + stride)) for stride in (1, cols, -1, -cols)
    )
    for row in range(rows):
        beyond = rows - 1 - row if surface in ("mobius", "klein") else row
        right[row * cols + cols - 1] = NOWHERE if surface == "plane" else beyond * cols
        left[row * cols] = NOWHERE if surface == "plane" else beyond * cols + cols - 1
    for top in range(cols):
        bottom = board.size - cols + top
        down[bottom], up[top] = (top, bottom) if surface in ("torus", "klein") else (NOWHERE,) * 2
    return right, down, left, up


def exits_avoiding(board: Board, grid: Sequence[str], obstacle: str) -> Exits:
    return [
        array("i", [NOWHERE if grid[cell] == obstacle else cell for cell in leads_to])
        for leads_to in open_exits(board)
    ]


def read_route(output: Output) -> bytes:
    """The direction of each move."""
    route = output.token()
    if not re.fullmatch(f"[{MOVES}]+", route):
        raise WrongAnswerError("A route is one word of the letters R, D, L and U.")
    return route.encode().translate(bytes.maketrans(MOVES.encode(), bytes(range(4))))


def stop_one_move_short(route: str) -> str:
    return route[:-1]
