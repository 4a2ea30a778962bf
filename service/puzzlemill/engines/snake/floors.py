"""The floor: the moves that a snake with no body would need, if it too could not turn back.

Foods and target poses are one problem here: goals, to be entered in order. A target's goals are its
cells from tail to head, and a move that enters any other cell starts them again.

The generators depend on the values that these functions give, so those may never change.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel, kernel
from puzzlemill.core.surface import EDGE, RIGHT, Neighbours
from puzzlemill.engines.snake.model import Cells, Course

NO_WAY = 2**30

Floors: TypeAlias = NDArray[np.int64]
"""`floors[stage, cell, direction]` is for a head that came that way, with `stage` goals done."""


class Problem(NamedTuple):
    goals: Cells
    floors: Floors
    stage: int
    """The goals done at the start, by a body whose front already lies on the back of its target."""
    floor: int
    """The floor at the start, or `NO_WAY`."""


@kernel
def quest_of(course: Course) -> Problem:
    neighbours, body, foods, target = course
    goals = foods if len(foods) else target[::-1].copy()
    # A lone head may turn back, until the move after its first meal.
    floors = _floors(neighbours, goals, len(foods) > 0, 2 if len(body) == 1 else 0)
    stage = 0
    for lain in range(1, len(target) + 1):
        for segment in range(lain):
            if body[segment] != goals[lain - 1 - segment]:
                break
        else:
            stage = lain
    return Problem(goals, floors, stage, int(floors[stage, body[0], heading_of(neighbours, body)]))


@borrowing_kernel
def stage_after(goals: Cells, grows: bool, stage: int, cell: int) -> int:
    if cell == goals[stage]:
        return int(stage) + 1
    return int(stage) if grows else int(cell == goals[0])


@borrowing_kernel
def heading_of(neighbours: Neighbours, body: Cells) -> int:
    for direction in range(4 if len(body) > 1 else 0):
        if neighbours[body[1], direction] == body[0]:
            return direction
    return RIGHT


@kernel
def _floors(neighbours: Neighbours, goals: Cells, grows: bool, lone_stages: int) -> Floors:
    """Breadth first, backwards from the last goal, over stages, cells and headings."""
    floors = np.full((len(goals) + 1, len(neighbours), 4), NO_WAY, np.int64)
    queue = np.empty(floors.size, np.int64)
    # On a cell of a target, a head has either done all of the goals up to that one, or none.
    stage_at = np.zeros(len(neighbours), np.int64)
    for goal in range(len(goals)):
        stage_at[goals[goal]] = goal + 1
    for came in range(4):
        floors[-1, goals[-1], came] = 0
        queue[came] = len(goals) << 16 | int(goals[-1]) << 2 | came
    taken, added = 0, 4
    while taken < added:
        stage, cell, direction = queue[taken] >> 16, queue[taken] >> 2 & 0x3FFF, queue[taken] & 3
        taken += 1
        before = neighbours[cell, direction ^ 2]
        if before == EDGE:
            continue
        for earlier in (stage - 1, stage) if grows else (0, stage_at[before]):
            if not 0 <= earlier < len(goals) or stage_after(goals, grows, earlier, cell) != stage:
                continue
            for came in range(4):
                may_turn = came != direction ^ 2 or earlier < lone_stages
                if may_turn and floors[earlier, before, came] == NO_WAY:
                    floors[earlier, before, came] = floors[stage, cell, direction] + 1
                    queue[added] = int(earlier) << 16 | int(before) << 2 | came
                    added += 1
    return floors
