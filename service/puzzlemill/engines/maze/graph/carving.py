"""From a grid to a maze's links: bridges, a carver's spanning tree, and braids. All is frozen.

Where a tiling has tunnels, its bridges are placed first. The cells that they join are contracted
into single nodes, so that a carver sees an ordinary multigraph and needs no code for weaving.
"""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import inner_kernel, kernel
from puzzlemill.core.stream import Stream, below, shuffle
from puzzlemill.core.surface import EDGE, Neighbours
from puzzlemill.engines.maze.carving import find_root, new_forest
from puzzlemill.engines.maze.graph.adjacency import NONE, Flags, Graph, Indices, contracted
from puzzlemill.engines.maze.graph.grid import WALLS_A_CELL, Grid

OpenSides: TypeAlias = NDArray[np.uint8]
"""For each cell, one bit for each side that is open."""

_CELLS_A_BRIDGE = 9
_SIDE_COUNT = np.array([sides.bit_count() for sides in range(1 << WALLS_A_CELL)], np.uint8)


class Groundwork(NamedTuple):
    """A grid with its bridges built and every other wall closed."""

    grid: Grid
    graph: Graph
    """What a carver must span."""
    walls: Indices
    """The wall that each of the graph's arcs goes through."""
    nodes: Indices
    """The node that each cell belongs to, or `NONE` for a bridge."""
    neighbours: Neighbours
    """The grid's, except that a tunnel's mouths face each other and a bridge's flanks nothing."""
    open_sides: OpenSides

    def opened(self, tree: Indices) -> OpenSides:
        return _opened(self.neighbours, self.grid.back, self.open_sides, self.walls, tree)


def groundwork(grid: Grid, stream: Stream, spared: tuple[int, int] = (NONE, NONE)) -> Groundwork:
    """Neither of the `spared` cells becomes a bridge, or is joined to another cell by one."""
    if not grid.tiling.has_tunnels:
        return _flat_groundwork(grid)
    neighbours, open_sides = grid.neighbours.copy(), np.zeros(grid.size, np.uint8)
    nodes, count = _build_bridges(neighbours, grid.tunnels, open_sides, stream, *spared)
    first, target, arcs = contracted(*grid.graph, nodes, count)
    return Groundwork(
        grid, Graph(first, target), grid.walls.take(arcs), nodes, neighbours, open_sides
    )


@lru_cache(maxsize=1)
def _flat_groundwork(grid: Grid) -> Groundwork:
    nodes, open_sides = np.arange(grid.size, dtype=np.int32), np.zeros(grid.size, np.uint8)
    return Groundwork(grid, grid.graph, grid.walls, nodes, grid.neighbours, open_sides)


