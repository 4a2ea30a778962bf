"""A fingerprint that turned, mirrored and slid copies share, with no list of symmetries.

It is the canonical form of a combinatorial map. Stand at one end of the maze, face an open side,
and choose a direction of turning. Then explore breadth first, and note which sides of each cell
are open, counted round from the side by which it was entered. The notes do not depend on how the
maze lies on the page, and the maze can be drawn again from them. There are only a few ways to
begin, and the lowest of their readings is the fingerprint.
"""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import inner_kernel, kernel
from puzzlemill.core.surface import EDGE, LEFT, RIGHT, Neighbours
from puzzlemill.engines.maze.graph.adjacency import Indices
from puzzlemill.engines.maze.graph.grid import LOWEST_BIT, Grid
from puzzlemill.engines.maze.graph.model import GraphMaze, layout_of

Bytes: TypeAlias = NDArray[np.uint8]

_GLANCE = 12
"""Most ways to begin are ruled out within this many cells."""
_REVERSED_BITS = np.array([int(f"{bits:08b}"[::-1], 2) for bits in range(256)], np.int64)


def fingerprint(maze: GraphMaze) -> bytes:
    """Start and goal count alike, since a maze turned upside down has them swapped."""
    layout = layout_of(maze)
    grid, ends = layout.grid, (maze["start"], maze["goal"])
    heading, twists, labels = _invariants(grid)
    # Only a tunnel's exit differs from its neighbour, and reading one table less is quicker.
    neighbours = grid.neighbours if grid.tiling.has_tunnels else layout.exits
    tables = neighbours, grid.back, grid.side_counts, twists, labels
    return heading + _lowest_reading(layout.exits, layout.open_sides, *tables, *ends).tobytes()


@lru_cache(maxsize=1)
def _invariants(grid: Grid) -> tuple[bytes, Bytes, Bytes]:
    """What all copies share, the sides that cross a twisted seam, and a label for each cell."""
    board = grid.board
    girth = {"plane": 0, "torus": min(board.rows, board.cols)}.get(board.name, board.rows)
    twists = np.isin(grid.seams, (RIGHT, LEFT)) & board.twisted
    # Round a hub, no symmetry takes a cell out of its row. Neighbours' rows differ by at most one.
    rows = np.repeat(np.arange(board.rows), grid.row_lengths)[grid.unmasked]
    labels = rows % 128 if grid.tiling.hub(board) else np.zeros(grid.size)
    heading = f"{grid.name} {board.name} {girth} ".encode()
    return heading, twists.astype(np.uint8), labels.astype(np.uint8)


@kernel
def _lowest_reading(
    exits: Neighbours,
    open_sides: Bytes,
    neighbours: Neighbours,
    back: Bytes,
    side_counts: Bytes,
    twists: Bytes,
    labels: Bytes,
    start: int,
    goal: int,
) -> Bytes:
    size, labels = len(exits), labels.copy()
    labels[start] |= 128
    labels[goal] |= 128
    queue, is_found = np.empty((size + 1, 3), np.int32), np.zeros(size, np.bool_)
    lowest, reading = np.full(2 * size, 255, np.uint8), np.zeros(2 * size, np.uint8)
    tables = neighbours, open_sides, back, side_counts, twists, labels
    glance = 2 * min(size, _GLANCE)
    for is_glancing in (True, False):
        for cell in (start, goal):
            for way in range(2 * int(side_counts[cell])):
                if exits[cell, way // 2] == EDGE:
                    continue
                queue[0, 0], queue[0, 1], queue[0, 2] = cell, way // 2, way % 2
                _read(exits, tables, queue, is_found, reading[:glance])
                if _is_lower(lowest, reading[:glance]):
                    continue
                if not is_glancing:
                    _read(exits, tables, queue, is_found, reading)
                read = reading[:glance] if is_glancing else reading
                if _is_lower(read, lowest):
                    for place, value in enumerate(read):
                        lowest[place] = value
    return lowest


@inner_kernel
def _read(
    exits: Neighbours,
    tables: tuple[Neighbours, Bytes, Bytes, Bytes, Bytes, Bytes],
    queue: Indices,
    is_found: NDArray[np.bool_],
    reading: Bytes,
) -> None:
    """Fill `reading` with two bytes a cell: its open sides, and its label or its tunnels.

    A row of the queue is a cell, the side by which it is entered, and 1 to count anticlockwise.
    """
    neighbours, open_sides, back, side_counts, twists, labels = tables
    is_found[queue[0, 0]], count, done = True, 1, 0
    while done < min(count, len(reading) // 2):
        cell, entry, is_mirrored = np.uint32(queue[done, 0]), int(queue[done, 1]), queue[done, 2]
        sides, step = int(np.int64(side_counts[cell])), 1 - 2 * int(is_mirrored)
        twice_round = int(np.int64(open_sides[cell])) * ((1 << sides) + 1)
        seen = twice_round >> (entry + int(is_mirrored)) & (1 << sides) - 1
        seen = int(_REVERSED_BITS[seen]) >> (8 - sides) if is_mirrored else seen
        onward, tunnels = seen ^ int(done > 0), 0
        while onward:
            turned, onward = int(LOWEST_BIT[onward]), onward & (onward - 1)
            way = entry + step * turned
            side = np.uint32(way + sides * (int(way < 0) - int(way >= sides)))
            beyond, twist = np.uint32(exits[cell, side]), twists[cell, side]
            if beyond != neighbours[cell, side]:
                twist ^= twists[neighbours[cell, side], side]
                tunnels |= 1 << turned
            queue[count, 0], queue[count, 1] = beyond, back[cell, side]
            queue[count, 2] = is_mirrored ^ twist
            count += int(not is_found[beyond])
            is_found[beyond] = True
        reading[2 * done], reading[2 * done + 1] = seen, labels[cell] | tunnels
        done += 1
    for place in range(count):
        is_found[queue[place, 0]] = False


@inner_kernel
def _is_lower(one: Bytes, other: Bytes) -> bool:
    """Whether `one` sorts before `other`, as far as both go."""
    for place in range(min(len(one), len(other))):
        if one[place] != other[place]:
            return bool(one[place] < other[place])
    return False
