"""How hard a puzzle is, and the parameters that suit each band.

A puzzle with a proven shortest route is graded by the positions that the proof had to look at, and
by its detour: the moves that the body adds to the floor. A marathon has no proof, so it is graded
by how many of its foods can be expected to lie under the snake when their turn comes.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import Any

from puzzlemill.core.params import Params
from puzzlemill.core.record import BANDS, Band, Grade
from puzzlemill.core.sources import Sources
from puzzlemill.engines.snake.floors import quest_of
from puzzlemill.engines.snake.generators import MarathonParams
from puzzlemill.engines.snake.model import Snake, Solution, course_of

VERSION = 1

_BAND_STARTS = (60, 85, 115)
_POINTS_A_DOUBLING = 10
_POINTS_A_DETOUR_MOVE = 3

_PRESETS: dict[str, dict[Band, dict[str, int]]] = {
    "riddle": {
        "easy": {"rows": 5, "cols": 5, "length": 4, "foods": 3},
        "medium": {"rows": 6, "cols": 6, "length": 6, "foods": 4},
        "hard": {"rows": 7, "cols": 7, "length": 9, "foods": 5, "detour": 3},
        "expert": {"rows": 7, "cols": 7, "length": 13, "foods": 6, "detour": 5},
    },
    "shift": {
        "easy": {"rows": 5, "cols": 5, "length": 5},
        "medium": {"rows": 6, "cols": 6, "length": 10, "detour": 3},
        "hard": {"rows": 6, "cols": 6, "length": 14, "detour": 8},
        "expert": {"rows": 7, "cols": 7, "length": 18, "detour": 13},
    },
    "marathon": {
        "easy": {"rows": 6, "cols": 10},
        "medium": {"rows": 8, "cols": 14},
        "hard": {"rows": 10, "cols": 22},
        "expert": {"rows": 10, "cols": 22},
    },
}
_BURIED: dict[Band, int] = {"easy": 2, "medium": 12, "hard": 30, "expert": 80}


def grade(snake: Snake, solution: Solution) -> Grade:
    length, foods = solution["length"] or 0, len(snake["foods"])
    metrics = {"length": length}
    if solution["optimal"]:
        states, detour = solution["states"] or 1, length - int(quest_of(course_of(snake)).floor)
        score = _points(states) + _POINTS_A_DETOUR_MOVE * detour
        metrics |= {"states": states, "detour": detour}
    else:
        cells = snake["rows"] * snake["cols"] - len(snake["walls"])
        metrics["buried"] = _buried(cells, len(snake["body"]), foods)
        score = _points((1 + metrics["buried"]) ** 2)
    return {
        "version": VERSION,
        "difficulty": BANDS[bisect_right(_BAND_STARTS, score)],
        "score": score,
        "metrics": metrics,
    }


def preset(band: Band, given: Mapping[str, Any]) -> dict[str, Any]:
    generator = str(given.get("generator", "riddle"))
    if generator not in _PRESETS:
        return {}
    values = dict(_PRESETS[generator][band])
    sides = {side: given.get(side, values[side]) for side in ("rows", "cols")}
    cells = Params.parse(sides, Sources()).board.size
    if generator == "marathon":
        length = MarathonParams.parse(
            sides | {"length": given["length"]} if "length" in given else sides, Sources()
        ).length
        counts = range(1, cells - length)
        values["foods"] = 1 + bisect_left(
            counts, _BURIED[band], key=lambda foods: _buried(cells, length, foods)
        )
        return values
    # The user's board may be smaller than the preset's.
    room = {"length": max(min(5, cells - 3), 2 * cells // 5), "foods": max(3, cells // 4)}
    return {name: min(value, room.get(name, value)) for name, value in values.items()}


def _buried(cells: int, length: int, foods: int) -> int:
    """The sum, over the foods, of the share of the board that the snake then covers."""
    return foods * (2 * length + foods - 1) // (2 * cells)


def _points(amount: int) -> int:
    """A logarithm, in whole numbers."""
    return int(amount**_POINTS_A_DOUBLING).bit_length() - 1
