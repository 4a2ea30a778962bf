"""Making a maze on any tiling with one of the carvers. It is frozen with them."""

from collections.abc import Callable

from puzzlemill.core.stream import Stream, below
from puzzlemill.engines.maze.graph.adjacency import Graph, Indices, breadth_first, graph_of_links
from puzzlemill.engines.maze.graph.carving import braid, groundwork, links_of
from puzzlemill.engines.maze.graph.model import GraphMaze, maze_of
from puzzlemill.engines.maze.params import CarverParams, MaskedParams


def carved_maze(
    params: CarverParams, stream: Stream, carver: Callable[..., Indices], *arguments: object
) -> GraphMaze:
    grid = params.grid
    ground = groundwork(grid, stream)
    open_sides = ground.opened(carver(*ground.graph, stream, *arguments))
    if params.braid_percent:
        braid(ground.neighbours, grid.back, open_sides, stream, params.braid_percent)
    links = links_of(ground.neighbours, open_sides)
    ends = place_ends(params, lambda: Graph(*graph_of_links(grid.size, links)), stream)
    return maze_of(grid, links, *ends)


def place_ends(
    params: MaskedParams, make_graph: Callable[[], Graph], stream: Stream
) -> tuple[int, int]:
    """The start and the goal. The graph in which distances count is made only if they do."""
    grid = params.grid
    if params.endpoints == "corners":
        return (grid.size - 1, 0) if grid.tiling.leads_inward else (0, grid.size - 1)
    start, goal = (place and grid.cell_at(place) for place in (params.start, params.goal))
    if isinstance(start, int) and isinstance(goal, int):
        return start, goal
    if params.endpoints == "random":
        cell = below(stream, grid.size)
        return cell, (cell + 1 + below(stream, grid.size - 1)) % grid.size
    graph = make_graph()
    if isinstance(start, int):
        return start, _farthest(graph, start)[0]
    if isinstance(goal, int):
        return _farthest(graph, goal)[0], goal
    # Go to the farthest cell until that is no farther. In a tree, this finds a diameter.
    cell = other = below(stream, grid.size)
    apart = 0
    while (farthest := _farthest(graph, cell))[1] > apart:
        other, (cell, apart) = cell, farthest
    first, last = sorted((cell, other))
    return (last, first) if grid.tiling.leads_inward else (first, last)


def _farthest(graph: Graph, source: int) -> tuple[int, int]:
    """The cell farthest from `source`, and its distance."""
    distance, reached = breadth_first(*graph, source)
    return int(reached[-1]), int(distance[reached[-1]])
