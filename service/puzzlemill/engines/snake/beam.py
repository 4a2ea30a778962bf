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
    new_game,
    play,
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
_MEAL, _CROWDED_MEAL = 120, 600
"""What a food is expected to cost beyond its distance: always, and also on a full board."""
_IMPATIENCE = 16
"""How much more a meal is worth for each move without a new one. A meal may bring a long wait
into view, and without this the whole beam can circle a food for ever."""
_HOPELESS_LAPS = 4
"""The search ends when no game has eaten a new food for this many moves for each cell."""

_REWINDS = (12, 25, 50)
_WIDEST = 64
_SLOW_CELLS = 500
_KEY_BITS = 16


class _Board(NamedTuple):
    neighbours: Neighbours
    distances: Distances
    foods: Cells
    beyond: Numbers
    """The cost of all that follows each food."""
    seen: Numbers
    """For floods. A cell is seen if it bears the mark at `seen[EDGE]`."""
    queue: Numbers


class _Games(NamedTuple):
    """Two generations, which take turns as parents and children."""

    rows: Game
    perimeters: Numbers
    pasts: Numbers
    """The latest step of each game's history."""


class Beam:
    """Searches on one board, which share a budget of games kept."""

    def __init__(self, course: Course, budget: int) -> None:
        self._course, self._neighbours = course, course.neighbours
        self._distances = _distances(course.neighbours)
        self._budget = budget

    def route(self, width: int | None) -> tuple[Cells, int]:
        """Search the whole course. A dead end is usually of recent making, so go back from one."""
        start, foods = new_game(self._course), self._course.foods
        width = width or self._affordable_width(start, foods)
        path, eaten = self.search(start, foods, width)
        for meals_undone in _REWINDS:
            if meals_undone < eaten < len(foods):
                game = start.copy()
                made = play(game, foods, path, eaten - meals_undone)
                rest, reached = self.search(game, foods, 2 * width)
                if reached > eaten:
                    path, eaten = np.concatenate([path[:made], rest]), reached
        return path, eaten

    def _affordable_width(self, game: Game, foods: Cells) -> int:
        """A width at which the budget should last to the end, less where each game is slow."""
        size, lengths = len(self._neighbours), game[LENGTH] + np.arange(len(foods))
        waits = int((lengths**2).sum()) // (2 * size)
        moves = int(self._distances[foods[:-1], foods[1:]].sum()) + waits + size
        return max(1, min(_WIDEST, self._budget // (moves * (2 + size // _SLOW_CELLS))))

    def search(self, game: Game, foods: Cells, width: int) -> tuple[Cells, int]:
        """The way on from a game to the most foods that were reached, and how many that is."""
        lengths = game[LENGTH] - game[EATEN] + np.arange(1, len(foods))
        legs = _MOVE * self._distances[foods[:-1], foods[1:]].astype(np.int64)
        legs += _MEAL + _CROWDED_MEAL * lengths // len(self._neighbours)
        beyond = np.append(np.cumsum(legs[::-1])[::-1], 0)
        seen, queue = np.zeros((2, len(self._neighbours) + 1), np.int64)
        board = _Board(self._neighbours, self._distances, foods, beyond, seen, queue)
        room = 2 * 4 * width
        games = _Games(np.tile(game, (room, 1)), np.zeros(room, np.int64), np.full(room, -1))
        path, eaten, kept = _search(board, games, width, self._budget)
        self._budget -= kept
        return path, int(eaten)


@kernel
def _search(board: _Board, games: _Games, width: int, budget: int) -> tuple[Cells, int, int]:
    """The path from the first game to the most foods, how many that is, and the games kept."""
    beam, keys = np.zeros(width, np.int64), np.empty(4 * width, np.int64)
    claimed = np.zeros(4 * len(board.neighbours), np.int64)
    # The history: the cell that each kept game entered, and the step before that one.
    entered, earlier = np.empty(budget, np.int16), np.empty(budget, np.int32)
    eaten, best_cell, best_past, best_move = games.rows[0, EATEN], EDGE, -1, 0
    move, count, kept = 0, 1, 0
    while count and move - best_move < _HOPELESS_LAPS * len(board.neighbours):
        move += 1
        first, hunger = (move & 1) * len(keys), _IMPATIENCE * (move - best_move)
        children = _breed(board, games, beam[:count], first)
        for child in range(first, first + children):
            if games.rows[child, EATEN] > eaten:
                eaten, best_cell = games.rows[child, EATEN], games.rows[child, HEAD]
                best_past, best_move = games.pasts[child], move
        if eaten == len(board.foods) or kept + width > budget:
            break
        for child in range(first, first + children):
            score = _score(board, games.rows[child]) + _SIDE * games.perimeters[child]
            keys[child - first] = (
                score - hunger * int(games.rows[child, EATEN])
            ) << _KEY_BITS | child
        count = _select(board, games.rows, keys[:children], claimed, beam)
        for child in beam[:count]:
            entered[kept], earlier[kept] = games.rows[child, HEAD], games.pasts[child]
            games.pasts[child], kept = kept, kept + 1
    path = np.full(best_move, best_cell, np.int16)
    for move in range(best_move - 2, -1, -1):
        path[move], best_past = entered[best_past], earlier[best_past]
    return path, eaten, kept


@borrowing_kernel
def _breed(board: _Board, games: _Games, parents: Numbers, first: int) -> int:
    """Make every legal move of each parent, in the rows from `first`. Returns how many."""
    neighbours, child = board.neighbours, first
    for parent in parents:
        old = games.rows[parent]
        tail = _last_to_stay(old)
        for direction in range(4):
            cell = neighbours[old[HEAD], direction]
            if can_enter(old, cell):
                game = games.rows[child]
                for field in range(len(game)):
                    game[field] = old[field]
                enter(game, board.foods, cell)
                perimeter = games.perimeters[parent] + _exposure(neighbours, old, cell)
                if game[EATEN] == old[EATEN]:
                    perimeter -= _exposure(neighbours, game, cell if tail == EDGE else tail)
                games.perimeters[child], games.pasts[child] = perimeter, games.pasts[parent]
                child += 1
    return child - first


@borrowing_kernel
def _select(board: _Board, rows: Game, keys: Numbers, claimed: Numbers, beam: Numbers) -> int:
    """Fill the beam with the best games, and with ones that are shut in only if all are.

    `claimed` holds the last move on which a game was kept, by head cell and food modulo 4.
    """
    _sort(keys)
    count = 0
    for choosy in (True, False):
        for key in keys:
            row = key & (1 << _KEY_BITS) - 1
            game = rows[row]
            kind = game[HEAD] << 2 | game[EATEN] & 3
            is_new = count < len(beam) and claimed[kind] != game[MOVES_MADE]
            if is_new and (not choosy or _has_a_future(board, game)):
                claimed[kind], beam[count] = game[MOVES_MADE], row
                count += 1
        if count:
            break
    return count


@borrowing_kernel
def _score(board: _Board, game: Game) -> int:
    """The time to the next food, the waits for later ones that the body covers, and the rest."""
    foods, eaten = board.foods, game[EATEN]
    delay = clock = _MOVE * _time_to(board, game, foods[eaten])
    weight = 16
    for later in range(eaten + 1, min(len(foods), eaten + _FOODS_AHEAD)):
        clock += _PACE * int(board.distances[foods[later - 1], foods[later]])
        wait = max(0, _MOVE * int(free_in(game, foods[later]) + later - eaten) - clock)
        delay, clock, weight = delay + wait * weight // 16, clock + wait, weight * _FADING // 16
    return delay + int(board.beyond[eaten])


@borrowing_kernel
def _time_to(board: _Board, game: Game, food: int) -> int:
    """Flood from the food until it meets the head, or a segment that is worth waiting for."""
    neighbours, distances, _, _, seen, queue = board
    head = game[HEAD]
    if free_in(game, food) > distances[head, food]:
        return free_in(game, food)
    if _is_clear(board, game, food):
        return int(distances[head, food])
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
def _is_clear(board: _Board, game: Game, cell: int) -> bool:
    """Whether one try finds a direct way from the head to a cell. Most do, and save a flood."""
    head = game[HEAD]
    for left in range(board.distances[head, cell] - 1, 0, -1):
        for direction in range(4):
            nearer = board.neighbours[cell, direction]
            if free_in(game, nearer) <= left and board.distances[head, nearer] == left:
                cell = nearer
                break
        else:
            return False
    return True


@borrowing_kernel
def _has_a_future(board: _Board, game: Game) -> bool:
    """Whether the head can reach its tail, the last food, or plenty of room."""
    neighbours, _, foods, _, seen, queue = board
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


@borrowing_kernel
def _sort(keys: Numbers) -> None:
    """By insertion, in place: children come nearly in order, since their parents did."""
    for end in range(1, len(keys)):
        key, place = keys[end], end
        while place and keys[place - 1] > key:
            keys[place] = keys[place - 1]
            place -= 1
        keys[place] = key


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
