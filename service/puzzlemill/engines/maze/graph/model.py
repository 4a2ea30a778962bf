"""A maze as a graph: numbered cells, and a link for each open passage."""

import struct
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple, NotRequired, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.record import shaped
from puzzlemill.core.surface import EDGE, Neighbours, Surface, SurfaceName
from puzzlemill.engines.maze.graph.adjacency import Graph, Indices, graph_of_links
from puzzlemill.engines.maze.graph.grid import INSIDE, OUTSIDE, Grid, grid_for
from puzzlemill.engines.maze.model import Maze
from puzzlemill.engines.maze.tilings import TILINGS, GraphTilingName

Links: TypeAlias = tuple[tuple[int, int], ...]

_SHARES_LINKS = 25_000
"""The most cells for which every possible link is made in advance. More would miss the cache."""

_SOUND, _NOT_NEIGHBOURS, _REPEATED, _NO_BRIDGE = range(4)
_LINK_FAULTS = {
    _NOT_NEIGHBOURS: "joins cells that are not neighbours",
    _REPEATED: "opens a side that another link has opened",
    _NO_BRIDGE: "is a tunnel that does not pass under a straight passage at right angles",
}


class GraphMaze(TypedDict):
    style: Literal["graph"]
    tiling: GraphTilingName
    surface: SurfaceName
    rows: int
    cols: int
    mask: NotRequired[tuple[str, ...]]
    size: int
    links: Links
    start: int
    goal: int


AnyMaze: TypeAlias = Maze | GraphMaze


class Layout(NamedTuple):
    """A maze as kernels take it. Its arrays are shared, and must not be changed."""

    grid: Grid
    links: Indices
    graph: Graph
    exits: Neighbours
    """For each cell and side, the cell that a move through it leads to, or `EDGE` at a wall."""
    open_sides: NDArray[np.uint8]
    """For each cell, a bit for each of its exits."""
    link_numbers: Indices
    """Each link's place among all of the grid's neighbours and tunnels, taken cell by cell."""


_latest: tuple[Links, object, Layout] | None = None


def maze_of(grid: Grid, links: Indices, start: int, goal: int) -> GraphMaze:
    assert grid.name != "square"
    layout = _layout(grid, links)
    if grid.size <= _SHARES_LINKS:
        written = tuple(_possible_links(grid).take(layout.link_numbers).tolist())
    else:
        written = (*struct.iter_unpack("ii", links.data),)
    maze: GraphMaze = {
        "style": "graph",
        "tiling": grid.name,
        "surface": grid.board.name,
        "rows": grid.board.rows,
        "cols": grid.board.cols,
        "size": grid.size,
        "links": written,
        "start": start,
        "goal": goal,
    }
    if grid.mask:
        maze["mask"] = grid.mask
    _remembered(maze, layout)
    return maze


@lru_cache(maxsize=1)
def _possible_links(grid: Grid) -> NDArray[np.object_]:
    """A job's mazes share their links' tuples, which is quicker than making new ones."""
    reach = np.concatenate([grid.neighbours, grid.tunnels], axis=1)
    is_link = reach > np.arange(grid.size)[:, np.newaxis]
    links = np.empty(reach.shape, object)
    pairs = zip(is_link.nonzero()[0].tolist(), reach[is_link].tolist(), strict=True)
    links[is_link] = np.fromiter(pairs, object)
    return links


def layout_of(maze: GraphMaze) -> Layout:
    """Raises `InputError` for a link that the tiling does not allow."""
    links, mask, latest = maze["links"], maze.get("mask"), _latest
    if latest and latest[0] is links and latest[1] == _grid_fields(maze):
        return latest[2]
    grid = grid_for(maze["tiling"], Surface.of(maze), tuple(mask) if mask else None)
    pairs = np.fromiter(chain.from_iterable(links), np.int32, 2 * len(links)).reshape(-1, 2)
    return _remembered(maze, _layout(grid, pairs))


def _remembered(maze: GraphMaze, layout: Layout) -> Layout:
    """Each new maze is solved, checked, graded and fingerprinted in turn, with one layout."""
    global _latest
    if isinstance(maze["links"], tuple):  # Decoded JSON has lists, which may yet be changed.
        _latest = maze["links"], _grid_fields(maze), layout
    return layout


