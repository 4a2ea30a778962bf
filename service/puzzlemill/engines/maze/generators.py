"""The maze generators."""

from typing import Self

import numpy as np
from pydantic import Field, model_validator

from puzzlemill.core.engine import Generator
from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.params import Cols, Params, Rows
from puzzlemill.core.stream import Stream, below
from puzzlemill.core.surface import EDGE, Neighbours
from puzzlemill.engines.maze.model import BLOCKED, Maze, Passages, join_tiles, maze_of

_DRAWS = 200


class MazeParams(Params):
    rows: Rows = 20
    cols: Cols = 20

    @model_validator(mode="after")
    def _has_two_ends(self) -> Self:
        if self.rows * self.cols < 2:
            raise InputError("A maze needs two cells, for its start and its goal.")
        return self


class ObstacleParams(MazeParams):
    open_percent: int = Field(70, ge=1, le=100, description="The chance that a cell is open.")


def backtracker(params: MazeParams, stream: Stream) -> Maze:
    surface = params.board
    passages = _carve_depth_first(surface.neighbours, stream)
    goal = surface.size - 1
    if surface.wraps_across:
        goal = int(_reached(surface.neighbours, passages, 0)[-1])
    return maze_of(surface, "walls", passages, 0, goal)


def obstacles(params: ObstacleParams, stream: Stream) -> Maze:
    surface = params.board
    for _ in range(_DRAWS):
        passages = _scatter(surface.neighbours, params.open_percent, stream)
        open_cells = np.flatnonzero(passages != BLOCKED)
        if len(open_cells) >= 2:
            start = int(open_cells[0])
            reached = _reached(surface.neighbours, passages, start)
            if open_cells[-1] in reached:
                goal = reached[-1] if surface.wraps_across else open_cells[-1]
                return maze_of(surface, "tiles", passages, start, int(goal))
    raise NoPuzzleError("no route", f"None of {_DRAWS} draws had a route. Raise --open-percent.")


@kernel
def _carve_depth_first(neighbours: Neighbours, stream: Stream) -> Passages:
    passages = np.zeros(len(neighbours), np.uint8)
    trail = np.empty(len(neighbours), np.int32)
    ways = np.empty(4, np.int64)
    trail[0], depth = below(stream, len(neighbours)), 0
    while depth >= 0:
        cell, count = trail[depth], 0
        for direction in range(4):
            beyond = neighbours[cell, direction]
            if beyond != EDGE and passages[beyond] == 0:
                ways[count] = direction
                count += 1
        if count == 0:
            depth -= 1
            continue
        direction = ways[below(stream, count)]
        depth += 1
        trail[depth] = neighbours[cell, direction]
        passages[cell] |= 1 << direction
        passages[trail[depth]] |= 1 << (direction ^ 2)
    return passages


@kernel
def _scatter(neighbours: Neighbours, open_percent: int, stream: Stream) -> Passages:
    passages = np.zeros(len(neighbours), np.uint8)
    for cell in range(len(passages)):
        if below(stream, 100) >= open_percent:
            passages[cell] = BLOCKED
    join_tiles(neighbours, passages)
    return passages


@kernel
def _reached(neighbours: Neighbours, passages: Passages, start: int) -> Neighbours:
    """The cells that can be reached, nearest first."""
    seen = np.zeros(len(passages), np.bool_)
    queue = np.empty(len(passages), np.int32)
    queue[0], seen[start], head, size = start, True, 0, 1
    while head < size:
        for direction in range(4):
            beyond = neighbours[queue[head], direction]
            if passages[queue[head]] >> direction & 1 and not seen[beyond]:
                queue[size], seen[beyond] = beyond, True
                size += 1
        head += 1
    return queue[:size]


def _patience(params: MazeParams) -> int:
    return max(20, min(10_000, 20_000_000 // params.board.size))


_SMALL = [{"rows": 6, "cols": 7}]

GENERATORS = (
    Generator("backtracker", 1, MazeParams, backtracker, _patience, _SMALL),
    Generator("obstacles", 1, ObstacleParams, obstacles, _patience, _SMALL),
)
