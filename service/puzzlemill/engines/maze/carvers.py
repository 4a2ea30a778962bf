"""The carvers that see only who neighbours whom, and so need no care for seams or masks."""

import numpy as np

from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.stream import Stream, below
from puzzlemill.core.surface import EDGE, Neighbours
from puzzlemill.engines.maze.carving import (
    join_all,
    knock_through,
    new_forest,
    random_cell,
    random_side,
    sides_to,
)
from puzzlemill.engines.maze.flood import flood
from puzzlemill.engines.maze.model import BLOCKED, SIDE_COUNT, Passages

_WALK_TOO_LONG = (
    "The random walk ran out of steps, as it does in a long, thin mask. "
    "Use a generator other than wilson or aldous-broder."
)


@kernel
def backtracker(
    neighbours: Neighbours, passages: Passages, stream: Stream, field: Passages
) -> None:
    """Walk into new cells, and back up when there are none. Long, winding, with few forks."""
    # The sides of each cell that face new cells. The spare place at the end stands for `EDGE`.
    fresh = np.empty(len(field) + 1, np.uint8)
    for place, sides in enumerate(field):
        fresh[place] = sides
    forks, waiting = np.empty(len(field), np.uint32), 0
    cell = np.uint32(random_cell(passages, stream))
    while True:
        for direction in range(4):
            fresh[neighbours[cell, direction]] &= 0b1111 ^ 1 << (direction ^ 2)
        while not fresh[cell]:
            if not waiting:
                return
            waiting -= 1
            cell = forks[waiting]
        forks[waiting] = cell
        waiting += int(SIDE_COUNT[fresh[cell]] > 1)
        way = random_side(fresh[cell], stream)
        passages[cell] |= 1 << way
        cell = np.uint32(neighbours[cell, way])
        passages[cell] = 1 << (way ^ 2)


@kernel
def hunt_and_kill(neighbours: Neighbours, passages: Passages, stream: Stream) -> None:
    """Walk into new cells. When stuck, go on from the first new cell that touches the maze."""
    cell = random_cell(passages, stream)
    hunted = len(passages)  # No new cell before this one touches the maze.
    while True:
        fresh = sides_to(neighbours, passages, cell, False)
        for direction in range(4):
            if fresh >> direction & 1:
                hunted = min(hunted, neighbours[cell, direction])
        if fresh:
            cell = knock_through(neighbours, passages, cell, random_side(fresh, stream))
            continue
        while hunted < len(passages) and (
            passages[hunted] or not sides_to(neighbours, passages, hunted, True)
        ):
            hunted += 1
        if hunted == len(passages):
            return
        cell = hunted
        carved = sides_to(neighbours, passages, cell, True)
        knock_through(neighbours, passages, cell, random_side(carved, stream))


@kernel
def growing_tree(
    neighbours: Neighbours, passages: Passages, stream: Stream, newest_percent: int
) -> None:
    """Grow from the newest cell that can still grow, or else from any such cell at random."""
    # Both lists hold every such cell, and drop the others when they meet them.
    by_age, pool = np.empty(len(passages), np.int32), np.empty(len(passages), np.int32)
    by_age[0] = pool[0] = random_cell(passages, stream)
    aged = pooled = 1
    while True:
        newest = below(stream, 100) < newest_percent
        cell = fresh = 0
        while not fresh:
            if not aged or not pooled:
                return
            place = aged - 1 if newest else below(stream, pooled)
            cell = int(by_age[place] if newest else pool[place])
            fresh = sides_to(neighbours, passages, cell, False)
            if not fresh and newest:
                aged -= 1
            elif not fresh:
                pooled -= 1
                pool[place] = pool[pooled]
        grown = knock_through(neighbours, passages, cell, random_side(fresh, stream))
        by_age[aged] = pool[pooled] = grown
        aged, pooled = aged + 1, pooled + 1


@kernel
def prim(neighbours: Neighbours, passages: Passages, stream: Stream) -> None:
    """Attach a random cell of the frontier to the maze. Radial, with many short dead ends."""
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
            fresh = sides_to(neighbours, passages, cell, False)
            knock_through(neighbours, passages, cell, random_side(fresh, stream))
        place = below(stream, count)
        cell, count = int(frontier[place]), count - 1
        frontier[place] = frontier[count]
        if not passages[cell]:
            carved = sides_to(neighbours, passages, cell, True)
            knock_through(neighbours, passages, cell, random_side(carved, stream))


@kernel
def kruskal(neighbours: Neighbours, passages: Passages, stream: Stream) -> None:
    """Take the walls in random order, and knock down each that closes no loop."""
    join_all(neighbours, passages, new_forest(len(passages)), stream)


@kernel
def binary_tree(
    neighbours: Neighbours, passages: Passages, stream: Stream, field: Passages
) -> None:
    """Open each cell toward the last one: on a whole plane, to the right or downward."""
    root = len(passages) - 1
    while passages[root] == BLOCKED:
        root -= 1
    distance, reached = flood(neighbours, field, root)
    for cell in reached[1:]:
        nearer = 0
        for direction in range(4):
            beyond = neighbours[cell, direction]
            if beyond != EDGE and distance[beyond] < distance[cell]:
                nearer |= 1 << direction
        knock_through(neighbours, passages, cell, random_side(nearer, stream))


@kernel
def wilson(neighbours: Neighbours, passages: Passages, stream: Stream, steps: int) -> None:
    """From each cell, wander until the maze is met, and carve that walk without its loops.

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
                raise NoPuzzleError("budget", _WALK_TOO_LONG)
        met, cell = cell, first
        while cell != met:
            cell = knock_through(neighbours, passages, cell, int(way_out[cell]))


@kernel
def aldous_broder(neighbours: Neighbours, passages: Passages, stream: Stream, steps: int) -> None:
    """Wander at random, and carve the way by which each cell is first entered.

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
                knock_through(neighbours, passages, cell, direction)
                missing -= 1
            cell = beyond
        steps -= 1
        if steps < 0:
            raise NoPuzzleError("budget", _WALK_TOO_LONG)
