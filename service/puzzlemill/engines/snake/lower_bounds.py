"""Lower bounds on the moves that remain, from a relaxed puzzle in which the snake has no body.

The relaxed snake still may not turn straight back. Its distances are the admissible heuristic of
A* and IDA*, and a puzzle's *detour* is the number of moves that the body adds to them.

Foods and target poses both become *goals*: cells to enter in order. A *stage* is the number of
goals done. A target's goals are its cells from tail to head, and a move that enters any other cell
starts them again.

The generators depend on the values that these functions give, so those may never change.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import inner_kernel, kernel
from puzzlemill.core.surface import EDGE, RIGHT, Neighbours
from puzzlemill.engines.snake.model import Cells, PuzzleArrays

UNREACHABLE = 2**30

Bounds: TypeAlias = NDArray[np.int64]
"""`bounds[stage, cell, direction]` is for a head that entered `cell` moving in `direction`."""


class Relaxation(NamedTuple):
    goals: Cells
    bounds: Bounds
    stage: int
    """The stage at the start: not 0 if the body's front already lies on the back of its target."""
    lower_bound: int
    """The lower bound at the start, or `UNREACHABLE`."""


@kernel
def relax(puzzle: PuzzleArrays) -> Relaxation:
    neighbours, body, foods, target = puzzle
    goals = foods if len(foods) else target[::-1].copy()
    # A lone head may turn back, until the move after its first meal.
    bounds = _bounds(neighbours, goals, len(foods) > 0, 2 if len(body) == 1 else 0)
    stage = 0
    for overlap in range(1, len(target) + 1):
        for segment in range(overlap):
            if body[segment] != goals[overlap - 1 - segment]:
                break
        else:
            stage = overlap
    lower_bound = int(bounds[stage, body[0], heading_of(neighbours, body)])
    return Relaxation(goals, bounds, stage, lower_bound)


@inner_kernel
def stage_after(goals: Cells, grows: bool, stage: int, cell: int) -> int:
    """The stage once the head has entered `cell`. `grows` is true for foods, false for a target."""
    if cell == goals[stage]:
        return int(stage) + 1
    return int(stage) if grows else int(cell == goals[0])


@inner_kernel
def heading_of(neighbours: Neighbours, body: Cells) -> int:
    for direction in range(4 if len(body) > 1 else 0):
        if neighbours[body[1], direction] == body[0]:
            return direction
    return RIGHT


@kernel
def _bounds(neighbours: Neighbours, goals: Cells, grows: bool, lone_stages: int) -> Bounds:
    """Breadth-first search, backwards from the last goal, over stages, cells and headings.

    In the first `lone_stages` stages the snake is only a head, and may turn back.
    """
    # Each further way of making an array would add a tenth of a second to a first job.
    queue = np.empty((len(goals) + 1) * len(neighbours) * 4, np.int64)
    bounds = np.full(len(queue), UNREACHABLE, np.int64).reshape(len(goals) + 1, len(neighbours), 4)
    # On a cell of a target, a head has either done all of the goals up to that one, or none.
    stage_at = np.full(len(neighbours), 0, np.int64)
    for goal in range(len(goals)):
        stage_at[goals[goal]] = goal + 1
    for heading in range(4):
        bounds[-1, goals[-1], heading] = 0
        queue[heading] = len(goals) << 16 | int(goals[-1]) << 2 | heading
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
            for heading in range(4):
                may_turn = heading != direction ^ 2 or earlier < lone_stages
                if may_turn and bounds[earlier, before, heading] == UNREACHABLE:
                    bounds[earlier, before, heading] = bounds[stage, cell, direction] + 1
                    queue[added] = int(earlier) << 16 | int(before) << 2 | heading
                    added += 1
    return bounds
