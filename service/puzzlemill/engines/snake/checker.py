"""The checker: it plays a route by the rules, one move at a time, and never searches."""

from contextlib import nullcontext
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core import reasons
from puzzlemill.core.catalogues import translatable
from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import borrowing_kernel, interpreted, kernel
from puzzlemill.core.route import directions_of, read_route
from puzzlemill.core.surface import EDGE, MOVES, Surface
from puzzlemill.engines.snake.model import (
    Cells,
    PuzzleArrays,
    Snake,
    Solution,
    arrays_of,
    require_rules,
)

_LONG_ROUTE = 100_000

_UNFINISHED, _FINISHED, _NOT_A_MOVE, _BLOCKED, _TURNED_BACK, _HIT_BODY = range(6)

# How the snake died: for programs, and for players.
_LEAVING = "leaves the board", reasons.GOES_OFF_THE_EDGE
_DEATHS = {
    _BLOCKED: ("hits a wall", reasons.HITS_A_WALL),
    _TURNED_BACK: (
        "turns straight back",
        translatable("Move {number} from {place} turns straight back."),
    ),
    _HIT_BODY: (
        "runs into its own body",
        translatable("Move {number} from {place} runs into the snake's own body."),
    ),
}


class Walk(NamedTuple):
    trail: Cells
    """The starting body from its tail to its head, then the head's cell after each legal move."""
    meals: list[int]
    """The number of the move on which each food was eaten."""
    fault: str | None
    """Why the route is not a right answer, if it is not."""


def audit(snake: Snake, solution: Any) -> str | None:
    try:
        require_rules(snake)
    except InputError as error:
        return str(error)
    moves = solution.get("moves")
    if solution.get("status") != "solved" or not isinstance(moves, str):
        return "The solution has no complete route."
    if solution.get("length") != len(moves):
        return "The solution's length is not that of its route."
    if solution.get("eaten") != len(snake["foods"]):
        return "The solution's count of foods eaten is not the puzzle's."
    if not isinstance(solution.get("optimal"), bool):
        return "The solution does not say whether it is optimal."
    if solution.get("unique") and not solution["optimal"]:
        return "The solution claims to be the only shortest route, but not to be shortest."
    return walk(snake, moves).fault


def check(snake: Snake, solution: Solution, answer: object) -> Verdict:
    moves = read_route(answer)
    if fault := walk(snake, moves).fault:
        return Verdict(False, fault)
    known = len(solution["moves"] or "")
    if len(moves) > known:
        shortest, rank = False, reasons.SHORTER_EXISTS
    elif solution["optimal"] and len(moves) == known:
        shortest, rank = True, translatable("No route is shorter.")
    else:
        shortest = None
        rank = translatable("No shorter one is known, but it is not proven shortest.")
    return Verdict(True, reasons.route_length(len(moves), rank), shortest)


def key(snake: Snake, solution: Solution) -> str | None:
    return solution["moves"]


def walk(snake: Snake, moves: str) -> Walk:
    # A small board is usually checked in plain Python, but its route may still be very long.
    with interpreted(False) if len(moves) > _LONG_ROUTE else nullcontext():
        trail, meals, ending = _move_body(arrays_of(snake), directions_of(moves))
    made = len(trail) - len(snake["body"])
    surface = Surface.of(snake)
    head = surface.cell(trail[-1])
    if made == len(moves):
        fault = None if ending == _FINISHED else _why_unfinished(snake, len(meals))
    elif ending == _FINISHED:
        fault = reasons.Reason(
            lambda language: language.gettext(
                "The puzzle ends at move {number}, but the route goes on.", number=made
            )
        )
    elif ending == _NOT_A_MOVE:
        fault = f"Move {made + 1} is {moves[made]!r}. Moves are R, D, L and U."
    else:
        beyond = surface.step(head, MOVES.index(moves[made]))
        cause, sentence = _DEATHS[ending] if beyond else _LEAVING
        death = f"The snake dies at move {made + 1} ({moves[made]}) from {list(head)}: it {cause}."
        fault = reasons.bad_move(sentence, made + 1, reasons.square(head), death)
    return Walk(trail, meals.tolist(), fault)


def _why_unfinished(snake: Snake, eaten: int) -> str:
    if snake["target"]:
        return reasons.Reason(
            lambda language: language.gettext(
                "The route ends with the snake not in the target pose."
            )
        )
    return reasons.Reason(
        lambda language: language.ngettext(
            "The route ends with {eaten} of {count:,} food eaten.",
            "The route ends with {eaten} of {count:,} foods eaten.",
            len(snake["foods"]),
            eaten=eaten,
        )
    )


@kernel
def _move_body(
    puzzle: PuzzleArrays, directions: NDArray[np.uint8]
) -> tuple[Cells, NDArray[np.int64], int]:
    """The trail, the meals and why the snake stopped. The body is `trail[tail : head + 1]`."""
    neighbours, body, foods, target = puzzle
    trail = np.empty(len(body) + len(directions), np.int16)
    meals = np.empty(len(foods), np.int64)
    covered = np.zeros(len(neighbours), np.bool_)
    tail, head, eaten, growing = 0, len(body) - 1, 0, False
    for segment in range(len(body)):
        trail[head - segment] = body[segment]
        covered[body[segment]] = True
    ending = _FINISHED if _matches_target(trail, head, target) else _UNFINISHED
    for move in range(len(directions)):
        if ending == _FINISHED:
            break
        if directions[move] > 3:
            ending = _NOT_A_MOVE
            break
        cell = neighbours[trail[head], directions[move]]
        if cell == EDGE:
            ending = _BLOCKED
            break
        if head > tail and cell == trail[head - 1]:
            ending = _TURNED_BACK
            break
        if not growing:  # The tail moves first, so its cell is free.
            covered[trail[tail]] = False
            tail += 1
        if covered[cell]:
            ending = _HIT_BODY
            break
        head += 1
        trail[head], covered[cell] = cell, True
        growing = eaten < len(foods) and cell == foods[eaten]
        if growing:
            meals[eaten] = move + 1
            eaten += 1
        if (growing and eaten == len(foods)) or _matches_target(trail, head, target):
            ending = _FINISHED
    return trail[: head + 1], meals[:eaten], ending


@borrowing_kernel
def _matches_target(trail: Cells, head: int, target: Cells) -> bool:
    for segment in range(len(target)):
        if trail[head - segment] != target[segment]:
            return False
    return len(target) > 0
