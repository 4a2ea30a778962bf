"""The snake generators. All that they call is frozen with them."""

from itertools import cycle

import numpy as np

from puzzlemill.core.engine import Generator
from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.messages import with_options
from puzzlemill.core.stream import Stream, below
from puzzlemill.engines.snake.hill_climbing import HillClimber
from puzzlemill.engines.snake.model import Cells, Layout, Snake, snake_of
from puzzlemill.engines.snake.params import (
    HillClimbingParams,
    MarathonParams,
    OpenBoardParams,
    RiddleParams,
    ShiftParams,
)


def riddle(params: RiddleParams, stream: Stream) -> Snake:
    climber = HillClimber(params.board, stream, params.detour, params.steps)
    while climber.steps > 0:
        start = climber.random_layout(params.length, params.walls, params.foods)
        flaws, layout = climber.climb(start)
        if not any(flaws):
            return snake_of(params.board, layout)
    raise NoPuzzleError(
        "no riddle",
        "No board was found with one shortest route and a detour. "
        + with_options("Try a longer snake, about one wall in six cells, or a smaller {detour}."),
    )


def shift(params: ShiftParams, stream: Stream) -> Snake:
    """Hill climbing as for a riddle, but it settles for less.

    The route need not be unique. A detour is required only on request, as a short snake has none.
    """
    climber = HillClimber(params.board, stream, max(1, params.detour), params.steps)
    # A far target makes the better puzzle, but for a long snake it is often beyond the search.
    mutations = cycle([20 * params.length, 5 * params.length, params.length])
    while climber.steps > 0:
        start = climber.random_layout(params.length, params.walls, foods=0)
        flaws, layout = climber.climb(climber.with_random_target(start, next(mutations)))
        if not flaws.unsolved and not (params.detour and flaws.too_direct):
            return snake_of(params.board, layout)
    raise NoPuzzleError(
        "no shift",
        with_options("No target was found within reach. Try fewer walls, or a smaller {detour}."),
    )


def marathon(params: OpenBoardParams, stream: Stream) -> Snake:
    body = list(reversed(range(params.length)))
    foods = _scatter_foods(params.board.size, body[0], params.foods, stream)
    return snake_of(params.board, Layout([], body, foods.tolist(), []))


@kernel
def _scatter_foods(size: int, head: int, count: int, stream: Stream) -> Cells:
    """Each food is uniform over all cells but the head's, which is that of the food before it."""
    foods = np.empty(count, np.int16)
    for number in range(count):
        cell = below(stream, size - 1)
        head = cell + 1 if cell >= head else cell
        foods[number] = head
    return foods


def _marathon_patience(params: MarathonParams) -> int:
    return max(10, min(10_000, 100_000_000 // (params.board.size * params.foods)))


def _climb_patience(params: HillClimbingParams) -> int:
    return 2_000_000_000 // params.steps


GENERATORS = (
    Generator(
        "riddle",
        1,
        RiddleParams,
        riddle,
        _climb_patience,
        examples=[{"rows": 4, "cols": 5, "length": 6, "foods": 3}],
        solving={"strategy": "exact"},
    ),
    Generator(
        "marathon",
        1,
        MarathonParams,
        marathon,
        _marathon_patience,
        examples=[{"rows": 4, "cols": 6}, {"rows": 5, "cols": 5, "length": 1, "foods": 24}],
        solving={"strategy": "shortcut"},
    ),
    Generator(
        "shift",
        1,
        ShiftParams,
        shift,
        _climb_patience,
        examples=[{"rows": 4, "cols": 4, "length": 7}],
        solving={"strategy": "exact"},
    ),
)
