"""Following a ring, which cannot fail, and cutting across it where that is safe.

A snake that lies along a ring never meets itself while it is no longer than the ring. So any move
is safe from which the snake, keeping to the ring, comes to lie along it unharmed.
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
from puzzlemill.engines.snake.model import Cells, Course
from puzzlemill.engines.snake.rings import Ring, serpentines, threaded

_RESCUE_MEALS = 60


def route(surface: Surface, course: Course, cutting: bool) -> Cells:
    """The path on the first ring that leads to the last food, or else on the one that eats most."""
    best, most = course.body[:0], 0
    for ring in _rings(surface, course):
        game = new_game(course)
        path = _follow(course.neighbours, course.foods, game, ring, cutting)
        if game[EATEN] > most:
            best, most = path, game[EATEN]
        if most == len(course.foods):
            break
    return best


def rescue(course: Course, path: Cells) -> Cells:
    """A path that falls short, finished on a ring from the latest meal at which one is found."""
    whole = new_game(course)
    play(whole, course.foods, path, len(course.foods))
    for meals in range(whole[EATEN], 0, -1)[:_RESCUE_MEALS]:
        game = new_game(course)
        made = play(game, course.foods, path, meals)
        if ring := threaded(course.neighbours, body_of(game)):
            rest = _follow(course.neighbours, course.foods, game, ring, True)
            if game[EATEN] == len(course.foods):
                return np.concatenate([path[:made], rest])
    return path


def _rings(surface: Surface, course: Course) -> Iterator[Ring]:
    if min(surface.rows, surface.cols) > 1 and (course.neighbours == surface.neighbours).all():
        yield from serpentines(surface.rows, surface.cols)
    body = course.body.tolist()
    if len(body) == 1:  # A lone head has no heading, so lend it a neck.
        body += [cell for cell in course.neighbours[body[0]].tolist() if cell != EDGE][:1]
    if ring := threaded(course.neighbours, body):
        yield ring


@kernel
def _follow(neighbours: Neighbours, foods: Cells, game: Game, ring: Ring, cutting: bool) -> Cells:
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
                if useful and _survives(foods, game, cells, places, cell):
                    chosen, gain = cell, leap
        if not can_enter(game, chosen):
            return path[:made]
        enter(game, foods, chosen)
        path[made] = chosen
    return path


@borrowing_kernel
def _survives(foods: Cells, game: Game, cells: Cells, places: Cells, cell: int) -> bool:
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


@borrowing_kernel
def _onward(cells: Cells, places: Cells, cell: int, food: int) -> int:
    place = places[cell] + 1
    if place == len(cells):
        place = 0
    return int(food if places[food] == place else cells[place])


@borrowing_kernel
def _ahead(places: Cells, lap: int, cell: int, other: int) -> int:
    """How many places ahead of one cell another is, from 1 to a whole lap."""
    gap = int(places[other] - places[cell])
    return gap if gap > 0 else gap + lap
