"""Making many small wall mazes at once.

One at a time, most of a small maze's cost is Python's, between one kernel and the next. Here each
stage is a loop over the same kernels, with a row of an array for each maze. The stages stay as
independent as they are singly: the checker is given only the text that is to be stored.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from puzzlemill.core.engine import Bulk, Finished, Generator
from puzzlemill.core.kernel import kernel
from puzzlemill.core.route import directions_of, moves_of
from puzzlemill.core.surface import Neighbours
from puzzlemill.core.symmetry import standard_poses
from puzzlemill.engines.maze.checker import examine
from puzzlemill.engines.maze.distances import breadth_first
from puzzlemill.engines.maze.generators import Carve, Carver
from puzzlemill.engines.maze.grader import grade_from
from puzzlemill.engines.maze.measures import measures_from, turns_and_decoys
from puzzlemill.engines.maze.model import (
    ENDPOINT,
    NOWHERE,
    Passages,
    Route,
    join_tiles,
    passages_of,
    symbols_of,
)
from puzzlemill.engines.maze.params import CarverParams
from puzzlemill.engines.maze.solver import shortest_route
from puzzlemill.engines.maze.wasted_effort import WastedEffort, blind_alleys, wrong_turns_and_moves

Numbers: TypeAlias = NDArray[np.int64]

LARGEST_IN_BULK = 2500
"""In cells. A larger maze spends nearly all of its time in kernels anyway."""


def with_bulk(generator: Generator[Any, Any]) -> Generator[Any, Any]:
    """It is added here because a generator is frozen with all that it imports."""
    if not isinstance(generator, Carver):
        return generator

    def bulk(params: CarverParams) -> Bulk | None:
        is_suited = params.tiling == "square" and params.board.size <= LARGEST_IN_BULK
        return partial(in_bulk, params, generator.carver_for(params)) if is_suited else None

    return replace(generator, bulk=bulk)


def in_bulk(params: CarverParams, carve: Carve, seeds: Sequence[int]) -> list[Finished] | None:
    board, count = params.board, len(seeds)
    carved = np.tile(params.area.uncarved, (count, 1))
    ends = np.array(list(map(carve, carved, np.array(seeds, np.uint64).reshape(count, 1))))
    symbols = symbols_of(carved, "walls")
    mazes = passages_of(symbols).reshape(count, board.size)
    found, bounds, is_unique = _solve_each(board.neighbours, mazes, ends)
    moves = moves_of(found)
    routes = directions_of(moves)
    if not _all_pass_the_check(board.neighbours, mazes, ends, routes, bounds, is_unique):
        return None

    end_cells = np.stack(np.divmod(ends, board.cols), axis=-1)
    marked = mazes.copy()
    marked[np.arange(count)[:, np.newaxis], ends] |= ENDPOINT
    name, rows, cols, finished = board.name, board.rows, board.cols, []
    for grid, (start, goal), first, unique, figures, pose in zip(
        _grids_as_json(symbols, rows, cols),
        end_cells.tolist(),
        bounds[:-1].tolist(),
        is_unique.tolist(),
        _measure_each(board.neighbours, mazes, ends, routes, bounds).tolist(),
        standard_poses(board, marked, end_cells),
        strict=True,
    ):
        length, wrong_turns, wasted_moves, alley_depth, dead_ends, turns, decoys = figures
        route = moves[first : first + length]
        maze = {
            "surface": name,
            "rows": rows,
            "cols": cols,
            "style": "walls",
            "grid": grid,
            "start": start,
            "goal": goal,
        }
        solution = {"status": "solved", "moves": route, "length": length, "unique": unique}
        grade = grade_from(length, WastedEffort(wrong_turns, wasted_moves, alley_depth, dead_ends))
        measures = measures_from(length, turns, decoys)
        finished.append(Finished(maze, solution, grade, measures, b"walls" + pose))
    return finished


def _grids_as_json(symbols: bytes, rows: int, cols: int) -> Iterator[Raw]:
    """Each maze's list of rows. Every row is written as `,"…"`, and the first comma as `[`."""
    cells = np.frombuffer(symbols, np.uint8).reshape(-1, rows, cols)
    text = np.full((len(cells), rows * (cols + 3) + 1), ord('"'), np.uint8)
    text[:, :: cols + 3] = ord(",")
    text[:, 0], text[:, -1] = b"[]"
    text[:, :-1].reshape(-1, rows, cols + 3)[:, :, 2:-1] = cells
    return map(Raw, text.view(f"S{text.shape[1]}").ravel().tolist())


@kernel
def _solve_each(
    neighbours: Neighbours, mazes: Passages, ends: Numbers
) -> tuple[Route, Numbers, NDArray[np.bool_]]:
    """The routes end to end, the bounds between them, and which are the only shortest ones."""
    routes, bounds = np.empty(mazes.size, np.uint8), np.zeros(len(mazes) + 1, np.int64)
    is_unique = np.empty(len(mazes), np.bool_)
    for maze in range(len(mazes)):
        route, ties = shortest_route(neighbours, mazes[maze], ends[maze, 0], ends[maze, 1])
        for move, direction in enumerate(route):
            routes[bounds[maze] + move] = direction
        bounds[maze + 1], is_unique[maze] = bounds[maze] + len(route), ties == 1
    return routes[: bounds[-1]], bounds, is_unique


@kernel
def _all_pass_the_check(
    neighbours: Neighbours,
    mazes: Passages,
    ends: Numbers,
    routes: Route,
    bounds: Numbers,
    is_unique: NDArray[np.bool_],
) -> bool:
    """What `checker.audit` requires. If one fails, making it singly says why."""
    for maze in range(len(mazes)):
        start, goal, route = ends[maze, 0], ends[maze, 1], routes[bounds[maze] : bounds[maze + 1]]
        one_way, made, end, fewest, is_tied, walled_off = examine(
            neighbours, mazes[maze], start, goal, route
        )
        is_route = start != goal and made == len(route) and end == goal
        is_as_claimed = fewest == len(route) and is_tied != is_unique[maze]
        if one_way != NOWHERE or walled_off or not (is_route and is_as_claimed):
            return False
    return True


@kernel
def _measure_each(
    neighbours: Neighbours, mazes: Passages, ends: Numbers, routes: Route, bounds: Numbers
) -> Numbers:
    """A row for each maze: its length, the fields of its `WastedEffort`, its turns and decoys."""
    figures, all_open = np.empty((len(mazes), 7), np.int64), np.zeros(len(neighbours), np.uint8)
    join_tiles(neighbours, all_open)
    estimate, _ = breadth_first(neighbours, all_open, ends[0, 1])
    for maze, passages in enumerate(mazes):
        start, goal, route = ends[maze, 0], ends[maze, 1], routes[bounds[maze] : bounds[maze + 1]]
        if estimate[goal]:
            estimate, _ = breadth_first(neighbours, all_open, goal)
        wrong_turns, moves = wrong_turns_and_moves(neighbours, passages, start, goal, estimate)
        dead_ends, alley_depth = blind_alleys(neighbours, passages, start, goal, route)
        turns, decoys = turns_and_decoys(neighbours, passages, start, route)
        row = len(route), wrong_turns, moves - len(route), alley_depth, dead_ends, turns, decoys
        for column, figure in enumerate(row):
            figures[maze, column] = figure
    return figures
