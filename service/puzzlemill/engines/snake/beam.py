"""Beam search over a list of foods: many games advance together, and the most promising go on.

A game is scored by when it could reach its food, given when each cell of its body comes free, and
by how long the foods after that would keep it waiting, so the best keep off food that is soon due.
A charge on the body's perimeter keeps the free cells together, and a game whose head is shut in is
dropped. No two games share a head cell and a food, or the beam would fill with copies of one plan.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel, kernel
from puzzlemill.core.surface import EDGE, Neighbours
from puzzlemill.engines.snake.game import (
    EATEN,
    HEAD,
    LENGTH,
    MOVES_MADE,
    Game,
    can_enter,
    enter,
    free_in,
)
from puzzlemill.engines.snake.model import Cells, Course

Distances: TypeAlias = NDArray[np.int16]
"""The moves from any cell to any other, with no snake in the way."""
Numbers: TypeAlias = NDArray[np.int64]

# Scores are in sixteenths of a move, and lower is better.
_MOVE = 16
_PACE = 24
"""What a move towards a later food is expected to cost, with its share of detours."""
_SIDE = 4
"""The charge for each side of a cell on the perimeter."""
_FOODS_AHEAD = 8
_FADING = 12
"""A wait for each later food counts this many sixteenths of a wait for the one before."""
_MEAL, _CROWDED_MEAL = 80, 600
"""What a food is expected to cost beyond its distance: always, and also on a full board."""
_IMPATIENCE = 16
"""How much more a meal is worth for each move without a new one. A meal may bring a long wait
into view, and without this the whole beam can circle a food for ever."""
_HOPELESS_LAPS = 4
"""The search ends when no game has eaten a new food for this many moves for each cell."""

_WIDEST = 64
_KEY_BITS = 16


class _Flood(NamedTuple):
    """Room for a breadth-first search. A cell is seen if it bears the mark at `seen[EDGE]`."""

    seen: Numbers
    queue: Numbers


class Beam:
    """Searches on one board, which share a budget of games kept."""

    def __init__(self, course: Course, budget: int) -> None:
        self._neighbours = course.neighbours
        self._distances = _distances(course.neighbours)
        self._budget = budget

    def affordable_width(self, game: Game, foods: Cells) -> int:
        """A width at which the budget should last to the end of the foods."""
        lengths = game[LENGTH] + np.arange(len(foods))
        waits = int((lengths**2).sum()) // (2 * len(self._neighbours))
        moves = int(self._distances[foods[:-1], foods[1:]].sum()) + waits + len(self._neighbours)
        return max(1, min(_WIDEST, self._budget // (2 * moves)))

    def search(self, game: Game, foods: Cells, width: int) -> tuple[Cells, int]:
        """The way on from a game to the most foods that were reached, and how many that is."""
        lengths = game[LENGTH] - game[EATEN] + np.arange(1, len(foods))
        legs = _MOVE * self._distances[foods[:-1], foods[1:]].astype(np.int64)
        legs += _MEAL + _CROWDED_MEAL * lengths // len(self._neighbours)
        beyond = np.append(np.cumsum(legs[::-1])[::-1], 0)
        path, eaten, kept = _search(
            self._neighbours, self._distances, foods, beyond, game, width, self._budget
        )
        self._budget -= kept
        return path, int(eaten)


@kernel
def _search(
    neighbours: Neighbours,
    distances: Distances,
    foods: Cells,
    beyond: Numbers,
    start: Game,
    width: int,
    budget: int,
) -> tuple[Cells, int, int]:
    """`beyond` is the cost of all that follows each food. Also returns the games kept."""
    size, room = len(neighbours), 4 * width
    flood = _Flood(np.zeros(size + 1, np.int64), np.empty(size, np.int64))
    # Two generations of games, each with its perimeter and the step of history that it follows.
    games = np.empty((2 * room, len(start)), np.int32)
    perimeters, pasts = np.zeros(2 * room, np.int64), np.full(2 * room, -1, np.int64)
    beam, keys = np.zeros(width, np.int64), np.empty(room, np.int64)
    # The last move on which a game was kept, by its head cell and the low bits of its food.
    claimed = np.zeros((size, 4), np.int64)
    entered, earlier = np.empty(budget, np.int16), np.empty(budget, np.int32)
    for field in range(len(start)):
        games[0, field] = start[field]
    eaten, best_cell, best_past, best_move = start[EATEN], EDGE, -1, 0
    move, count, kept = 0, 1, 0
    while count and move - best_move < _HOPELESS_LAPS * size:
        move += 1
        children, hunger = 0, _IMPATIENCE * (move - best_move)
        for parent in beam[:count]:
            old = games[parent]
            tail = _last_to_stay(old)
            for direction in range(4):
                cell = neighbours[old[HEAD], direction]
                if not can_enter(old, cell):
                    continue
                child = (move & 1) * room + children
                game = games[child]
                for field in range(len(game)):
                    game[field] = old[field]
                enter(game, foods, cell)
                if game[EATEN] > eaten:
                    eaten, best_cell, best_past, best_move = game[EATEN], cell, pasts[parent], move
                if game[EATEN] == len(foods):
                    continue
                perimeter = perimeters[parent] + _exposure(neighbours, old, cell)
                if game[EATEN] == old[EATEN]:
                    perimeter -= _exposure(neighbours, game, cell if tail == EDGE else tail)
                perimeters[child], pasts[child] = perimeter, pasts[parent]
                score = _delay(neighbours, distances, foods, game, flood) + beyond[game[EATEN]]
                score += _SIDE * perimeter - hunger * int(game[EATEN])
                keys[children] = score << _KEY_BITS | child
                children += 1
        if eaten == len(foods) or kept + width > budget:
            break
        count = 0
        # Games that are shut in are kept only when there are no others.
        for choosy in (True, False):
            if count:
                break
            for key in _sorted(keys[:children]):
                child = key & (1 << _KEY_BITS) - 1
                game = games[child]
                head, meals = game[HEAD], game[EATEN] & 3
                if count == width or claimed[head, meals] == move:
                    continue
                if choosy and not _has_a_future(neighbours, foods, game, flood):
                    continue
                claimed[head, meals], beam[count] = move, child
                entered[kept], earlier[kept], pasts[child] = head, pasts[child], kept
                count, kept = count + 1, kept + 1
    path = np.full(best_move, best_cell, np.int16)
    for move in range(best_move - 2, -1, -1):
        path[move], best_past = entered[best_past], earlier[best_past]
    return path, eaten, kept


@borrowing_kernel
def _delay(
    neighbours: Neighbours, distances: Distances, foods: Cells, game: Game, flood: _Flood
) -> int:
    """The time to the next food, and the waits for those after it that the body covers."""
    eaten = game[EATEN]
    delay = clock = _MOVE * _time_to(neighbours, distances, foods[eaten], game, flood)
    weight = 16
    for later in range(eaten + 1, min(len(foods), eaten + _FOODS_AHEAD)):
        clock += _PACE * int(distances[foods[later - 1], foods[later]])
        wait = max(0, _MOVE * int(free_in(game, foods[later]) + later - eaten) - clock)
        delay, clock, weight = delay + wait * weight // 16, clock + wait, weight * _FADING // 16
    return delay


@borrowing_kernel
def _time_to(
    neighbours: Neighbours, distances: Distances, food: int, game: Game, flood: _Flood
) -> int:
    """Flood from the food until it meets the head, or a segment that is worth waiting for."""
    head = game[HEAD]
    if free_in(game, food) > distances[head, food]:
        return free_in(game, food)
    seen, queue = flood
    mark = seen[EDGE] = seen[food] = seen[EDGE] + 1
    queue[0], taken, added, steps, best = food, 0, 1, 1, 2 * len(neighbours)
    while taken < added and steps < best:
        for place in range(taken, added):
            taken += 1
            for direction in range(4):
                cell = neighbours[queue[place], direction]
                if cell == head:
                    return steps
                if seen[cell] != mark:
                    seen[cell] = mark
                    if free_in(game, cell) > distances[head, cell]:
                        best = min(best, free_in(game, cell) + steps)
                    else:
                        queue[added] = cell
                        added += 1
        steps += 1
    return best


@borrowing_kernel
def _has_a_future(neighbours: Neighbours, foods: Cells, game: Game, flood: _Flood) -> bool:
    """Whether the head can reach its tail, the last food, or plenty of room."""
    seen, queue = flood
    mark = seen[EDGE] = seen[game[HEAD]] = seen[EDGE] + 1
    last_food = foods[-1] if game[EATEN] == len(foods) - 1 else EDGE
    queue[0], taken, added, steps = game[HEAD], 0, 1, 1
    while taken < added:
        for place in range(taken, added):
            taken += 1
            for direction in range(4):
                cell = neighbours[queue[place], direction]
                if seen[cell] != mark and free_in(game, cell) <= steps:
                    if free_in(game, cell) > 0 or cell == last_food or added > 2 * game[LENGTH]:
                        return True
                    seen[cell], queue[added] = mark, cell
                    added += 1
        steps += 1
    return False


@borrowing_kernel
def _last_to_stay(game: Game) -> int:
    """The hindmost cell that will still be covered after the next move, or `EDGE`."""
    entered = game[MOVES_MADE] + 2 - game[LENGTH]
    found = EDGE
    for cell in range(len(game) + HEAD):
        found = max(found, cell if game[cell] == entered else EDGE)
    return found


@borrowing_kernel
def _exposure(neighbours: Neighbours, game: Game, cell: int) -> int:
    """By how many sides covering a cell lengthens the perimeter of all that cannot be entered."""
    sides = 0
    for direction in range(4):
        sides += 1 if free_in(game, neighbours[cell, direction]) <= 1 else -1
    return sides


@kernel
def _sorted(keys: Numbers) -> Numbers:
    """By insertion, in place: children come nearly in order, since their parents did."""
    for end in range(1, len(keys)):
        key, place = keys[end], end
        while place and keys[place - 1] > key:
            keys[place] = keys[place - 1]
            place -= 1
        keys[place] = key
    return keys


@kernel
def _distances(neighbours: Neighbours) -> Distances:
    size = len(neighbours)
    distances = np.full((size, size), size, np.int16)
    queue = np.empty(size, np.int64)
    for source in range(size):
        queue[0], distances[source, source], taken, added = source, 0, 0, 1
        while taken < added:
            for direction in range(4):
                cell = neighbours[queue[taken], direction]
                if cell != EDGE and distances[source, cell] == size:
                    distances[source, cell] = distances[source, queue[taken]] + 1
                    queue[added] = cell
                    added += 1
            taken += 1
    return distances
