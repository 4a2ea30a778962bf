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
from puzzlemill.core.surface import Neighbours, Surface
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.engines.maze.distances import breadth_first
from puzzlemill.engines.maze.fitting import Request
from puzzlemill.engines.maze.generators import GENERATORS
from puzzlemill.engines.maze.graph.adjacency import frozen_shortest_route
from puzzlemill.engines.maze.graph.decoy import TOO_FEW_DECOYS
from puzzlemill.engines.maze.graph.model import AnyMaze
from puzzlemill.engines.maze.graph.model import layout_of as graph_layout_of
from puzzlemill.engines.maze.graph.wasted_effort import wasted_effort as graph_wasted_effort
from puzzlemill.engines.maze.model import Passages, Route, layout_of
from puzzlemill.engines.maze.params import MazeParams
from puzzlemill.engines.maze.shapes import SMALLEST_GOOD_SIDE
from puzzlemill.engines.maze.tilings import TILINGS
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
    if "shape" in given and len(free) < 2:
        return {}
    harder = _HARDER_DEFAULTS.get(name, {}) if difficulty != "easy" else {}
    if "start" in given or "goal" in given:
        harder = {key: value for key, value in harder.items() if key != "endpoints"}
    own = harder | {key: given[key] for key in generator.params.model_fields if key in given}
    size: dict[str, int] = {}
    for side in _SIDES:
        if "shape" in given and side < SMALLEST_GOOD_SIDE:
            continue
        try:
            tried = _size_near(side, free, own)
            with collected_warnings():  # They would be about a size that the user did not ask for.
                params = generator.params.parse(own | tried, Sources())
            score = _median_score(generator, params)
        except InputError:  # A given end may be off a grid this small.
            continue
        except NoPuzzleError as error:
            if error.reason == TOO_FEW_DECOYS:
                continue
            break  # With too many obstacles, larger grids fare worse still.
        size = tried
        if score >= _TARGET_SCORES[difficulty]:
            break
    return harder | size


def _size_near(side: int, free: list[str], given: Mapping[str, Any]) -> dict[str, int]:
    """The free sides of a picture that is about `side` cells high and wide."""
    if given.get("tiling", "square") == "square":
        return dict.fromkeys(free, side)
    request = Request.among(given)
    tiling, probe = TILINGS[request.tiling], Surface("plane", 100, 100)
    cols, rows = (round(side * 100 / length) for length in tiling.period(probe))
    board = request.board(rows, cols)
    return {name: getattr(board, name) for name in free}


def _median_score(generator: Generator[Any, AnyMaze], params: MazeParams) -> int:
    mazes = (generator.generate(params, new_stream(seed)) for seed in range(_TRIALS))
    return sorted(map(_score, mazes))[_TRIALS // 2]


def _score(maze: AnyMaze) -> int:
    if maze["style"] == "graph":
        linked = graph_layout_of(maze)
        route = frozen_shortest_route(*linked.graph, maze["start"], maze["goal"])
        return graph_wasted_effort(linked, route).score
    layout = layout_of(maze)
    return wasted_effort(Surface.of(maze), layout, _frozen_shortest_route(*layout)).score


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
