"""Stochastic hill climbing, which finds the layouts that make good puzzles.

Few random layouts have both a unique shortest route and a detour. So a layout is scored by its
flaws, and then mutated: one food or wall moves, or the target pose changes. The mutation is kept
unless the score is worse. The generators add random restarts.

All of this is frozen with the generators, down to what the budgets count. That is why it has a
search of its own, IDA*, and not the solver's A*. The two searches then also check each other.
"""

from typing import NamedTuple

import numpy as np

from puzzlemill.core.kernel import kernel
from puzzlemill.core.stream import Stream, below, shuffle
from puzzlemill.core.surface import EDGE, Surface
from puzzlemill.engines.snake.lower_bounds import UNREACHABLE, Relaxation, relax, stage_after
from puzzlemill.engines.snake.model import Layout, PuzzleArrays, walled

_STEPS_PER_LAYOUT = 50_000
_STEPS_TO_SET_UP = 1000
_MOST_ROUTES = 1000
_MUTATIONS_PER_CELL = 10


class Flaws(NamedTuple):
    """What keeps a layout from being a good puzzle. Compared in this order, and zeros are best."""

    unsolved: bool
    too_short: int
    """By how many moves the shortest route is shorter than the target pose."""
    too_direct: int
    """By how many moves the detour is less than was asked for."""
    other_routes: int
    """How many shortest routes there are besides one."""


_UNSOLVED = Flaws(True, 0, 0, 0)


class HillClimber:
    def __init__(self, surface: Surface, stream: Stream, detour: int, steps: int) -> None:
        """`detour` is the least to accept. `steps` is the search budget that all climbs share."""
        self._surface, self._stream, self._detour = surface, stream, detour
        self._neighbours: list[list[int]] = surface.neighbours.tolist()
        self.steps = steps

    def random_layout(self, length: int, walls: int, foods: int) -> Layout:
        """A random pose, with walls and foods on cells of their own."""
        body = [self._below(self._surface.size)]
        while len(body) < length:
            body = self._mutated_pose(body, [], grow=True)
        others = np.delete(np.arange(self._surface.size), body)
        shuffle(self._stream, others)
        return Layout(others[:walls].tolist(), body, others[walls:][:foods].tolist(), [])

    def with_random_target(self, layout: Layout, mutations: int) -> Layout:
        """The layout with a target pose, made by mutating its body that many times."""
        target = layout.body
        for _ in range(mutations):
            target = self._mutated_pose(target, layout.walls)
        return layout._replace(target=target)

    def climb(self, layout: Layout) -> tuple[Flaws, Layout]:
        """Improve a layout until it is flawless, or until a restart is more promising."""
        flaws = self._flaws(layout)
        for _ in range(_MUTATIONS_PER_CELL * self._surface.size):
            if flaws.unsolved or not any(flaws) or self.steps <= 0:
                break
            mutated = self._mutated(layout)
            if (found := self._flaws(mutated)) <= flaws:
                flaws, layout = found, mutated
        return flaws, layout

    def _flaws(self, layout: Layout) -> Flaws:
        walls, body, foods, target = (np.array(cells, np.int16) for cells in layout)
        puzzle = PuzzleArrays(walled(self._surface.neighbours, walls), body, foods, target)
        lower_bound, fewest, routes, steps = _shortest_routes(puzzle)
        self.steps -= steps + _STEPS_TO_SET_UP
        if not routes:
            return _UNSOLVED
        too_short = max(0, len(target) - fewest)
        return Flaws(False, too_short, max(0, self._detour + lower_bound - fewest), routes - 1)

    def _mutated(self, layout: Layout) -> Layout:
        walls, body, foods, target = layout
        pieces = walls + foods
        # A target has as much chance to change as all of the walls together.
        piece = self._below(2 * len(pieces) + 1 if target else len(pieces))
        if piece >= len(pieces):
            return layout._replace(target=self._mutated_pose(target, walls))
        cell = self._below(self._surface.size)
        if cell in pieces:
            pieces[pieces.index(cell)] = pieces[piece]
        if cell not in body and cell not in target:
            pieces[piece] = cell
        return Layout(pieces[: len(walls)], body, pieces[len(walls) :], target)

    def _mutated_pose(self, pose: list[int], walls: list[int], grow: bool = False) -> list[int]:
        """Move a random end of the pose towards a random neighbour.

        If that cell is free, the whole pose slides there (a reptation move), or grows into it. If
        it is part of the pose, the end joins it and the loop is cut open (a backbite move).
        """
        step = 1 if self._below(2) else -1
        end, *rest = from_end = pose[::step]
        cell = self._neighbours[end][self._below(4)]
        if cell == EDGE or cell in walls:
            return pose
        if cell in rest:
            bite = from_end.index(cell)
            return [*reversed(from_end[:bite]), *from_end[bite:]][::step]
        return [cell, *from_end][: len(pose) + grow][::step]

    def _below(self, limit: int) -> int:
        return below(self._stream, limit)


