"""The strategies `cycle` and `shortcut`: follow a Hamiltonian cycle, with safe shortcuts or none.

A snake that lies along a cycle never runs into itself while it is no longer than the cycle. So a
shortcut is safe if the snake, following the cycle from there, survives until its whole body lies
along the cycle again.
"""

from collections.abc import Iterator

import numpy as np

from puzzlemill.core.kernel import borrowing_kernel, kernel
from puzzlemill.core.surface import EDGE, Neighbours, Surface
from puzzlemill.engines.snake.game import (
    EATEN,
    HEAD,
    LENGTH,
    Game,
    body_of,
    can_enter,
    enter,
    free_in,
    new_game,
    play,
)
from puzzlemill.engines.snake.hamiltonian import Cycle, cycle_containing, serpentines
from puzzlemill.engines.snake.model import Cells, PuzzleArrays

_RESCUE_MEALS = 60


def route(surface: Surface, puzzle: PuzzleArrays, shortcuts: bool) -> Cells:
    """The path along the first cycle that eats every food, or else along the one that eats most."""
    best, most = puzzle.body[:0], 0
    for cycle in _cycles(surface, puzzle):
        game = new_game(puzzle)
        path = _follow(puzzle.neighbours, puzzle.foods, game, cycle, shortcuts)
        if game[EATEN] > most:
            best, most = path, game[EATEN]
        if most == len(puzzle.foods):
            break
    return best


def rescue(puzzle: PuzzleArrays, path: Cells) -> Cells:
    """Complete a path that does not eat every food, if possible.

    It is cut at the latest meal at which a cycle contains the body, and follows that cycle on.
    """
    whole = new_game(puzzle)
    play(whole, puzzle.foods, path, len(puzzle.foods))
    for meals in range(whole[EATEN], 0, -1)[:_RESCUE_MEALS]:
        game = new_game(puzzle)
        made = play(game, puzzle.foods, path, meals)
        if cycle := cycle_containing(puzzle.neighbours, body_of(game)):
            rest = _follow(puzzle.neighbours, puzzle.foods, game, cycle, True)
            if game[EATEN] == len(puzzle.foods):
                return np.concatenate([path[:made], rest])
    return path


def _cycles(surface: Surface, puzzle: PuzzleArrays) -> Iterator[Cycle]:
    if min(surface.rows, surface.cols) > 1 and (puzzle.neighbours == surface.neighbours).all():
        yield from serpentines(surface.rows, surface.cols)
    body = puzzle.body.tolist()
    if len(body) == 1:  # A lone head has no heading, so give it a neck.
        body += [cell for cell in puzzle.neighbours[body[0]].tolist() if cell != EDGE][:1]
    if cycle := cycle_containing(puzzle.neighbours, body):
        yield cycle


@kernel
def _follow(
    neighbours: Neighbours, foods: Cells, game: Game, cycle: Cycle, shortcuts: bool
) -> Cells:
    """Follow the cycle to the last food, or until a body that lies across it blocks the head."""
    cells, places = cycle
    path = np.empty((len(foods) - game[EATEN]) * len(cells), np.int16)
    for made in range(len(path)):
        if game[EATEN] == len(foods):
            return path[:made]
        head, food = game[HEAD], foods[game[EATEN]]
        chosen, gain = _next_cell(cells, places, head, food), 1
        to_food = _places_ahead(places, len(cells), head, food)
        for direction in range(4 if shortcuts else 0):
            cell = neighbours[head, direction]
            if can_enter(game, cell):
                leap = _places_ahead(places, len(cells), head, cell)
                useful = gain < leap and (leap < to_food or cell == food)
                if useful and _survives(foods, game, cells, places, cell):
                    chosen, gain = cell, leap
        if not can_enter(game, chosen):
            return path[:made]
        enter(game, foods, chosen)
        path[made] = chosen
    return path


@borrowing_kernel
def _survives(foods: Cells, game: Game, cells: Cells, places: Cells, cell: int) -> bool:
    """Whether a snake that enters `cell`, then follows the cycle, lives until it lies along it.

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
        cell = _next_cell(cells, places, cell, foods[game[EATEN] + meals])
        move += 1
    return True


@borrowing_kernel
def _next_cell(cells: Cells, places: Cells, cell: int, food: int) -> int:
    """The next cell of the cycle. Where two cells share that place, the one with the food."""
    place = places[cell] + 1
    if place == len(cells):
        place = 0
    return int(food if places[food] == place else cells[place])


@borrowing_kernel
def _places_ahead(places: Cells, lap: int, cell: int, other: int) -> int:
    """How many places ahead of one cell another is, from 1 to a whole lap."""
    gap = int(places[other] - places[cell])
    return gap if gap > 0 else gap + lap
