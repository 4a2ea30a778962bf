"""A* over whole poses, which proves the fewest moves and counts the routes that take so few.

The heuristic is the relaxed puzzle's lower bound or, if that is more, the moves that the body needs
to get off its target. It is consistent, so a position first leaves the queue by a shortest path.
The queue is a bucket queue of moves rather than positions. Among moves of equal cost it gives the
newest first, so one shortest route is proven long before the others have all been counted.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import borrowing_kernel, kernel
from puzzlemill.core.route import moves_of
from puzzlemill.core.surface import EDGE
from puzzlemill.engines.snake.lower_bounds import UNREACHABLE, Relaxation, relax, stage_after
from puzzlemill.engines.snake.model import Cells, PuzzleArrays

MAX_GOAL_CELLS = 1_000_000
"""The limit on goals × cells, to which the size of the table of lower bounds is proportional."""
MAX_ROUTES = 10**15
"""Counting stops here, so that any JSON reader holds a count exactly."""

_MEMORY = 100 * 2**20
_OVERHEAD_BYTES_PER_POSITION = 80
_FIRST_CAPACITY, _GROWTH = 2048, 16
_NONE = -1
_MIXER, _LOW_HALF = 0x2F0B4C47, 0xFFFFFFFF

# A position is a row: goals done, cells in the body, then those cells from the head back.
_STAGE, _SIZE, _HEAD = range(3)


class Search(NamedTuple):
    moves: str
    """A shortest route if one was found. Otherwise, the route that reached the most goals."""
    goals: int
    routes: int
    """How many shortest routes were found, up to `MAX_ROUTES`."""
    states: int
    finished: bool
    """Whether the search ended within its budget, so that there are no other shortest routes."""


class _Graph(NamedTuple):
    """The positions found. A move is numbered `4 * position + direction`."""

    positions: Cells
    depths: NDArray[np.int32]
    reached_by: NDArray[np.int32]
    """For each position, the move that first led to it."""
    leads_to: NDArray[np.int32]
    """For each move that lies on a shortest path to a position, that position."""


def can_search(puzzle: PuzzleArrays) -> bool:
    return (len(puzzle.foods) + len(puzzle.target)) * len(puzzle.neighbours) <= MAX_GOAL_CELLS


def search(puzzle: PuzzleArrays, budget: int, greedy: bool = False) -> Search:
    """Look at up to `budget` positions, or at as many as fit in memory if that is fewer.

    With `greedy` this is greedy best-first search. It ignores the moves already made, so it gets
    further, but its route may be long.
    """
    if not can_search(puzzle):
        raise InputError(
            f"On a board of this size, exact search takes at most "
            f"{MAX_GOAL_CELLS // len(puzzle.neighbours)} foods, or cells of a target."
        )
    relaxed = relax(puzzle)
    if relaxed.lower_bound == UNREACHABLE:
        return Search("", int(relaxed.stage), routes=0, states=1, finished=True)
    start = np.array([relaxed.stage, len(puzzle.body), *puzzle.body, *puzzle.foods * 0], np.int16)
    budget = min(budget, _MEMORY // (start.nbytes + _OVERHEAD_BYTES_PER_POSITION))
    capacity, finished = 0, False
    # Most searches are small, so starting again is cheaper than clearing large tables for each.
    while not finished and capacity < budget:
        capacity = min(budget, capacity * _GROWTH or _FIRST_CAPACITY)
        graph = _Graph(
            np.zeros((capacity + 1, len(start)), np.int16),
            np.zeros(capacity, np.int32),
            np.zeros(capacity, np.int32),
            np.full(4 * capacity, _NONE, np.int32),
        )
        graph.positions[0] = start
        states, furthest, finished = _explore(puzzle, relaxed, graph, greedy)
    by_depth = np.argsort(graph.depths[:states], kind="stable")
    routes = int(_count_routes(graph, by_depth, len(relaxed.goals)))
    goals = int(graph.positions[furthest, _STAGE])
    return Search(_moves_to(graph, furthest), goals, routes, states, finished)


def _moves_to(graph: _Graph, position: int) -> str:
    directions = np.empty(graph.depths[position], np.uint8)
    for move in reversed(range(len(directions))):
        position, directions[move] = divmod(int(graph.reached_by[position]), 4)
    return moves_of(directions)


@kernel
def _explore(
    puzzle: PuzzleArrays, relaxed: Relaxation, graph: _Graph, greedy: bool
) -> tuple[int, int, bool]:
    """Fill the graph. Returns its size, the position with most goals, and whether it finished."""
    positions, depths, reached_by, leads_to = graph
    in_target = np.full(len(puzzle.neighbours), -UNREACHABLE, np.int32)
    for segment in range(len(puzzle.target)):
        in_target[puzzle.target[segment]] = segment
    # The start is left out of the hash table: met again, it leads only to what is known.
    slots = np.full(2 * len(depths) + 1, _NONE, np.int32)
    # The bucket queue: a linked stack of moves for each cost. Any higher cost is beyond the budget.
    tops = np.full(relaxed.lower_bound + len(depths), _NONE, np.int32)
    beneath = np.empty(len(leads_to), np.int32)
    states, lowest, waiting, passed_over = 1, relaxed.lower_bound, 0, False
    newest = furthest = 0
    while True:
        if newest != _NONE and positions[newest, _STAGE] < len(relaxed.goals):
            for move in range(4 * newest, 4 * newest + 4):
                rest = _heuristic(puzzle, relaxed, in_target, positions[newest], move & 3)
                cost = rest if greedy else rest + int(depths[newest]) + 1
                if cost < len(tops):
                    beneath[move], tops[cost] = tops[cost], move
                    lowest, waiting = min(lowest, cost), waiting + 1
                elif rest != UNREACHABLE:
                    passed_over = True
        solved = bool(positions[furthest, _STAGE] == len(relaxed.goals))
        if waiting == 0 or (solved and (greedy or tops[lowest] == _NONE)):
            return states, furthest, solved or not passed_over
        while tops[lowest] == _NONE:
            lowest += 1
        move = int(tops[lowest])
        tops[lowest], waiting, newest = beneath[move], waiting - 1, _NONE
        _advance(puzzle, relaxed.goals, positions[move >> 2], move & 3, positions[states])
        found, depth = _find(positions, slots, states), depths[move >> 2] + 1
        if found == len(depths):
            return states, furthest, False
        if found == states:
            depths[found], reached_by[found] = depth, move
            states, newest = states + 1, found
            if positions[found, _STAGE] > positions[furthest, _STAGE]:
                furthest = found
        if depths[found] == depth:
            leads_to[move] = found


@borrowing_kernel
def _heuristic(
    puzzle: PuzzleArrays,
    relaxed: Relaxation,
    in_target: NDArray[np.int32],
    position: Cells,
    direction: int,
) -> int:
    """A lower bound on the moves needed after this one, or `UNREACHABLE` if it is illegal."""
    cell, grows = puzzle.neighbours[position[_HEAD], direction], len(puzzle.foods) > 0
    if cell == EDGE:
        return UNREACHABLE
    stage = int(position[_STAGE])
    # The segments that stay covered. The neck always blocks, since a snake may not turn back.
    for segment in range(max(len(puzzle.body) + stage * grows - 1, min(2, position[_SIZE]))):
        if position[_HEAD + segment] == cell:
            return UNREACHABLE
    done = stage_after(relaxed.goals, grows, stage, cell)
    rest = int(relaxed.bounds[done, cell, direction])
    # A segment that is out of place must leave its cell before the head can come to it.
    for segment in range(done, len(puzzle.target)):
        under = position[_HEAD + segment - 1] if segment else cell
        rest = max(rest, len(puzzle.target) - segment + int(in_target[under]))
    return rest


@borrowing_kernel
def _advance(
    puzzle: PuzzleArrays, goals: Cells, before: Cells, direction: int, after: Cells
) -> None:
    cell, grows = puzzle.neighbours[before[_HEAD], direction], len(puzzle.foods) > 0
    stage = int(before[_STAGE])
    after[_STAGE] = stage_after(goals, grows, stage, cell)
    after[_SIZE], after[_HEAD] = len(puzzle.body) + stage * grows, cell
    for column in range(_HEAD + 1, _HEAD + after[_SIZE]):
        after[column] = before[column - 1]


@borrowing_kernel
def _find(positions: Cells, slots: NDArray[np.int32], row: int) -> int:
    """The first row equal to this one, from a hash table with linear probing. Adds a new row."""
    columns = _HEAD + positions[row, _SIZE]
    mixed = 0
    for column in range(columns):
        mixed = ((mixed ^ int(positions[row, column])) * _MIXER) & _LOW_HALF
    slot = mixed * len(slots) >> 32
    while slots[slot] != _NONE:
        column = 0
        while column < columns and positions[row, column] == positions[slots[slot], column]:
            column += 1
        if column == columns:
            return int(slots[slot])
        slot = slot + 1 if slot + 1 < len(slots) else 0
    slots[slot] = row
    return int(row)


@kernel
def _count_routes(graph: _Graph, by_depth: NDArray[np.int64], goals: int) -> int:
    """Count the shortest routes, by dynamic programming over the positions in order of depth."""
    ways = np.zeros(len(by_depth), np.int64)
    ways[0], routes = 1, 0
    for position in by_depth:
        if graph.positions[position, _STAGE] == goals:
            routes = min(MAX_ROUTES, routes + ways[position])
        for move in range(4 * position, 4 * position + 4):
            after = graph.leads_to[move]
            if after != _NONE:
                ways[after] = min(MAX_ROUTES, ways[after] + ways[position])
    return routes
