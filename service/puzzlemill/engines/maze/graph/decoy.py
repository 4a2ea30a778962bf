"""The generator `decoy`: a maze that is hard by design, on any tiling. It is frozen.

A try lays a route and grows false routes off it. It is kept if it has enough decoys, and if its
route visits all four quarters and keeps mostly off the border, where people look first.
"""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.messages import option
from puzzlemill.core.stream import Stream
from puzzlemill.core.text import counted
from puzzlemill.engines.maze import model as square
from puzzlemill.engines.maze.graph.adjacency import (
    NONE,
    Flags,
    breadth_first,
    frozen_shortest_route,
    graph_of_links,
)
from puzzlemill.engines.maze.graph.carving import Groundwork, OpenSides, groundwork, links_of
from puzzlemill.engines.maze.graph.false_routes import grow_false_routes, lay_route
from puzzlemill.engines.maze.graph.generating import place_ends
from puzzlemill.engines.maze.graph.grid import Grid
from puzzlemill.engines.maze.graph.measures import count_decoys
from puzzlemill.engines.maze.graph.model import AnyMaze, maze_of
from puzzlemill.engines.maze.params import DecoyParams

TOO_FEW_DECOYS = "too few decoys"

_CELLS_OF_TRIES, _FEWEST_TRIES, _MOST_TRIES = 400_000, 3, 100
_TRIES_FOR_RULES = 12
"""If no route has met the rules by then, the grid is too small or thin for them."""
_CELLS_A_DECOY = 30
"""At most this crowded by default, which leaves the decoys room to grow long."""
_FEWEST_REGIONS, _SMALLEST_REGION = 16, 9
_BORDER_SHARE = 5
"""At most one cell of the route in this many lies on the border."""


class _Try(NamedTuple):
    decoys: int
    giveaways: tuple[int, int]
    """The quarters that the route misses, and how many cells too many it has on the border."""
    ground: Groundwork
    open_sides: OpenSides


def decoy_maze(params: DecoyParams, stream: Stream) -> AnyMaze:
    grid = params.grid
    start, goal = place_ends(params, lambda: grid.graph, stream)
    usual = min(grid.size // _CELLS_A_DECOY, isqrt(grid.size) * 4 // 5)
    wanted = usual if params.decoys is None else params.decoys
    tries = _acceptable_tries(grid, start, goal, wanted, stream)
    best = min(tries, key=lambda each: (max(0, wanted - each.decoys), each.giveaways))
    if best.decoys < (params.decoys or 0):
        raise _too_few(wanted, [each.decoys for each in tries])
    if grid.name == "square":
        passages = np.full(grid.board.size, square.BLOCKED, np.uint8)
        passages[grid.unmasked] = best.open_sides
        ends = int(grid.unmasked[start]), int(grid.unmasked[goal])
        return square.maze_of(grid.board, "walls", passages, *ends)
    return maze_of(grid, links_of(best.ground.neighbours, best.open_sides), start, goal)


def _acceptable_tries(grid: Grid, start: int, goal: int, wanted: int, stream: Stream) -> list[_Try]:
    """The first perfect try, or else those whose route gives nothing away.

    Where few routes can meet those rules, as in a thin mask, every try is acceptable.
    """
    tries, shuns_border = [], False
    for _ in range(max(_FEWEST_TRIES, min(_MOST_TRIES, _CELLS_OF_TRIES // grid.size))):
        tries.append(latest := _try(grid, start, goal, wanted, shuns_border, stream))
        if latest.decoys >= wanted and not any(latest.giveaways):
            return [latest]
        shuns_border |= latest.giveaways[1] > 0
        is_hopeless = len(tries) >= _TRIES_FOR_RULES and all(any(each.giveaways) for each in tries)
        if is_hopeless and any(each.decoys >= wanted for each in tries):
            break
    discreet = [each for each in tries if not any(each.giveaways)]
    return discreet if 3 * len(discreet) >= len(tries) else tries


def _try(
    grid: Grid, start: int, goal: int, wanted: int, shuns_border: bool, stream: Stream
) -> _Try:
    ground, (is_border, quarters) = groundwork(grid, stream, (start, goal)), _landmarks(grid)
    graph, size = ground.graph, len(ground.graph.first) - 1
    ends = int(ground.nodes[start]), int(ground.nodes[goal])
    is_shunned = np.zeros(size, np.bool_)
    is_shunned[ground.nodes[is_border & (ground.nodes != NONE)]] = shuns_border
    # A route's length grows as the root of the number of regions, and its forks with its length.
    regions = max(_FEWEST_REGIONS, 45 * wanted * wanted // size)
    regions = max(2, min(regions, max(size // _SMALLEST_REGION, min(_FEWEST_REGIONS, size // 3))))
    arcs = lay_route(*graph, *ends, regions, is_shunned, stream)
    to_start, to_goal = (breadth_first(*graph, end)[0] for end in ends)
    open_sides = ground.opened(grow_false_routes(*graph, arcs, to_start, to_goal, wanted, stream))

    maze = graph_of_links(grid.size, links_of(ground.neighbours, open_sides))
    route = frozen_shortest_route(*maze, start, goal)
    missed = np.bitwise_or.reduce(quarters) ^ np.bitwise_or.reduce(quarters[route])
    excess = max(0, int(is_border[route].sum()) - len(route) // _BORDER_SHARE)
    return _Try(count_decoys(*maze, route), (int(missed).bit_count(), excess), ground, open_sides)


@lru_cache(maxsize=1)
def _landmarks(grid: Grid) -> tuple[Flags, NDArray[np.int64]]:
    """Which cells are on the border of the picture or the mask, and a bit for each one's quarter.

    A cell on a middle line is in no quarter.
    """
    middle = np.array(grid.tiling.extent(grid.board)) / 2
    offsets = grid.centres - middle
    is_border = grid.is_on_border | (middle - abs(offsets) < 0.95).any(axis=1)
    quarters = (1 << (offsets > 0) @ [1, 2]) * (abs(offsets) > 0.45).all(axis=1)
    return is_border, quarters


def _too_few(wanted: int, counts: list[int]) -> NoPuzzleError:
    # The best try was lucky. A number that several reached will nearly always be reached again.
    safe = sorted(counts)[max(0, len(counts) * 7 // 8 - 2)]
    safe -= safe // 100
    return NoPuzzleError(
        TOO_FEW_DECOYS,
        f"This grid holds about {counted(safe, 'decoy')}, not {wanted:,}. Use "
        + option("decoys", safe)
        + ", or a larger grid.",
    )
