"""Beam search: many games advance one move at a time, and only the best-scored are kept.

A game's score estimates when it can reach its next food, allowing for when each cell of its body
comes free. It adds the waits for later foods that the body covers, so the best games keep off food
that is soon due. A penalty on the body's perimeter keeps the free cells together, and a game whose
head is trapped is dropped. No two games in the beam have the same head cell and the same next food,
or the beam would fill with variants of one plan.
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
from puzzlemill.engines.snake.model import Cells, PuzzleArrays

Distances: TypeAlias = NDArray[np.int16]
"""The moves from any cell to any other, with no snake in the way."""
Numbers: TypeAlias = NDArray[np.int64]

# Scores are in sixteenths of a move, and lower is better.
_MOVE_COST = 16
_LATER_MOVE_COST = 24
"""What a move towards a later food is expected to cost, with its share of detours."""
_PERIMETER_COST = 4
"""The penalty for each side of a cell on the perimeter."""
_FOODS_AHEAD = 8
_WAIT_DISCOUNT = 12
"""A wait for each later food counts this many sixteenths of a wait for the one before."""
_MEAL_COST, _CROWDED_MEAL_COST = 120, 600
"""What a food is expected to cost beyond its distance: always, and in addition on a full board."""
_MEAL_REWARD_GROWTH = 16
"""How much the reward for a meal grows with each move since the last new one. Eating may bring a
long wait into the score, and without this reward the whole beam can circle a food for ever."""
_STALL_MOVES_PER_CELL = 4
"""The search gives up after this many moves per cell in which no game has eaten a new food."""

_REWINDS = (12, 25, 50)
"""How many meals are undone at each retry after a dead end."""
_MAX_DEFAULT_WIDTH = 64
_SLOW_CELLS = 500
_ROW_BITS = 16


class _Board(NamedTuple):
    neighbours: Neighbours
    distances: Distances
    foods: Cells
    beyond: Numbers
    """For each food, the estimated cost of eating all the later ones."""
    seen: Numbers
    """For breadth-first searches. A cell is visited if it holds the same mark as `seen[EDGE]`."""
    queue: Numbers


class _Games(NamedTuple):
    """Two layers of games, one game in each row. The layers alternate as parents and children."""

    rows: Game
    perimeters: Numbers
    last_steps: Numbers
    """For each game, the index of its latest step in the history that `_search` keeps."""


class Beam:
    """Beam searches on one board. `budget` limits the games that they keep, all moves together."""

    def __init__(self, puzzle: PuzzleArrays, budget: int) -> None:
        self._puzzle, self._neighbours = puzzle, puzzle.neighbours
        self._distances = _distances(puzzle.neighbours)
        self._budget = budget

    def route(self, width: int | None) -> tuple[Cells, int]:
        """The path that eats the most foods, and how many it eats.

        A dead end usually has a recent cause, so the search is retried from some meals earlier,
        with twice the width.
        """
        start, foods = new_game(self._puzzle), self._puzzle.foods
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
        """A width at which the budget should last to the last food, less on large, slow boards."""
        size, lengths = len(self._neighbours), game[LENGTH] + np.arange(len(foods))
        waits = int((lengths**2).sum()) // (2 * size)
        moves = int(self._distances[foods[:-1], foods[1:]].sum()) + waits + size
        return max(1, min(_MAX_DEFAULT_WIDTH, self._budget // (moves * (2 + size // _SLOW_CELLS))))

    def search(self, game: Game, foods: Cells, width: int) -> tuple[Cells, int]:
        """The path onwards from `game` that eats the most foods, and the total then eaten."""
        lengths = game[LENGTH] - game[EATEN] + np.arange(1, len(foods))
        legs = _MOVE_COST * self._distances[foods[:-1], foods[1:]].astype(np.int64)
        legs += _MEAL_COST + _CROWDED_MEAL_COST * lengths // len(self._neighbours)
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
    """Search from the game in row 0. Returns the best path, its foods, and the budget spent."""
    beam, ranks = np.zeros(width, np.int64), np.empty(4 * width, np.int64)
    claimed = np.zeros(4 * len(board.neighbours), np.int64)
    # The history: the cell that each kept game entered, and the step before that one.
    entered, earlier = np.empty(budget, np.int16), np.empty(budget, np.int32)
    eaten, best_cell, best_step, best_move = games.rows[0, EATEN], EDGE, -1, 0
    move, count, kept = 0, 1, 0
    while count and move - best_move < _STALL_MOVES_PER_CELL * len(board.neighbours):
        move += 1
        first, meal_reward = (move & 1) * len(ranks), _MEAL_REWARD_GROWTH * (move - best_move)
        children = _expand(board, games, beam[:count], first)
        for child in range(first, first + children):
            if games.rows[child, EATEN] > eaten:
                eaten, best_cell = games.rows[child, EATEN], games.rows[child, HEAD]
                best_step, best_move = games.last_steps[child], move
        if eaten == len(board.foods) or kept + width > budget:
            break
        for child in range(first, first + children):
            score = _score(board, games.rows[child]) + _PERIMETER_COST * games.perimeters[child]
            score -= meal_reward * int(games.rows[child, EATEN])
            ranks[child - first] = score << _ROW_BITS | child
        count = _select(board, games.rows, ranks[:children], claimed, beam)
        for child in beam[:count]:
            entered[kept], earlier[kept] = games.rows[child, HEAD], games.last_steps[child]
            games.last_steps[child], kept = kept, kept + 1
    path = np.full(best_move, best_cell, np.int16)
    for move in range(best_move - 2, -1, -1):
        path[move], best_step = entered[best_step], earlier[best_step]
    return path, eaten, kept


@borrowing_kernel
def _expand(board: _Board, games: _Games, parents: Numbers, first: int) -> int:
    """Make every legal move of each parent, in the rows from `first`. Returns how many."""
    neighbours, child = board.neighbours, first
    for parent in parents:
        old = games.rows[parent]
        tail = _next_tail(old)
        for direction in range(4):
            cell = neighbours[old[HEAD], direction]
            if can_enter(old, cell):
                game = games.rows[child]
                for field in range(len(game)):
                    game[field] = old[field]
                enter(game, board.foods, cell)
                perimeter = games.perimeters[parent] + _perimeter_change(neighbours, old, cell)
                if game[EATEN] == old[EATEN]:
                    perimeter -= _perimeter_change(neighbours, game, cell if tail == EDGE else tail)
                games.perimeters[child] = perimeter
                games.last_steps[child] = games.last_steps[parent]
                child += 1
    return child - first


@borrowing_kernel
def _select(board: _Board, rows: Game, ranks: Numbers, claimed: Numbers, beam: Numbers) -> int:
    """Fill the beam with the best games, leaving out trapped ones unless all are trapped.

    A rank is a score with the game's row in its low bits, so one sort orders the games.
    `claimed` holds the last move on which a game was kept, by head cell and food modulo 4.
    """
    _sort(ranks)
    count = 0
    for skip_trapped in (True, False):
        for rank in ranks:
            row = rank & (1 << _ROW_BITS) - 1
            game = rows[row]
            head_and_food = game[HEAD] << 2 | game[EATEN] & 3
            is_new = count < len(beam) and claimed[head_and_food] != game[MOVES_MADE]
            if is_new and (not skip_trapped or _can_escape(board, game)):
                claimed[head_and_food], beam[count] = game[MOVES_MADE], row
                count += 1
        if count:
            break
    return count


@borrowing_kernel
def _score(board: _Board, game: Game) -> int:
    """The time to the next food, plus waits for later foods under the body, plus the later legs."""
    foods, eaten = board.foods, game[EATEN]
    delay = clock = _MOVE_COST * _time_to(board, game, foods[eaten])
    weight = 16
    for later in range(eaten + 1, min(len(foods), eaten + _FOODS_AHEAD)):
        clock += _LATER_MOVE_COST * int(board.distances[foods[later - 1], foods[later]])
        wait = max(0, _MOVE_COST * int(free_in(game, foods[later]) + later - eaten) - clock)
        delay, clock = delay + wait * weight // 16, clock + wait
        weight = weight * _WAIT_DISCOUNT // 16
    return delay + int(board.beyond[eaten])


@borrowing_kernel
def _time_to(board: _Board, game: Game, food: int) -> int:
    """Estimate the moves to a food, by breadth-first search from the food.

    The search ends at the head, or at a body segment for which waiting is quicker.
    """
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
    """Whether a greedy walk finds a direct path to the head. It usually does, saving a search."""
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
def _can_escape(board: _Board, game: Game) -> bool:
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
def _next_tail(game: Game) -> int:
    """The tail's cell after the next move, if the body already covers it, or else `EDGE`."""
    entered = game[MOVES_MADE] + 2 - game[LENGTH]
    found = EDGE
    for cell in range(len(game) + HEAD):
        found = max(found, cell if game[cell] == entered else EDGE)
    return found


@borrowing_kernel
def _perimeter_change(neighbours: Neighbours, game: Game, cell: int) -> int:
    """By how many sides the perimeter of the blocked cells grows if this cell is covered too."""
    sides = 0
    for direction in range(4):
        sides += 1 if free_in(game, neighbours[cell, direction]) <= 1 else -1
    return sides


@borrowing_kernel
def _sort(ranks: Numbers) -> None:
    """Insertion sort, which is quick here: children are nearly in order, as their parents were."""
    for end in range(1, len(ranks)):
        rank, place = ranks[end], end
        while place and ranks[place - 1] > rank:
            ranks[place] = ranks[place - 1]
            place -= 1
        ranks[place] = rank


@kernel
def _distances(neighbours: Neighbours) -> Distances:
    """All-pairs shortest paths, by a breadth-first search from each cell."""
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
