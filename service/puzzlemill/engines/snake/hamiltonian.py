"""Hamiltonian cycles: closed paths through every open cell of a board.

A board with two odd sides has none without crossing a seam. There one spare cell shares a place in
the cycle with its diagonal neighbour, and the snake goes through whichever holds the food. That is
enough, since a snake grows only on the move after a meal, and so never covers every cell.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from puzzlemill.core.surface import EDGE, Cell, Neighbours
from puzzlemill.engines.snake.model import Cells


class Cycle(NamedTuple):
    cells: Cells
    """The cell at each place."""
    places: Cells
    """The place of each open cell."""


def serpentines(rows: int, cols: int) -> Iterator[Cycle]:
    """Cycles for an open board of 2×2 or more. The first runs rightwards along the first row."""
    for down, right, onward in product((1, -1), repeat=3):
        yield _serpentine(rows, cols, down, right, onward)


def cycle_containing(neighbours: Neighbours, body: Sequence[int]) -> Cycle | None:
    """A Hamiltonian cycle that contains the body, or None if this heuristic finds none.

    A shortest path joins the head to the tail. That path is then lengthened by splicing in two free
    cells at a time.
    """
    adjacent = [[cell for cell in row if cell != EDGE] for row in neighbours.tolist()]
    free = {cell for cell, others in enumerate(adjacent) if others} - set(body)
    after = dict(zip(body[1:], body, strict=False))
    if len(body) < 2 or not (join := _head_to_tail(adjacent, free, body)):
        return None
    after.update(join)
    free -= join.keys()
    unexpanded = list(join)
    while unexpanded:
        cell = unexpanded.pop()
        for first, second in product(adjacent[cell], adjacent[after[cell]]):
            if first in free and second in free and second in adjacent[first]:
                after[cell], after[first], after[second] = first, second, after[cell]
                free -= {first, second}
                unexpanded += cell, first, second
                break
    cells = [body[0]]
    while len(cells) < len(after):
        cells.append(after[cells[-1]])
    shared_places = {
        spare: after[cell]
        for spare in free
        for cell in adjacent[spare]
        if cell in after and after[after[cell]] in adjacent[spare]
    }
    is_complete = len(shared_places) == len(free) <= 1
    return _cycle(len(adjacent), cells, shared_places) if is_complete else None


def _head_to_tail(
    adjacent: list[list[int]], free: set[int], body: Sequence[int]
) -> dict[int, int] | None:
    """A shortest path from head to tail over free cells, as a map from each cell to the next."""
    head, tail = body[0], body[-1]
    onward, queue = {tail: tail}, deque([tail])
    while queue:
        cell = queue.popleft()
        # A cycle has at least three cells.
        if head in adjacent[cell] and (len(body) > 2 or cell != tail):
            join = {head: cell}
            while cell != tail:
                join[cell] = onward[cell]
                cell = onward[cell]
            return join
        for other in adjacent[cell]:
            if other in free and other not in onward:
                onward[other] = cell
                queue.append(other)
    return None


@lru_cache(maxsize=16)
def _serpentine(rows: int, cols: int, down: int, right: int, onward: int) -> Cycle:
    """A cycle along the first row that winds back through the rest of the board.

    `down` and `right` mirror it when they are -1, and `onward` reverses it.
    """
    lower = range(1, rows)
    path: list[Cell] = [(0, col) for col in range(cols)]
    # An odd number of columns cannot all be run up and down, so the last ones are run across.
    upright = cols if cols % 2 == 0 else cols - 2 if rows % 2 else 1
    for row in lower:
        path += [(row, col) for col in range(upright, cols)[:: -1 if row % 2 else 1]]
    index = np.arange(rows * cols).reshape(rows, cols)[::down, ::right]
    shared_places = {index[path.pop()]: index[-2, -2]} if rows % 2 and cols % 2 else {}
    for col in reversed(range(upright)):
        path += [(row, col) for row in lower[:: 1 if col % 2 else -1]]
    return _cycle(rows * cols, [index[cell] for cell in path[::onward]], shared_places)


def _cycle(size: int, cells: Sequence[int], shared_places: dict[int, int]) -> Cycle:
    places = np.full(size, EDGE, np.int16)
    places[cells] = np.arange(len(cells))
    for spare, diagonal in shared_places.items():
        places[spare] = places[diagonal]
    return Cycle(np.array(cells, np.int16), places)