@kernel
def _build_bridges(
    neighbours: Neighbours,
    tunnels: Neighbours,
    open_sides: OpenSides,
    stream: Stream,
    spared: int,
    also_spared: int,
) -> tuple[Indices, int]:
    """Make bridges of random cells. Returns each cell's node, and the number of nodes."""
    size = len(neighbours)
    forest, sites = new_forest(size), new_forest(size)
    is_bridge, is_reserved = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    for cell in (spared, also_spared):
        if cell != NONE:
            is_reserved[cell] = True
            for beyond in neighbours[cell]:
                if beyond != EDGE:
                    is_reserved[beyond] = True
    wanted = max(1, size // _CELLS_A_BRIDGE)
    for left in range(size, 0, -1):
        place = below(stream, left)
        site, sites[place] = int(sites[place]), sites[left - 1]
        if is_reserved[site] or not _has_room(neighbours, tunnels, is_bridge, forest, site):
            continue
        # A way round one corner keeps the bridge's two passages in one piece of the grid.
        corner = neighbours[neighbours[site, 1], 0]
        is_bridge[site] = is_reserved[corner] = True
        over = below(stream, 2)
        for side in range(4):
            beyond, opposite = int(neighbours[site, side]), int(neighbours[site, side ^ 2])
            open_sides[beyond] |= 1 << (side ^ 2)
            is_reserved[beyond] = True
            forest[find_root(forest, beyond)] = find_root(forest, opposite)
            if side % 2 != over:
                neighbours[beyond, side ^ 2] = opposite
        neighbours[site, 1 - over] = neighbours[site, 3 - over] = EDGE
        open_sides[site], wanted = 0b0101 << over, wanted - 1
        if not wanted:
            break
    nodes, count = np.full(size, NONE, np.int32), 0
    for cell in range(size):
        if not is_bridge[cell]:
            root = find_root(forest, cell)
            if nodes[root] == NONE:
                nodes[root], count = count, count + 1
            nodes[cell] = nodes[root]
    return nodes, count


@inner_kernel
def _has_room(
    neighbours: Neighbours, tunnels: Neighbours, is_bridge: Flags, forest: Indices, site: int
) -> bool:
    """Whether both passages can cross here without closing a loop, with a free corner below."""
    for side in range(4):
        beyond = neighbours[site, side]
        if beyond == EDGE or tunnels[beyond, side ^ 2] == EDGE:
            return False
    right, down = int(neighbours[site, 0]), int(neighbours[site, 1])
    corner = neighbours[down, 0]
    if corner == EDGE or is_bridge[corner] or corner == tunnels[down, 0]:
        return False
    east, west = find_root(forest, right), find_root(forest, int(neighbours[site, 2]))
    south, north = find_root(forest, down), find_root(forest, int(neighbours[site, 3]))
    is_twice = min(east, west) == min(north, south) and max(east, west) == max(north, south)
    return east != west and north != south and not is_twice


@kernel
def _opened(
    neighbours: Neighbours,
    back: NDArray[np.uint8],
    open_sides: OpenSides,
    walls: Indices,
    tree: Indices,
) -> OpenSides:
    open_sides = open_sides.copy()
    for arc in tree:
        wall = np.uint32(walls[np.uint32(arc)])
        cell, side = wall // WALLS_A_CELL, wall % WALLS_A_CELL
        open_sides[cell] |= 1 << side
        open_sides[np.uint32(neighbours[cell, side])] |= 1 << back[cell, side]
    return open_sides


@kernel
def braid(
    neighbours: Neighbours,
    back: NDArray[np.uint8],
    open_sides: OpenSides,
    stream: Stream,
    percent: int,
) -> None:
    """Open a second side of `percent` of the dead ends, which makes loops."""
    dead_ends, count = np.empty(len(open_sides) + 1, np.int32), 0
    for place, sides in enumerate(open_sides):
        dead_ends[count] = place
        count += int(_SIDE_COUNT[sides] == 1)
    shuffle(stream, dead_ends[:count])
    to_remove, closed = (count * percent + 50) // 100, np.empty(WALLS_A_CELL, np.int64)
    for cell in dead_ends[:count]:
        choices = 0
        for each in range(neighbours.shape[1]):
            closed[choices] = each
            choices += int(neighbours[cell, each] != EDGE and not open_sides[cell] >> each & 1)
        if to_remove > 0 and choices and _SIDE_COUNT[open_sides[cell]] == 1:
            side = int(closed[below(stream, choices)])
            beyond = neighbours[cell, side]
            to_remove -= 2 if _SIDE_COUNT[open_sides[beyond]] == 1 else 1
            open_sides[cell] |= 1 << side
            open_sides[beyond] |= 1 << back[cell, side]


@kernel
def links_of(neighbours: Neighbours, open_sides: OpenSides) -> Indices:
    """Each open passage once, with its lower cell first, in sorted order."""
    total = 0
    for sides in open_sides:
        total += int(_SIDE_COUNT[sides])
    links, count = np.empty((total // 2 + 1, 2), np.int32), 0
    for cell in range(len(open_sides)):
        begun = count
        for side in range(neighbours.shape[1]):
            links[count, 0], links[count, 1] = cell, neighbours[cell, side]
            count += int(open_sides[cell] >> side & 1) & int(neighbours[cell, side] > cell)
        for last in range(begun + 1, count):
            for place in range(last, begun, -1):
                one, other = links[place - 1, 1], links[place, 1]
                links[place - 1, 1], links[place, 1] = min(one, other), max(one, other)
    return links[:count]