def _grid_fields(maze: GraphMaze) -> object:
    return maze["tiling"], maze["surface"], maze["rows"], maze["cols"], maze.get("mask")


def _layout(grid: Grid, pairs: Indices) -> Layout:
    tables, fault, link = _open_links(grid.neighbours, grid.tunnels, grid.back, pairs)
    if fault != _SOUND:
        raise InputError(f"The link {pairs[link].tolist()} {_LINK_FAULTS[fault]}.")
    return Layout(grid, pairs, Graph(*graph_of_links(grid.size, pairs)), *tables)


@kernel
def _open_links(
    neighbours: Neighbours, tunnels: Neighbours, back: NDArray[np.uint8], links: Indices
) -> tuple[tuple[Neighbours, NDArray[np.uint8], Indices], int, int]:
    """The last three tables of a `Layout`, and the first fault with the link that has it."""
    size, sides, reach = (
        len(neighbours),
        neighbours.shape[1],
        neighbours.shape[1] + tunnels.shape[1],
    )
    exits, open_sides = np.full((size, sides), EDGE, np.int32), np.zeros(size, np.uint8)
    numbers, underground = np.empty(len(links), np.int32), np.empty(len(links), np.int32)
    tables, count = (exits, open_sides, numbers), 0
    for link in range(len(links)):
        if not (0 <= links[link, 0] < size and 0 <= links[link, 1] < size):
            return tables, _NOT_NEIGHBOURS, link
        near, far, way = np.uint32(links[link, 0]), np.uint32(links[link, 1]), -1
        for each in range(sides):
            way += (each + 1) * int(neighbours[near, each] == far)
        if way < 0:
            for each in range(sides, reach):
                way += (each + 1) * int(tunnels[near, each - sides] == far)
            underground[count], count = link, count + 1
        if way < 0:
            return tables, _NOT_NEIGHBOURS, link
        side = np.uint32(way if way < sides else way - sides)
        if exits[near, side] != EDGE or exits[far, back[near, side]] != EDGE:
            return tables, _REPEATED, link
        exits[near, side], exits[far, back[near, side]] = far, near
        open_sides[near] |= 1 << int(side)
        open_sides[far] |= 1 << back[near, side]
        numbers[link] = links[link, 0] * reach + way
    for tunnel in underground[:count]:
        heading = numbers[tunnel] % sides
        if open_sides[neighbours[links[tunnel, 0], heading]] != 0b1010 >> heading % 2:
            return tables, _NO_BRIDGE, int(tunnel)
    return tables, _SOUND, 0


def read(value: object) -> GraphMaze:
    maze = shaped(value, GraphMaze, "a maze")
    size = _cell_count(maze)
    if maze["size"] != size:
        raise InputError(f"The grid has {size:,} cells, but its size is given as {maze['size']}.")
    for name, cell in (("start", maze["start"]), ("goal", maze["goal"])):
        if not 0 <= cell < size:
            raise InputError(f"The {name} {cell} is no cell. They run from 0 to {size - 1}.")
    for link in maze["links"]:
        if not (0 <= link[0] < size and 0 <= link[1] < size):
            raise InputError(f"The link {list(link)} leaves the cells, from 0 to {size - 1}.")
    layout_of(maze)
    return maze


def _cell_count(maze: GraphMaze) -> int:
    name, board = maze["tiling"], Surface.of(maze)
    tiling = TILINGS[name]
    if board.name not in tiling.surfaces:
        raise InputError(f"There is no {name} maze on a {board.title}.")
    if not tiling.fits(board):
        raise InputError(f"The grid cannot be {board.rows}×{board.cols}. {tiling.size_rule}")
    if (cols := tiling.fixed_cols(board.rows)) not in (None, board.cols):
        raise InputError(f"A {name} of {board.rows} rows has {cols} cols, not {board.cols}.")
    lengths = tiling.row_lengths(board)
    if "mask" not in maze:
        return sum(lengths)
    symbols = "".join(maze["mask"])
    if list(map(len, maze["mask"])) != lengths or set(symbols) - {INSIDE, OUTSIDE}:
        raise InputError(f"The mask needs a {INSIDE} or a {OUTSIDE} for each cell of each row.")
    return symbols.count(INSIDE)
