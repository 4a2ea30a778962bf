"""Following a ring through every cell, which cannot fail, and cutting across it where that is safe.

A snake that lies along a ring never meets itself while it is no longer than the ring. A board with
two odd sides has no ring through every cell. There one corner shares a place in the ring with its
diagonal neighbour, and the snake goes through whichever holds the food. That is enough, since a
snake grows only on the move after a meal, and so is never as long as the board has cells.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from puzzlemill.core.kernel import kernel
from puzzlemill.core.surface import Cell, Neighbours
from puzzlemill.engines.snake.game import EATEN, HEAD, LENGTH, Game, can_enter, enter, free_in
from puzzlemill.engines.snake.model import Cells


class Ring(NamedTuple):
    cells: Cells
    """The cell at each place."""
    places: Cells
    """The place of each cell."""


@lru_cache(maxsize=8)
def serpentine(rows: int, cols: int) -> Ring:
    """A ring that runs along the first row and winds back, for an open board of 2×2 or more."""
    lower = range(1, rows)
    way: list[Cell] = [(0, col) for col in range(cols)]
    # An odd number of columns cannot all be run up and down, so the last ones are run across.
    upright = cols if cols % 2 == 0 else cols - 2 if rows % 2 else 1
    for row in lower:
        way += [(row, col) for col in range(upright, cols)[:: -1 if row % 2 else 1]]
    if rows % 2 and cols % 2:
        way.pop()
    for col in reversed(range(upright)):
        way += [(row, col) for row in lower[:: 1 if col % 2 else -1]]
    cells = np.array([row * cols + col for row, col in way], np.int16)
    places = np.empty(rows * cols, np.int16)
    places[cells] = np.arange(len(cells))
    if len(cells) < len(places):
        places[-1] = places[-cols - 2]
    return Ring(cells, places)


@kernel
def follow(neighbours: Neighbours, foods: Cells, game: Game, ring: Ring, cutting: bool) -> Cells:
    """Play on along the ring to the last food, or until a snake that lay across it is blocked."""
    cells, places = ring
    path = np.empty((len(foods) - game[EATEN]) * len(cells), np.int16)
    for made in range(len(path)):
        if game[EATEN] == len(foods):
            return path[:made]
        head, food = game[HEAD], foods[game[EATEN]]
        chosen, gain = _onward(cells, places, head, food), 1
        to_food = _ahead(places, len(cells), head, food)
        for direction in range(4 if cutting else 0):
            cell = neighbours[head, direction]
            if can_enter(game, cell):
                leap = _ahead(places, len(cells), head, cell)
                useful = gain < leap and (leap < to_food or cell == food)
                if useful and survives(foods, game, cells, places, cell):
                    chosen, gain = cell, leap
        if not can_enter(game, chosen):
            return path[:made]
        enter(game, foods, chosen)
        path[made] = chosen
    return path


@kernel
def survives(foods: Cells, game: Game, cells: Cells, places: Cells, cell: int) -> bool:
    """Whether a snake that enters `cell` and then keeps to the ring comes to lie along it.

    The foods are known, so this is exact, and no margin need be left for growth.
    """
    meals, move = 0, 1
    while move <= game[LENGTH] + meals + 1:
        if free_in(game, cell) + meals > move:
            return False
        if cell == foods[game[EATEN] + meals]:
            meals += 1
            if game[EATEN] + meals == len(foods):
                break
        cell = _onward(cells, places, cell, foods[game[EATEN] + meals])
        move += 1
    return True


@kernel
def _onward(cells: Cells, places: Cells, cell: int, food: int) -> int:
    place = places[cell] + 1
    if place == len(cells):
        place = 0
    return int(food if places[food] == place else cells[place])


@kernel
def _ahead(places: Cells, lap: int, cell: int, other: int) -> int:
    """How many places ahead of one cell another is, from 1 to a whole lap."""
    gap = int(places[other] - places[cell])
    return gap if gap > 0 else gap + lap
