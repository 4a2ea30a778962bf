"""The spanning-tree algorithms for square grids that use only the neighbour table.

Seams and masks are in that table, so these algorithms need no code for either.
"""

import numpy as np

from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.stream import Stream, below
from puzzlemill.core.surface import EDGE, Neighbours
from puzzlemill.engines.maze.carving import (
    join_all,
    new_forest,
    open_wall,
    random_cell,
    random_side,
    sides_to,
)
from puzzlemill.engines.maze.distances import breadth_first
from puzzlemill.engines.maze.model import BLOCKED, SIDE_COUNT, Passages

WALK_TOO_LONG = (
    "The random walk ran out of steps, as it does in a long, thin mask. "
    "Use a generator other than wilson or aldous-broder."
)


@kernel
def backtracker(
    neighbours: Neighbours, passages: Passages, stream: Stream, all_open: Passages
) -> None:
    """Randomised depth-first search (the recursive backtracker). Winding, with few forks."""
    # The sides of each cell that face unvisited cells. Index -1, which is `EDGE`, is a spare.
    unvisited = np.empty(len(all_open) + 1, np.uint8)
    for place, sides in enumerate(all_open):
        unvisited[place] = sides
    forks, waiting = np.empty(len(all_open), np.uint32), 0
    cell = np.uint32(random_cell(passages, stream))
    while True:
        for direction in range(4):
            unvisited[neighbours[cell, direction]] &= 0b1111 ^ 1 << (direction ^ 2)
        while not unvisited[cell]:
            if not waiting:
                return
            waiting -= 1
            cell = forks[waiting]
        forks[waiting] = cell
        waiting += int(SIDE_COUNT[unvisited[cell]] > 1)
        way = random_side(unvisited[cell], stream)
        passages[cell] |= 1 << way
        cell = np.uint32(neighbours[cell, way])
        passages[cell] = 1 << (way ^ 2)


@kernel
def hunt_and_kill(neighbours: Neighbours, passages: Passages, stream: Stream) -> None:
    """Hunt-and-kill: walk until stuck, then restart at the first unvisited cell by the maze."""
    cell = random_cell(passages, stream)
    hunt_from = len(passages)  # No unvisited cell before this one touches the maze.
    while True:
        unvisited = sides_to(neighbours, passages, cell, False)
        for direction in range(4):
            if unvisited >> direction & 1:
                hunt_from = min(hunt_from, neighbours[cell, direction])
        if unvisited:
            cell = open_wall(neighbours, passages, cell, random_side(unvisited, stream))
            continue
        while hunt_from < len(passages) and (
            passages[hunt_from] or not sides_to(neighbours, passages, hunt_from, True)
        ):
            hunt_from += 1
        if hunt_from == len(passages):
            return
        cell = hunt_from
        carved = sides_to(neighbours, passages, cell, True)
        open_wall(neighbours, passages, cell, random_side(carved, stream))


@kernel
def growing_tree(
    neighbours: Neighbours, passages: Passages, stream: Stream, newest_percent: int
) -> None:
    """Growing tree: extend the newest cell that has an unvisited neighbour, or a random one."""
    # Both lists hold every such cell. One with no unvisited neighbour is dropped when drawn.
    by_age, pool = np.empty(len(passages), np.int32), np.empty(len(passages), np.int32)
    by_age[0] = pool[0] = random_cell(passages, stream)
    aged = pooled = 1
    while True:
        newest = below(stream, 100) < newest_percent
        cell = unvisited = 0
        while not unvisited:
            if not aged or not pooled:
                return
            place = aged - 1 if newest else below(stream, pooled)
            cell = int(by_age[place] if newest else pool[place])
            unvisited = sides_to(neighbours, passages, cell, False)
            if not unvisited and newest:
                aged -= 1
            elif not unvisited:
                pooled -= 1
                pool[place] = pool[pooled]
        grown = open_wall(neighbours, passages, cell, random_side(unvisited, stream))
        by_age[aged] = pool[pooled] = grown
        aged, pooled = aged + 1, pooled + 1


@kernel
def prim(neighbours: Neighbours, passages: Passages, stream: Stream) -> None:
    """Randomised Prim's algorithm: attach a random frontier cell. Many short dead ends."""
    frontier, count = np.empty(len(passages), np.int32), 0
    found = np.zeros(len(passages), np.bool_)
    cell = random_cell(passages, stream)
    found[cell] = True
    while True:
        for direction in range(4):
            beyond = neighbours[cell, direction]
            if beyond != EDGE and not found[beyond]:
                frontier[count], found[beyond] = beyond, True
                count += 1
        if not count:
            return
        if not passages[cell]:
            # The first cell has no passage to show that it is in the maze, so it makes one.
            unvisited = sides_to(neighbours, passages, cell, False)
            open_wall(neighbours, passages, cell, random_side(unvisited, stream))
        place = below(stream, count)
        cell, count = int(frontier[place]), count - 1
        frontier[place] = frontier[count]
        if not passages[cell]:
            carved = sides_to(neighbours, passages, cell, True)
            open_wall(neighbours, passages, cell, random_side(carved, stream))


@kernel
def kruskal(neighbours: Neighbours, passages: Passages, stream: Stream) -> None:
    """Randomised Kruskal's algorithm: in random order, open each wall that closes no loop."""
    join_all(neighbours, passages, new_forest(len(passages)), stream)


@kernel
def binary_tree(
    neighbours: Neighbours, passages: Passages, stream: Stream, all_open: Passages
) -> None:
    """Binary tree: open each cell toward the last cell, so right or down on a whole plane."""
    root = len(passages) - 1
    while passages[root] == BLOCKED:
        root -= 1
    distance, reached = breadth_first(neighbours, all_open, root)
    for cell in reached[1:]:
        nearer = 0
        for direction in range(4):
            beyond = neighbours[cell, direction]
            if beyond != EDGE and distance[beyond] < distance[cell]:
                nearer |= 1 << direction
        open_wall(neighbours, passages, cell, random_side(nearer, stream))


@kernel
def wilson(neighbours: Neighbours, passages: Passages, stream: Stream, steps: int) -> None:
    """Wilson's algorithm: from each cell, add a loop-erased random walk that ends at the maze.

    Every spanning tree is equally likely.
    """
    root = random_cell(passages, stream)
    # Keeping only the last way out of each cell is what erases the loops.
    way_out = np.empty(len(passages), np.int8)
    for first in range(len(passages)):
        cell = first
        while cell != root and not passages[cell]:
            direction = below(stream, 4)
            if neighbours[cell, direction] != EDGE:
                way_out[cell], cell = direction, neighbours[cell, direction]
            steps -= 1
            if steps < 0:
                raise NoPuzzleError("budget", WALK_TOO_LONG)
        met, cell = cell, first
        while cell != met:
            cell = open_wall(neighbours, passages, cell, int(way_out[cell]))


@kernel
def aldous_broder(neighbours: Neighbours, passages: Passages, stream: Stream, steps: int) -> None:
    """The Aldous-Broder algorithm: walk at random, and open the wall into each unvisited cell.

    Every spanning tree is equally likely.
    """
    missing = -1
    for sides in passages:
        missing += int(sides != BLOCKED)
    cell = random_cell(passages, stream)
    while missing:
        direction = below(stream, 4)
        beyond = neighbours[cell, direction]
        if beyond != EDGE:
            if not passages[beyond]:
                open_wall(neighbours, passages, cell, direction)
                missing -= 1
            cell = beyond
        steps -= 1
        if steps < 0:
            raise NoPuzzleError("budget", WALK_TOO_LONG)
