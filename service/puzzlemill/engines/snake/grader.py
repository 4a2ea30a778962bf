"""Grading a marathon by how often its food will be under the snake."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Any

from puzzlemill.core.record import BANDS, Band, Grade
from puzzlemill.engines.snake.model import Snake, Solution

VERSION = 1

_BAND_STARTS = (10, 40, 80)
_FOODS: dict[Band, int] = {"easy": 30, "medium": 100, "hard": 160, "expert": 217}


def grade(snake: Snake, solution: Solution) -> Grade:
    foods, cells = len(snake["foods"]), snake["rows"] * snake["cols"]
    buried = foods * (2 * len(snake["body"]) + foods) // (2 * cells)
    return {
        "version": VERSION,
        "difficulty": BANDS[bisect_right(_BAND_STARTS, buried)],
        "score": buried,
        "metrics": {"length": solution["length"] or 0, "buried": buried},
    }


def preset(band: Band, given: Mapping[str, Any]) -> dict[str, Any]:
    return {"foods": _FOODS[band]}
