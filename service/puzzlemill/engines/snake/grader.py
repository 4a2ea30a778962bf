"""Grading a snake puzzle by the search that it takes, or by how often its body is in the way.

A puzzle with a proven shortest route is graded by the positions that the proof had to look at, and
by its detour: the moves that the body adds to the lower bound. A marathon has no proof, so it is
graded by how many of its foods can be expected to lie under the snake when their turn comes.
"""

from bisect import bisect_right

from puzzlemill.core.record import DIFFICULTIES, Grade
from puzzlemill.engines.snake.lower_bounds import relax
from puzzlemill.engines.snake.model import Snake, Solution, arrays_of, buried_foods

VERSION = 1

_DIFFICULTY_THRESHOLDS = (60, 85, 115)
"""The lowest scores that are medium, hard and expert."""
_POINTS_PER_DOUBLING = 10
_POINTS_PER_DETOUR_MOVE = 3


def grade(snake: Snake, solution: Solution) -> Grade:
    length, foods = solution["length"] or 0, len(snake["foods"])
    metrics = {"length": length}
    if solution["optimal"]:
        states, detour = solution["states"] or 1, length - int(relax(arrays_of(snake)).lower_bound)
        score = _points(states) + _POINTS_PER_DETOUR_MOVE * detour
        metrics |= {"states": states, "detour": detour}
    else:
        cells = snake["rows"] * snake["cols"] - len(snake["walls"])
        metrics["buried"] = buried_foods(cells, len(snake["body"]), foods)
        score = _points((1 + metrics["buried"]) ** 2)
    return {
        "version": VERSION,
        "difficulty": DIFFICULTIES[bisect_right(_DIFFICULTY_THRESHOLDS, score)],
        "score": score,
        "metrics": metrics,
    }


def _points(amount: int) -> int:
    """A multiple of log2(amount), rounded down, in integers so that every machine agrees."""
    return int(amount**_POINTS_PER_DOUBLING).bit_length() - 1
