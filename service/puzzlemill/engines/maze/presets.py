"""Choosing a size that suits a band.

The size needed differs many times over between generators, surfaces, ends and braiding, so no
table could cover them. Instead a few mazes are graded at each size, smallest first, until the
middle one is hard enough. The seeds are fixed, so a request always gets the same size.
"""

from collections.abc import Mapping
from typing import Any

from puzzlemill.core.engine import Generator
from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.record import Band
from puzzlemill.core.sources import Sources
from puzzlemill.core.stream import new_stream
from puzzlemill.engines.maze.generators import GENERATORS
from puzzlemill.engines.maze.grader import BAND_STARTS, grade
from puzzlemill.engines.maze.model import Maze
from puzzlemill.engines.maze.params import MazeParams, SolverOptions
from puzzlemill.engines.maze.solver import solve

_SIDES = (6, 8, 10, 12, 14, 17, 20, 24, 28, 34, 40, 48, 56, 68, 80, 96, 116, 140, 170, 200, 250)
_TRIALS = 31

_MEDIUM, _HARD, _EXPERT = BAND_STARTS
_AIMS: dict[Band, int] = {
    "easy": _MEDIUM // 3,
    "medium": _MEDIUM * 2,
    "hard": _HARD * 2,
    "expert": _EXPERT * 2,
}
# Left to their defaults, these two are so open that only a vast grid would be hard.
_STIFFENERS: dict[str, dict[str, Any]] = {
    "binary-tree": {"endpoints": "farthest"},
    "obstacles": {"open_percent": 62},
}


def preset(band: Band, given: Mapping[str, Any]) -> dict[str, Any]:
    """Values for what the user left open. Faults in the rest are for the caller to report."""
    free = [side for side in ("rows", "cols") if side not in given]
    name = given.get("generator", GENERATORS[0].name)
    generator = next((each for each in reversed(GENERATORS) if each.name == name), None)
    if generator is None or not free or "mask" in given:
        return {}
    stiffener = _STIFFENERS.get(name, {}) if band != "easy" else {}
    if "start" in given or "goal" in given:
        stiffener = {key: value for key, value in stiffener.items() if key != "endpoints"}
    own = stiffener | {key: given[key] for key in generator.params.model_fields if key in given}
    size: dict[str, int] = {}
    for side in _SIDES:
        tried = dict.fromkeys(free, side)
        try:
            score = _median_score(generator, generator.params.parse(own | tried, Sources()))
        except InputError:  # A given end may be off a grid this small.
            continue
        except NoPuzzleError:  # With too many obstacles, larger grids fare worse still.
            break
        size = tried
        if score >= _AIMS[band]:
            break
    return stiffener | size


def _median_score(generator: Generator[Any, Maze], params: MazeParams) -> int:
    options = SolverOptions()
    mazes = (generator.generate(params, new_stream(seed)) for seed in range(_TRIALS))
    return sorted(grade(maze, solve(maze, options))["score"] for maze in mazes)[_TRIALS // 2]
