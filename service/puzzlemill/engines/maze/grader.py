"""Grading a maze by the length of its shortest route."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Any

from puzzlemill.core.record import BANDS, Band, Grade
from puzzlemill.engines.maze.model import Maze, Solution

VERSION = 1

_BAND_STARTS = (60, 200, 600)
_SIDES: dict[Band, int] = {"easy": 8, "medium": 20, "hard": 38, "expert": 80}


def grade(maze: Maze, solution: Solution) -> Grade:
    length = solution["length"] or 0
    return {
        "version": VERSION,
        "difficulty": BANDS[bisect_right(_BAND_STARTS, length)],
        "score": length,
        "metrics": {"length": length},
    }


def preset(band: Band, given: Mapping[str, Any]) -> dict[str, Any]:
    return {"rows": _SIDES[band], "cols": _SIDES[band]}
