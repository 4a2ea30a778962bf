"""The parameters that suit each difficulty. They are frozen, so that a command stays the same job.

The size needed differs many times over between generators, surfaces, ends and braiding, so no
table could cover them. Instead a few mazes with fixed seeds are measured at each size, smallest
first, until their median score is high enough.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from puzzlemill.core.engine import Generator
from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.record import Difficulty
from puzzlemill.core.sources import Sources
from puzzlemill.core.stream import new_stream
from puzzlemill.core.surface import Neighbours
from puzzlemill.engines.maze.distances import breadth_first
from puzzlemill.engines.maze.generators import GENERATORS
from puzzlemill.engines.maze.model import Maze, Passages, Route, layout_of
from puzzlemill.engines.maze.params import MazeParams
from puzzlemill.engines.maze.wasted_effort import wasted_effort

_SIDES = (6, 8, 10, 12, 14, 17, 20, 24, 28, 34, 40, 48, 56, 68, 80, 96, 116, 140, 170, 200, 250)
_TRIALS = 31

_TARGET_SCORES: dict[Difficulty, int] = {"easy": 50, "medium": 300, "hard": 1200, "expert": 4800}
# With their own defaults, these two generators would be hard only on a vast grid.
_HARDER_DEFAULTS: dict[str, dict[str, Any]] = {
    "binary-tree": {"endpoints": "farthest"},
    "obstacles": {"open_percent": 62},
}


def preset(difficulty: Difficulty, given: Mapping[str, Any]) -> dict[str, Any]:
    """Values for the parameters that were not given. The caller reports errors in the others."""
    free = [side for side in ("rows", "cols") if side not in given]
    name = given.get("generator", GENERATORS[0].name)
    versions = {str(each.version): each for each in GENERATORS if each.name == name}
    generator = versions.get(str(given.get("generator_version", max(versions, key=int, default=0))))
    if generator is None or not free or "mask" in given:
        return {}
    harder = _HARDER_DEFAULTS.get(name, {}) if difficulty != "easy" else {}
    if "start" in given or "goal" in given:
        harder = {key: value for key, value in harder.items() if key != "endpoints"}
    own = harder | {key: given[key] for key in generator.params.model_fields if key in given}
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
        if score >= _TARGET_SCORES[difficulty]:
            break
    return harder | size


def _median_score(generator: Generator[Any, Maze], params: MazeParams) -> int:
    layouts = (layout_of(generator.generate(params, new_stream(seed))) for seed in range(_TRIALS))
    scores = (
        wasted_effort(params.board, each, _frozen_shortest_route(*each)).score for each in layouts
    )
    return sorted(scores)[_TRIALS // 2]


@kernel
def _frozen_shortest_route(
    neighbours: Neighbours, passages: Passages, start: int, goal: int
) -> Route:
    """A shortest route. The solver is not used, since a later one may break ties differently."""
    distance, _ = breadth_first(neighbours, passages, goal)
    route, cell = np.zeros(distance[start], np.uint8), start
    for move in range(len(route)):
        for direction in range(4):
            beyond = neighbours[cell, direction]
            if passages[cell] >> direction & 1 and distance[beyond] < distance[cell]:
                route[move], cell = direction, beyond
                break
    return route
