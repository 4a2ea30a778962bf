"""The next move in a maze, on any tiling.

The player's trail is kept up to its last cell from which the goal can be reached without crossing
the trail, and the move is the first of a shortest such way. So a player in a dead end is taken back
to the fork, and one who has chosen the longer side of a loop is led on along it.
"""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.hints import SOLVED, Hint, HintRequest
from puzzlemill.core.kernel import kernel
from puzzlemill.core.route import read_route
from puzzlemill.core.surface import EDGE, MOVES, Neighbours
from puzzlemill.engines.maze import model
from puzzlemill.engines.maze.graph import model as graph_model
from puzzlemill.engines.maze.graph.notation import moves_along, read_answer
from puzzlemill.engines.maze.model import NOWHERE, Maze, Solution


def next_move_on_squares(maze: Maze, solution: Solution, request: HintRequest) -> Hint:
    neighbours, passages, start, goal = model.layout_of(maze)
    is_open = passages[:, np.newaxis] >> np.arange(len(MOVES)) & 1
    exits = np.where(is_open, neighbours, EDGE).astype(np.int32)
    moves, trail = read_route(request.answer or ""), [start]
    for move in moves:
        if trail[-1] == goal or (beyond := int(exits[trail[-1], MOVES.index(move)])) == EDGE:
            break
        trail.append(beyond)
    if trail[-1] == goal:
        return _cut_at_goal(moves[: len(trail) - 1], len(moves) - (len(trail) - 1))
    kept, onward = _way_on(exits, trail, goal)
    move = MOVES[exits[trail[kept]].tolist().index(onward)]
    return Hint(moves[:kept] + move, undone=len(moves) - kept)


def next_move_on_a_graph(
    maze: graph_model.GraphMaze, solution: Solution, request: HintRequest
) -> Hint:
    layout, goal = graph_model.layout_of(maze), maze["goal"]
    steps: Sequence[str | int] = read_answer(request.answer or "", layout.grid.tiling.moves)
    if steps and steps[0] == maze["start"]:
        steps = steps[1:]
    trail = [maze["start"]]
    for step in takewhile(lambda _: trail[-1] != goal, steps):
        if (beyond := _cell_after(layout, trail[-1], step)) == EDGE:
            break
        trail.append(beyond)

    def written(cells: list[int]) -> str:
        return " ".join(moves_along(layout, np.array(cells, np.int32)))

    if trail[-1] == goal:
        return _cut_at_goal(written(trail), len(steps) - (len(trail) - 1))
    kept, onward = _way_on(layout.exits, trail, goal)
    return Hint(written([*trail[: kept + 1], onward]), undone=len(steps) - kept)


def _cell_after(layout: graph_model.Layout, cell: int, step: str | int) -> int:
    """Where a move's name, or a cell's number, leads from this cell. `EDGE` if it is illegal."""
    for side, beyond in enumerate(layout.exits[cell].tolist()):
        if beyond != EDGE and step in (
            beyond,
            layout.grid.tiling.moves[layout.grid.moves[cell, side]],
        ):
            return int(beyond)
    return EDGE


def _cut_at_goal(route: str, beyond_goal: int) -> Hint:
    return Hint(route, undone=beyond_goal) if beyond_goal else SOLVED


def _way_on(exits: Neighbours, trail: list[int], goal: int) -> tuple[int, int]:
    """How many of the trail's moves to keep, and the cell to enter next."""
    on_trail = np.zeros(len(exits), np.bool_)
    on_trail[trail] = True
    towards_goal = _towards_goal(exits, on_trail, goal)[trail]
    kept = int(np.flatnonzero(towards_goal != NOWHERE)[-1])
    return kept, int(towards_goal[kept])


@kernel
def _towards_goal(exits: Neighbours, on_trail: NDArray[np.bool_], goal: int) -> NDArray[np.int32]:
    """Each cell's next one, or `NOWHERE`: breadth-first search from the goal, up to the trail."""
    following = np.full(len(exits), NOWHERE, np.int32)
    queue = np.empty(len(exits), np.int32)
    following[goal], queue[0], done, count = goal, goal, 0, 1
    while done < count:
        cell = queue[done]
        done += 1
        for beyond in exits[cell]:
            if beyond != EDGE and following[beyond] == NOWHERE:
                following[beyond] = cell
                if not on_trail[beyond]:
                    queue[count] = beyond
                    count += 1
    return following
