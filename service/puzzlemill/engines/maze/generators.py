"""The maze generators. All that they call is frozen with them.

Eleven carve walls, one lays false routes on purpose, and one scatters obstacles.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from puzzlemill.core.engine import Generator
from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.messages import with_options
from puzzlemill.core.stream import Stream, below, new_stream
from puzzlemill.engines.maze import carvers, rowwise
from puzzlemill.engines.maze.carving import braid
from puzzlemill.engines.maze.distances import breadth_first
from puzzlemill.engines.maze.ends import place_ends
from puzzlemill.engines.maze.graph import carvers as graph_carvers
from puzzlemill.engines.maze.graph.decoy import decoy_maze
from puzzlemill.engines.maze.graph.generating import carved_maze
from puzzlemill.engines.maze.graph.model import AnyMaze
from puzzlemill.engines.maze.model import BLOCKED, Maze, Passages, join_tiles, maze_of
from puzzlemill.engines.maze.params import (
    CarverParams,
    DecoyParams,
    GrowingTreeParams,
    MazeParams,
    ObstacleParams,
    RowwiseParams,
    SidewinderParams,
)

Carve: TypeAlias = Callable[[Passages, Stream], tuple[int, int]]
"""Opens the walls of an uncarved square maze, and gives its start and its goal."""

# Several times what a random walk takes to cover the largest grid.
_WALK_STEPS = 3_000_000_000


@dataclass(frozen=True, kw_only=True)
class Carver(Generator[Any, AnyMaze]):
    """A generator whose square mazes can also be carved straight into an array."""

    carver_for: Callable[[CarverParams], Carve]


def obstacles(params: ObstacleParams, stream: Stream) -> Maze:
    """Open each cell by chance, and draw again until there is a route."""
    draws = _grids_in(10_000_000, params, fewest=30)
    for _ in range(draws):
        passages = scatter(params.board.size, params.open_percent, stream)
        for cell in filter(None, (params.start, params.goal)):
            passages[params.board.index(cell)] = 0
        join_tiles(params.board.neighbours, passages)
        if ends := _joined_ends(params, passages, stream):
            return maze_of(params.board, "tiles", passages, *ends)
    raise NoPuzzleError(
        "no route",
        f"With {params.open_percent}% of cells open, none of {draws:,} draws had a route across "
        f"the {params.rows}×{params.cols} grid. "
        + with_options("Raise {open_percent}: a wide grid needs over 60, and a narrow one more."),
    )


@kernel
def scatter(size: int, open_percent: int, stream: Stream) -> Passages:
    passages = np.empty(size, np.uint8)
    for cell in range(size):
        passages[cell] = 0 if below(stream, 100) < open_percent else BLOCKED
    return passages


def _joined_ends(params: MazeParams, passages: Passages, stream: Stream) -> tuple[int, int] | None:
    open_cells = np.count_nonzero(passages != BLOCKED)
    if open_cells < 2:
        return None
    start, goal = place_ends(params, passages, stream)
    distance, reached = breadth_first(params.board.neighbours, passages, start)
    # Ends that are chosen by a search always have a route, even in a pocket of two cells.
    fixed = params.endpoints == "corners" or (params.start and params.goal)
    in_pocket = not fixed and 2 * len(reached) <= open_cells
    return (start, goal) if distance[goal] > 0 and not in_pocket else None


def _grids_in(cells: int, params: MazeParams, fewest: int) -> int:
    """How many of these grids add up to `cells` cells, but from `fewest` to 10,000."""
    return max(fewest, min(10_000, cells // params.board.size))


def _patience(params: MazeParams) -> int:
    return _grids_in(20_000_000, params, fewest=20)


def _obstacle_patience(params: ObstacleParams) -> int:
    """A failed attempt costs thousands of draws, so if a trial fails, the job gives up sooner."""
    try:
        obstacles(params, new_stream(0))
    except NoPuzzleError:
        return 10
    return _patience(params)


def _decoy_patience(params: DecoyParams) -> int:
    """An attempt is many tries, so if a trial cannot fit the decoys, the job gives up at once."""
    try:
        if params.decoys:
            decoy_maze(params, new_stream(0))
    except NoPuzzleError:
        return 3
    return _grids_in(500_000, params, fewest=20)


_SMALL = {"rows": 6, "cols": 7}
_MASK = {"mask": ["#....#", "......", "..##..", "......", ".#..#."]}
_SQUARES: list[Mapping[str, Any]] = [_SMALL, _MASK | {"braid_percent": 50}]
_HEXAGONS = {"tiling": "hex", "rows": 4}
_TILED: list[dict[str, Any]] = [
    _HEXAGONS,
    {"tiling": "triangle", "rows": 4, "cols": 8},
    {"tiling": "circle", "rows": 4, "surface": "plane"},
    _SMALL | {"tiling": "weave"},
]


def _carver(
    name: str,
    on_squares: Callable[..., None],
    on_graphs: Callable[..., Any] | None = None,
    *,
    arguments: Callable[[Any], tuple[object, ...]] = lambda params: (),
    square_arguments: Callable[[Any], tuple[object, ...]] = lambda params: (),
    model: type[CarverParams] = CarverParams,
    examples: Sequence[Mapping[str, Any]] = (),
) -> Carver:
    """The generator for an algorithm's two kernels, whose last arguments come from the params."""

    def carver_for(params: CarverParams) -> Carve:
        neighbours, braid_percent = params.area.neighbours, params.braid_percent
        further = *arguments(params), *square_arguments(params)

        def carve(passages: Passages, stream: Stream) -> tuple[int, int]:
            on_squares(neighbours, passages, stream, *further)
            if braid_percent:
                braid(neighbours, passages, stream, braid_percent)
            return place_ends(params, passages, stream)

        return carve

    def generate(params: CarverParams, stream: Stream) -> AnyMaze:
        if on_graphs and params.tiling != "square":
            return carved_maze(params, stream, on_graphs, *arguments(params))
        passages = params.area.uncarved.copy()
        return maze_of(params.board, "walls", passages, *carver_for(params)(passages, stream))

    tiled = examples or ([_HEXAGONS | {"braid_percent": 50}] if on_graphs else [])
    return Carver(name, 1, model, generate, _patience, [*_SQUARES, *tiled], carver_for=carver_for)


