"""Where a graph maze's walls, gates and routes lie in the picture."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from puzzlemill.core.scene import Point
from puzzlemill.core.seams import gate_name
from puzzlemill.core.surface import DOWN, EDGE, OFFSETS, RIGHT
from puzzlemill.engines.maze.graph.adjacency import Flags, Indices
from puzzlemill.engines.maze.graph.model import Layout
from puzzlemill.engines.maze.graph.outlines import Outlines
from puzzlemill.engines.maze.marking import Door
from puzzlemill.engines.maze.tilings.tiling import NO_SIDE, Points

_LABEL_GAP = 0.45


class Gate(NamedTuple):
    """One side of a place where a passage crosses a seam. The other side has the same name."""

    name: str
    cell: int
    side: int
    at: Point
    """Where its name is written."""


class Figure(Outlines):
    def __init__(self, layout: Layout) -> None:
        super().__init__(grid := layout.grid)
        self.exits = layout.exits
        self._is_side: Flags = grid.moves != NO_SIDE
        self._is_open: Flags = self.exits != EDGE
        # A tunnel goes through the flanks of a bridge, although they are closed to a walker on it.
        is_entered = self._is_open[grid.neighbours, grid.back] & (grid.neighbours != EDGE)
        self._is_passed = self._is_open | is_entered
        self._is_wall: Flags = self._is_side & ~self._is_open

    def outer_doors(self, cell: int) -> list[Door]:
        """The sides of a cell that have no other cell beyond them."""
        grid = self.grid
        is_outer = self._is_side[cell] & (grid.neighbours[cell] == EDGE) & (grid.seams[cell] < 0)
        found = []
        for side in np.flatnonzero(is_outer).tolist():
            outward = self.doors[cell, side] - grid.centres[cell]
            at, direction = self.doors[cell, side].tolist(), (outward / np.hypot(*outward)).tolist()
            found.append(Door(side, tuple(at), tuple(direction)))
        return found

    def leave_open(self, cell: int, side: int) -> None:
        """Make a gap in the outer wall. Call it before asking for the walls or floors."""
        self._is_wall[cell, side], self._is_passed[cell, side] = False, True

    @cached_property
    def walls(self) -> Points:
        if not self.grid.tiling.inset:
            return self.sides[self._is_wall & self._is_own]
        inner, mouths = self._inset
        jambs = np.stack([inner[self._is_passed], mouths[self._is_passed]], axis=2)
        return np.concatenate([inner[self._is_wall], jambs.reshape(-1, 2, 2)])

    @cached_property
    def thresholds(self) -> Points:
        """The open sides, by which moves can be counted."""
        return self.sides[self._is_open & self._is_own]

    @cached_property
    def floors(self) -> Points:
        """Where walls are inset, the quadrilaterals between them."""
        inner, mouths = self._inset
        porches = np.concatenate([inner[:, :, ::-1], mouths], axis=2)[self._is_passed]
        return np.concatenate([inner[:, :, 0], porches])

    @cached_property
    def gates(self) -> list[Gate]:
        grid, found = self.grid, list[Gate]()
        for seam in (RIGHT, DOWN):
            for cell, side in np.argwhere((grid.seams == seam) & self._is_passed).tolist():
                name = gate_name(len(found) // 2)
                twin = int(grid.neighbours[cell, side]), int(grid.back[cell, side])
                found += [self._gate(name, cell, side), self._gate(name, *twin)]
        return found

    def route(self, cells: Indices) -> Points:
        """Four segments a move: round the cell and to its door, from the next door, and on."""
        here, there = cells[:-1], cells[1:]
        sides = (self.exits[here] == there[:, np.newaxis]).argmax(axis=1)
        leaving, entering = self.doors[here, sides], self.doors[there, self.grid.back[here, sides]]
        before, after = self.bends(here, leaving), self.bends(there, entering)
        arrived = np.concatenate([self.grid.centres[here[:1]], after[:-1]])
        rests = np.concatenate([after[:-1], self.grid.centres[there[-1:]]])
        points = [arrived, before, before, leaving, entering, after, after, rests]
        return np.stack(points, axis=1).reshape(len(here), 4, 2, 2)

    @cached_property
    def _is_own(self) -> Flags:
        """Of the two cells at a side, only one draws it, unless a seam parts them."""
        grid = self.grid
        is_own: Flags = grid.neighbours < np.arange(grid.size)[:, np.newaxis]
        return is_own | (grid.seams >= 0)

    @cached_property
    def _inset(self) -> tuple[Points, Points]:
        """Each side moved toward the centre, and that shortened side moved back to the outline."""
        centres = self.grid.centres[:, np.newaxis, np.newaxis]
        inset = self.grid.tiling.inset
        inner = self.sides + (centres - self.sides) * inset
        return inner, inner + (self.doors[:, :, np.newaxis] - centres) * inset

    def _gate(self, name: str, cell: int, side: int) -> Gate:
        (x, y), (down, right) = (
            self.doors[cell, side].tolist(),
            OFFSETS[self.grid.seams[cell, side]],
        )
        return Gate(name, cell, side, (x + right * _LABEL_GAP, y + down * _LABEL_GAP))
