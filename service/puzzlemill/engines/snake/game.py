"""A game in progress, as the strategies for long snakes represent it.

No body is moved. Each cell remembers the move on which the head last entered it, and is free again
once as many moves have passed as the snake is long. So a move is one store, and how long a cell
will stay covered is one subtraction.

A game is one array, so that it is quick to copy: a number for each cell, then the fields below.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel, kernel
from puzzlemill.core.surface import EDGE, Neighbours
from puzzlemill.engines.snake.model import Cells, PuzzleArrays

Game: TypeAlias = NDArray[np.int32]

HEAD, MOVES_MADE, EATEN, LENGTH = range(EDGE - 4, EDGE)
"""`LENGTH` counts a meal at once, which is what holds the tail still on the move after it."""

NEVER = -(2**29)
# `game[EDGE]` holds this, so an edge or a wall is just a cell that never comes free.
FOR_EVER = 2**29


def new_game(puzzle: PuzzleArrays) -> Game:
    game = np.full(len(puzzle.neighbours) - HEAD, NEVER, np.int32)
    game[puzzle.body] = -np.arange(len(puzzle.body))
    game[HEAD:] = puzzle.body[0], 0, 0, len(puzzle.body), FOR_EVER
    return game


def body_of(game: Game) -> list[int]:
    """The cells that are covered now, head first, just after a meal or at the start."""
    length = game[LENGTH] - (game[EATEN] > 0)
    return list(np.argsort(-game[:HEAD])[:length].tolist())


@borrowing_kernel
def free_in(game: Game, cell: int) -> int:
    """On which move from now a cell may first be entered, if nothing more is eaten."""
    return int(game[cell] + game[LENGTH] - game[MOVES_MADE])


@borrowing_kernel
def can_enter(game: Game, cell: int) -> bool:
    """Whether a cell beside the head is free, and is not the one that the head has just left."""
    return bool((free_in(game, cell) <= 1) & (game[cell] != game[MOVES_MADE] - 1))


@borrowing_kernel
def enter(game: Game, foods: Cells, cell: int) -> None:
    if game[LENGTH] == 1:  # A lone head leaves no neck behind, so it may turn straight back.
        game[game[HEAD]] = NEVER
    game[MOVES_MADE] += 1
    game[cell], game[HEAD] = game[MOVES_MADE], cell
    if cell == foods[game[EATEN]]:
        game[EATEN] += 1
        game[LENGTH] += 1


@borrowing_kernel
def play(game: Game, foods: Cells, path: Cells, meals: int) -> int:
    """Follow a legal path until `meals` foods are eaten in all. Returns the moves that it made."""
    for made in range(len(path)):
        if game[EATEN] == meals:
            return made
        enter(game, foods, path[made])
    return len(path)


@kernel
def directions_along(neighbours: Neighbours, head: int, path: Cells) -> NDArray[np.uint8]:
    directions = np.zeros(len(path), np.uint8)
    for move in range(len(path)):
        while neighbours[head, directions[move]] != path[move]:
            directions[move] += 1
        head = path[move]
    return directions
