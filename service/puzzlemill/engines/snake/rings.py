"""Rings: closed ways through every open cell of a board.

A board with two odd sides has none. There one cell shares a place in the ring with its diagonal
neighbour, and the snake goes through whichever holds the food. That is enough, since a snake grows
only on the move after a meal, and so is never as long as the board has cells.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from puzzlemill.core.surface import EDGE, Cell, Neighbours
from puzzlemill.engines.snake.model import Cells


class Ring(NamedTuple):
    cells: Cells
    """The cell at each place."""
    places: Cells
    """The place of each open cell."""


def serpentines(rows: int, cols: int) -> Iterator[Ring]:
    """Rings for an open board of 2×2 or more. The first runs rightwards along the first row."""
    for down, right, onward in product((1, -1), repeat=3):
        yield _serpentine(rows, cols, down, right, onward)


def threaded(neighbours: Neighbours, body: Sequence[int]) -> Ring | None:
    """A ring along which a body lies, if one is easily found.

    The head is joined to the tail, and the join then takes in free cells, two at a time.
    """
    beside = [[cell for cell in row if cell != EDGE] for row in neighbours.tolist()]
    free = {cell for cell, others in enumerate(beside) if others} - set(body)
    after = dict(zip(body[1:], body, strict=False))
    if len(body) < 2 or not (join := _join(beside, free, body)):
        return None
    after.update(join)
    free -= join.keys()
    loose = list(join)
    while loose:
        cell = loose.pop()
        for first, second in product(beside[cell], beside[after[cell]]):
            if first in free and second in free and second in beside[first]:
                after[cell], after[first], after[second] = first, second, after[cell]
                free -= {first, second}
                loose += cell, first, second
                break
    cells = [body[0]]
    while len(cells) < len(after):
        cells.append(after[cells[-1]])
    twins = {
        spare: after[cell]
        for spare in free
        for cell in beside[spare]
        if cell in after and after[after[cell]] in beside[spare]
    }
    return _ring(len(beside), cells, twins) if len(twins) == len(free) <= 1 else None


def _join(beside: list[list[int]], free: set[int], body: Sequence[int]) -> dict[int, int] | None:
    """A shortest way from head to tail over free cells, as the cell after each."""
    head, tail = body[0], body[-1]
    onward, queue = {tail: tail}, deque([tail])
    while queue:
        cell = queue.popleft()
        # A ring has at least three cells.
        if head in beside[cell] and (len(body) > 2 or cell != tail):
            join = {head: cell}
            while cell != tail:
                join[cell] = onward[cell]
                cell = onward[cell]
            return join
        for other in beside[cell]:
            if other in free and other not in onward:
                onward[other] = cell
                queue.append(other)
    return None


@lru_cache(maxsize=16)
def _serpentine(rows: int, cols: int, down: int, right: int, onward: int) -> Ring:
    """Along the first row and winding back, then mirrored or reversed for each -1."""
    lower = range(1, rows)
    way: list[Cell] = [(0, col) for col in range(cols)]
    # An odd number of columns cannot all be run up and down, so the last ones are run across.
    upright = cols if cols % 2 == 0 else cols - 2 if rows % 2 else 1
    for row in lower:
        way += [(row, col) for col in range(upright, cols)[:: -1 if row % 2 else 1]]
    index = np.arange(rows * cols).reshape(rows, cols)[::down, ::right]
    twins = {index[way.pop()]: index[-2, -2]} if rows % 2 and cols % 2 else {}
    for col in reversed(range(upright)):
        way += [(row, col) for row in lower[:: 1 if col % 2 else -1]]
    return _ring(rows * cols, [index[cell] for cell in way[::onward]], twins)


def _ring(size: int, cells: Sequence[int], twins: dict[int, int]) -> Ring:
    places = np.full(size, EDGE, np.int16)
    places[cells] = np.arange(len(cells))
    for spare, twin in twins.items():
        places[spare] = places[twin]
    return Ring(np.array(cells, np.int16), places)
