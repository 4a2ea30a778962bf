"""The parameters for each difficulty. They are frozen, so a command always gives the same job."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Any

from puzzlemill.core.params import Params
from puzzlemill.core.record import Difficulty
from puzzlemill.core.sources import Sources
from puzzlemill.engines.snake.model import buried_foods
from puzzlemill.engines.snake.params import MarathonParams

_PRESETS: dict[str, dict[Difficulty, dict[str, int]]] = {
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
_BURIED: dict[Difficulty, int] = {"easy": 2, "medium": 12, "hard": 30, "expert": 80}


def preset(difficulty: Difficulty, given: Mapping[str, Any]) -> dict[str, Any]:
    generator = str(given.get("generator", "riddle"))
    if generator not in _PRESETS:
        return {}
    values = dict(_PRESETS[generator][difficulty])
    sides = {side: given.get(side, values[side]) for side in ("rows", "cols")}
    cells = Params.parse(sides, Sources()).board.size
    if generator == "marathon":
        length = MarathonParams.parse(
            sides | {"length": given["length"]} if "length" in given else sides, Sources()
        ).length
        counts = range(1, cells - length)
        values["foods"] = 1 + bisect_left(
            counts, _BURIED[difficulty], key=lambda foods: buried_foods(cells, length, foods)
        )
        return values
    # The user's board may be smaller than the preset's.
    room = {"length": max(min(5, cells - 3), 2 * cells // 5), "foods": max(3, cells // 4)}
    return {name: min(value, room.get(name, value)) for name, value in values.items()}
