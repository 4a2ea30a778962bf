"""Finding boards that make good puzzles, by changing one thing at a time.

Few random boards have just one shortest route, and one that the body makes longer than the floor.
So a board is measured, one food or wall is moved or the target wriggles, and the change is kept
unless it made things worse.

All of this is frozen with the generators, down to what the budgets count. That is why it has a
search of its own, depth first, and not the solver's A*. The two then also check each other.
"""

from typing import NamedTuple

import numpy as np

from puzzlemill.core.kernel import kernel
from puzzlemill.core.stream import Stream, below, shuffle
from puzzlemill.core.surface import EDGE, Surface
from puzzlemill.engines.snake.floors import NO_WAY, Problem, quest_of, stage_after
from puzzlemill.engines.snake.model import Course, Layout, walled

_STEPS_A_BOARD = 50_000
_STEPS_TO_SET_UP = 1000
_MOST_ROUTES = 1000
_CHANGES_A_CELL = 10


class Flaws(NamedTuple):
    """What keeps a layout from being a good puzzle. The first counts most, and zeros are best."""

    unsolved: bool
    too_short: int
    too_direct: int
    rivals: int


_UNSOLVED = Flaws(True, 0, 0, 0)


class Climber:
    def __init__(self, surface: Surface, stream: Stream, detour: int, steps: int) -> None:
        """`detour` is the fewest moves above the floor, and `steps` the budget for all climbs."""
        self._surface, self._stream, self._detour = surface, stream, detour
        self._neighbours: list[list[int]] = surface.neighbours.tolist()
        self.steps = steps

    def scatter(self, length: int, walls: int, foods: int) -> Layout:
        """A random pose, with walls and foods on cells of their own."""
        body = [self._below(self._surface.size)]
        while len(body) < length:
            body = self._wriggled(body, [], grow=True)
        others = np.delete(np.arange(self._surface.size), body)
        shuffle(self._stream, others)
        return Layout(others[:walls].tolist(), body, others[walls:][:foods].tolist(), [])

    def aim(self, layout: Layout, wriggles: int) -> Layout:
        """Give a layout a target, some way from its body."""
        target = layout.body
        for _ in range(wriggles):
            target = self._wriggled(target, layout.walls)
        return layout._replace(target=target)

    def climb(self, layout: Layout) -> tuple[Flaws, Layout]:
        """Improve a layout until it is flawless, or until it seems wiser to start again."""
        flaws = self._flaws(layout)
        for _ in range(_CHANGES_A_CELL * self._surface.size):
            if flaws.unsolved or not any(flaws) or self.steps <= 0:
                break
            changed = self._changed(layout)
            if (found := self._flaws(changed)) <= flaws:
                flaws, layout = found, changed
        return flaws, layout

    def _flaws(self, layout: Layout) -> Flaws:
        walls, body, foods, target = (np.array(cells, np.int16) for cells in layout)
        course = Course(walled(self._surface.neighbours, walls), body, foods, target)
        floor, fewest, routes, steps = _measure(course)
        self.steps -= steps + _STEPS_TO_SET_UP
        if not routes:
            return _UNSOLVED
        too_short = max(0, len(target) - fewest)
        return Flaws(False, too_short, max(0, self._detour + floor - fewest), routes - 1)

    def _changed(self, layout: Layout) -> Layout:
        walls, body, foods, target = layout
        pieces = walls + foods
        # A target has as much chance to change as all of the walls together.
        piece = self._below(2 * len(pieces) + 1 if target else len(pieces))
        if piece >= len(pieces):
            return layout._replace(target=self._wriggled(target, walls))
        cell = self._below(self._surface.size)
        if cell in pieces:
            pieces[pieces.index(cell)] = pieces[piece]
        if cell not in body and cell not in target:
            pieces[piece] = cell
        return Layout(pieces[: len(walls)], body, pieces[len(walls) :], target)

    def _wriggled(self, pose: list[int], walls: list[int], grow: bool = False) -> list[int]:
        """Either end steps on, or bites the body, which then parts just before the bite."""
        step = 1 if self._below(2) else -1
        end, *rest = turned = pose[::step]
        cell = self._neighbours[end][self._below(4)]
        if cell == EDGE or cell in walls:
            return pose
        if cell in rest:
            bite = turned.index(cell)
            return [*reversed(turned[:bite]), *turned[bite:]][::step]
        return [cell, *turned][: len(pose) + grow][::step]

    def _below(self, limit: int) -> int:
        return below(self._stream, limit)


@kernel
def _measure(course: Course) -> tuple[int, int, int, int]:
    """The floor, the fewest moves, the routes that take so few, and the steps that it all took.

    There are no routes if the search ran out of steps, or if the puzzle is done before it starts.
    """
    quest = quest_of(course)
    bound, steps = quest.floor, quest.floors.size
    while 0 < bound < NO_WAY and steps < _STEPS_A_BOARD:
        routes, next_bound, steps = _routes_within(course, quest, bound, steps)
        if routes:
            return quest.floor, bound, routes, steps
        bound = next_bound
    return quest.floor, bound, 0, steps


@kernel
def _routes_within(course: Course, quest: Problem, bound: int, steps: int) -> tuple[int, int, int]:
    """The routes of up to `bound` moves, the next bound worth trying, and the steps so far."""
    neighbours, body, foods, _ = course
    goals, floors, stage, _ = quest
    grows, start = len(foods) > 0, len(body) - 1
    # The trail is the body from its tail, then the route. Each cell knows its last place on it.
    trail, stages = np.empty(start + bound + 1, np.int64), np.empty(start + bound + 1, np.int64)
    tried, earlier = np.zeros_like(trail), np.empty_like(trail)
    places = np.full(len(neighbours), -NO_WAY, np.int64)
    for place in range(len(body)):
        trail[place] = body[start - place]
        places[trail[place]] = place
    head, stages[start], routes, next_bound = start, stage, 0, NO_WAY
    while routes < _MOST_ROUTES:
        direction = tried[head]
        if direction == 4:
            if head == start:
                break
            places[trail[head]] = earlier[head]
            head -= 1
            continue
        tried[head] += 1
        cell, length = neighbours[trail[head], direction], len(body) + stages[head] * grows
        if cell == EDGE or head + 1 - places[cell] < length:
            continue
        if head - places[cell] == 1 and len(body) > 1:
            continue
        stage = stage_after(goals, grows, stages[head], cell)
        least = head + 1 - start + int(floors[stage, cell, direction])
        if least > bound:
            next_bound = min(next_bound, least)
        elif stage == len(goals):
            routes += 1
        else:
            head, steps = head + 1, steps + 1
            if steps >= _STEPS_A_BOARD:
                return 0, NO_WAY, steps
            trail[head], stages[head], tried[head] = cell, stage, 0
            earlier[head], places[cell] = places[cell], head
    return routes, next_bound, steps