@kernel
def _shortest_routes(puzzle: PuzzleArrays) -> tuple[int, int, int, int]:
    """IDA*. Returns the lower bound, the fewest moves, the shortest routes, and the steps spent.

    The count of routes is 0 if the search ran out of steps, or if the puzzle starts solved.
    """
    relaxed = relax(puzzle)
    limit, steps = relaxed.lower_bound, relaxed.bounds.size
    while 0 < limit < UNREACHABLE and steps < _STEPS_PER_LAYOUT:
        routes, next_limit, steps = _routes_within(puzzle, relaxed, limit, steps)
        if routes:
            return relaxed.lower_bound, limit, routes, steps
        limit = next_limit
    return relaxed.lower_bound, limit, 0, steps


@kernel
def _routes_within(
    puzzle: PuzzleArrays, relaxed: Relaxation, limit: int, steps: int
) -> tuple[int, int, int]:
    """One depth-first pass of IDA*, which counts the routes of up to `limit` moves.

    Returns that count, the next limit worth trying, and the steps spent so far.
    """
    neighbours, body, foods, _ = puzzle
    goals, bounds, stage, _ = relaxed
    grows, start = len(foods) > 0, len(body) - 1
    # The trail is the body from its tail, then the route. `places` has each cell's last index.
    longest = start + limit + 1
    trail, stages = np.empty(longest, np.int64), np.empty(longest, np.int64)
    tried, earlier = np.full(longest, 0, np.int64), np.empty(longest, np.int64)
    places = np.full(len(neighbours), -UNREACHABLE, np.int64)
    for place in range(len(body)):
        trail[place] = body[start - place]
        places[trail[place]] = place
    head, stages[start], routes, next_limit = start, stage, 0, UNREACHABLE
    while routes < _MOST_ROUTES:
        direction = tried[head]
        if direction == 4:
            if head == start:
                break
            places[trail[head]] = earlier[head]
            head -= 1
            continue
        tried[head] += 1
        # As wide as in `relax`, so that `stage_after` is compiled only once.
        cell = np.int64(neighbours[trail[head], direction])
        length = len(body) + stages[head] * grows
        if cell == EDGE or head + 1 - places[cell] < length:
            continue
        if head - places[cell] == 1 and len(body) > 1:
            continue
        stage = stage_after(goals, grows, stages[head], int(cell))
        least = head + 1 - start + int(bounds[stage, cell, direction])
        if least > limit:
            next_limit = min(next_limit, least)
        elif stage == len(goals):
            routes += 1
        else:
            head, steps = head + 1, steps + 1
            if steps >= _STEPS_PER_LAYOUT:
                return 0, UNREACHABLE, steps
            trail[head], stages[head], tried[head] = cell, stage, 0
            earlier[head], places[cell] = places[cell], head
    return routes, next_limit, steps