def _all_open(params: CarverParams) -> tuple[Passages]:
    return (params.area.all_open,)


def _step_limit(params: CarverParams) -> tuple[int]:
    return (_WALK_STEPS,)


def _cols(params: CarverParams) -> tuple[int]:
    return (params.cols,)


GENERATORS: tuple[Generator[Any, AnyMaze], ...] = (
    _carver(
        "backtracker",
        carvers.backtracker,
        graph_carvers.backtracker,
        square_arguments=_all_open,
        examples=[*_TILED, _MASK | {"tiling": "weave", "braid_percent": 50}],
    ),
    _carver("wilson", carvers.wilson, graph_carvers.wilson, arguments=_step_limit),
    _carver("kruskal", carvers.kruskal, graph_carvers.kruskal),
    _carver("prim", carvers.prim, graph_carvers.prim),
    _carver("hunt-and-kill", carvers.hunt_and_kill, graph_carvers.hunt_and_kill),
    _carver(
        "growing-tree",
        carvers.growing_tree,
        graph_carvers.growing_tree,
        arguments=lambda params: (params.newest_percent,),
        model=GrowingTreeParams,
    ),
    _carver(
        "aldous-broder", carvers.aldous_broder, graph_carvers.aldous_broder, arguments=_step_limit
    ),
    _carver("eller", rowwise.eller, square_arguments=_cols, model=RowwiseParams),
    _carver("sidewinder", rowwise.sidewinder, square_arguments=_cols, model=SidewinderParams),
    _carver(
        "binary-tree", carvers.binary_tree, graph_carvers.binary_tree, square_arguments=_all_open
    ),
    _carver(
        "division",
        rowwise.division,
        square_arguments=lambda params: (params.board.neighbours, params.cols),
        model=RowwiseParams,
    ),
    Generator(
        "obstacles",
        1,
        ObstacleParams,
        obstacles,
        _obstacle_patience,
        [_SMALL, _SMALL | {"endpoints": "random"}],
    ),
    Generator(
        "decoy",
        1,
        DecoyParams,
        decoy_maze,
        _decoy_patience,
        [{"rows": 9, "cols": 10, "decoys": 2}, *_TILED],
    ),
)
