"""A* over whole poses, which proves the fewest moves and counts the routes that take so few.

The estimate is the floor or, if it is more, the time that the body needs to get off its target. It
never falls by more than a move costs, so a position first leaves the queue by a shortest way to it.
The queue holds moves rather than positions, and gives the newest of the best first, so one shortest
route is proven long before the others have all been counted.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import borrowing_kernel, kernel
from puzzlemill.core.route import moves_of
from puzzlemill.core.surface import EDGE
from puzzlemill.engines.snake.floors import NO_WAY, Problem, quest_of, stage_after
from puzzlemill.engines.snake.model import Cells, Course

MAX_GOAL_CELLS = 1_000_000
"""The most goals times cells, which is what the table of floors grows with."""
MAX_ROUTES = 10**15
"""Counting stops here, so that any JSON reader holds a count exactly."""

_MEMORY = 100 * 2**20
_BYTES_BESIDE_A_POSITION = 80
_FIRST_CAPACITY, _GROWTH = 2048, 16
_NONE = -1
_MIXER, _LOW_HALF = 0x2F0B4C47, 0xFFFFFFFF

# A position is a row: goals done, cells in the body, then those cells from the head back.
_STAGE, _SIZE, _HEAD = range(3)


class Search(NamedTuple):
    moves: str
    """A shortest route if one was found. Otherwise, a way to the most goals that were reached."""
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
    """For each move that lies on a shortest way to a position, that position."""


def can_search(course: Course) -> bool:
    return (len(course.foods) + len(course.target)) * len(course.neighbours) <= MAX_GOAL_CELLS


def search(course: Course, budget: int, greedy: bool = False) -> Search:
    """Look at up to `budget` positions, or at as many as fit in memory if that is fewer.

    A greedy search ignores the moves already made, so it gets further, but its route may be long.
    """
    if not can_search(course):
        raise InputError(
            f"On a board of this size, exact search takes at most "
            f"{MAX_GOAL_CELLS // len(course.neighbours)} foods, or cells of a target."
        )
    quest = quest_of(course)
    if quest.floor == NO_WAY:
        return Search("", int(quest.stage), routes=0, states=1, finished=True)
    start = np.array([quest.stage, len(course.body), *course.body, *course.foods * 0], np.int16)
    budget = min(budget, _MEMORY // (start.nbytes + _BYTES_BESIDE_A_POSITION))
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
        states, furthest, finished = _explore(course, quest, graph, greedy)
    by_depth = np.argsort(graph.depths[:states], kind="stable")
    routes = int(_count_routes(graph, by_depth, len(quest.goals)))
    goals = int(graph.positions[furthest, _STAGE])
    return Search(_moves_to(graph, furthest), goals, routes, states, finished)


def _moves_to(graph: _Graph, position: int) -> str:
    directions = np.empty(graph.depths[position], np.uint8)
    for move in reversed(range(len(directions))):
        position, directions[move] = divmod(int(graph.reached_by[position]), 4)
    return moves_of(directions)


@kernel
def _explore(course: Course, quest: Problem, graph: _Graph, greedy: bool) -> tuple[int, int, bool]:
    """Fill the graph. Returns its size, its furthest position and whether there was room."""
    positions, depths, reached_by, leads_to = graph
    in_target = np.full(len(course.neighbours), -NO_WAY, np.int32)
    for segment in range(len(course.target)):
        in_target[course.target[segment]] = segment
    # The start is left out of the hash table: met again, it leads only to what is known.
    slots = np.full(2 * len(depths) + 1, _NONE, np.int32)
    # Moves wait in one stack for each cost. One that costs more than these allow is never reached.
    tops = np.full(quest.floor + len(depths), _NONE, np.int32)
    beneath = np.empty(len(leads_to), np.int32)
    states, lowest, waiting, passed_over = 1, quest.floor, 0, False
    newest = furthest = 0
    while True:
        if newest != _NONE and positions[newest, _STAGE] < len(quest.goals):
            for move in range(4 * newest, 4 * newest + 4):
                rest = _estimate(course, quest, in_target, positions[newest], move & 3)
                cost = rest if greedy else rest + int(depths[newest]) + 1
                if cost < len(tops):
                    beneath[move], tops[cost] = tops[cost], move
                    lowest, waiting = min(lowest, cost), waiting + 1
                elif rest != NO_WAY:
                    passed_over = True
        solved = bool(positions[furthest, _STAGE] == len(quest.goals))
        if waiting == 0 or (solved and (greedy or tops[lowest] == _NONE)):
            return states, furthest, solved or not passed_over
        while tops[lowest] == _NONE:
            lowest += 1
        move = int(tops[lowest])
        tops[lowest], waiting, newest = beneath[move], waiting - 1, _NONE
        _advance(course, quest.goals, positions[move >> 2], move & 3, positions[states])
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
def _estimate(
    course: Course, quest: Problem, in_target: NDArray[np.int32], position: Cells, direction: int
) -> int:
    """At least how many more moves are needed after one, or `NO_WAY` if it breaks a rule."""
    cell, grows = course.neighbours[position[_HEAD], direction], len(course.foods) > 0
    if cell == EDGE:
        return NO_WAY
    stage = int(position[_STAGE])
    # The body's next length, less the new head. A neck bars the way even as it leaves.
    for segment in range(max(len(course.body) + stage * grows - 1, min(2, position[_SIZE]))):
        if position[_HEAD + segment] == cell:
            return NO_WAY
    done = stage_after(quest.goals, grows, stage, cell)
    rest = int(quest.floors[done, cell, direction])
    # A segment that is out of place must leave its cell before the head can come to it.
    for segment in range(done, len(course.target)):
        under = position[_HEAD + segment - 1] if segment else cell
        rest = max(rest, len(course.target) - segment + int(in_target[under]))
    return rest


@borrowing_kernel
def _advance(course: Course, goals: Cells, before: Cells, direction: int, after: Cells) -> None:
    cell, grows = course.neighbours[before[_HEAD], direction], len(course.foods) > 0
    stage = int(before[_STAGE])
    after[_STAGE] = stage_after(goals, grows, stage, cell)
    after[_SIZE], after[_HEAD] = len(course.body) + stage * grows, cell
    for column in range(_HEAD + 1, _HEAD + after[_SIZE]):
        after[column] = before[column - 1]


@borrowing_kernel
def _find(positions: Cells, slots: NDArray[np.int32], row: int) -> int:
    """The first row equal to this one, by hashing. A row that is new is entered."""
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
