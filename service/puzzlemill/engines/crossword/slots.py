"""Where words can lie on a surface: the slots of a pattern, and the room in an empty grid."""

from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.surface import DOWN, EDGE, RIGHT, Surface

Numbers: TypeAlias = NDArray[np.int64]

WAYS = (RIGHT, DOWN)
"""The directions in which words run. `way ^ 1` is the other one, and `way ^ 2` is backwards."""


class Slot(NamedTuple):
    way: int
    cells: list[int]
    closed: bool = False
    """Whether it runs right round the surface, and so has no first cell."""


@lru_cache(maxsize=8)
def steps_on(surface: Surface) -> list[list[int]]:
    """`steps[direction][cell]`: the neighbour table in the form that plain Python reads fastest."""
    steps: list[list[int]] = surface.neighbours.T.tolist()
    return steps


def runs_of(surface: Surface, open_cells: Set[int]) -> list[Slot]:
    """Every maximal run of open cells, across and then down, lone cells included."""
    steps = steps_on(surface)
    in_order = sorted(open_cells)
    runs = []
    for way in WAYS:
        ahead, behind = steps[way], steps[way ^ 2]
        unvisited = set(open_cells)
        firsts = [cell for cell in in_order if behind[cell] not in unvisited]
        # Whatever no first cell leads to is on a ring.
        for closed, starts in ((False, firsts), (True, in_order)):
            for cell in starts:
                cells = []
                while cell in unvisited:
                    unvisited.remove(cell)
                    cells.append(cell)
                    cell = ahead[cell]
                if cells:
                    runs.append(Slot(way, cells, closed))
    return runs


def slots_of(surface: Surface, open_cells: Set[int]) -> list[Slot]:
    return [run for run in runs_of(surface, open_cells) if len(run.cells) > 1]


def slot_from(surface: Surface, first: int, way: int, length: int) -> Slot:
    ahead = steps_on(surface)[way]
    cells = [first]
    while len(cells) < length and ahead[cells[-1]] != EDGE:
        cells.append(ahead[cells[-1]])
    return Slot(way, cells)


def crosses_seam(surface: Surface, slot: Slot) -> bool:
    return any(surface.at_side(surface.cell(cell), slot.way) for cell in slot.cells[:-1])


def are_connected(surface: Surface, open_cells: Set[int]) -> bool:
    steps = steps_on(surface)
    unreached = set(open_cells)
    reached = [unreached.pop()] if unreached else []
    for cell in reached:
        for step in steps:
            if step[cell] in unreached:
                unreached.remove(step[cell])
                reached.append(step[cell])
    return not unreached


class Room(NamedTuple):
    """For each cell and way, what a word that starts there can do in an empty grid."""

    longest: Numbers
    """The most letters that it can have."""
    unbroken: Numbers
    """The most letters that it can have without crossing a seam."""


@lru_cache(maxsize=8)
def room_on(surface: Surface) -> Room:
    rows, cols = np.divmod(np.arange(surface.size), surface.cols)
    unbroken = np.stack([surface.cols - cols, surface.rows - rows], axis=1)
    longest = unbroken.copy()
    # Sliding along a glued line changes nothing, so one walk measures it for all of its cells.
    if surface.wraps_across:
        laps = [_lap(surface, surface.index((row, 0)), RIGHT) for row in range(surface.rows)]
        longest[:, RIGHT] = np.repeat(laps, surface.cols)
    if surface.wraps_down:
        longest[:, DOWN] = _lap(surface, 0, DOWN)
    return Room(longest, unbroken)


def longest_on(surface: Surface) -> int:
    return int(room_on(surface).longest.max())


def length_fault(length: int, surface: Surface) -> str | None:
    """Why no word of this length can lie in the grid, if none can."""
    longest = longest_on(surface)
    if length < 2:
        return "it has only one letter"
    if length > longest:
        return f"it has {length} letters, and the grid has room for {longest}"
    return None


def _lap(surface: Surface, first: int, way: int) -> int:
    """How far a word can run round before it touches its start, end on or side by side."""
    steps = steps_on(surface)
    touching = {steps[direction][first] for direction in (way ^ 1, way ^ 2, way ^ 3)}
    length, cell = 1, steps[way][first]
    while cell not in touching:
        length, cell = length + 1, steps[way][cell]
    return length
