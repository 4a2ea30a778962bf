"""The outlines of a grid's cells, and lines among them.

Everything is made of segments, which are pairs of points. Where a tiling has a hub, a segment whose
ends are equally far from the hub is an arc round it.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.scene import INK, Arc, Colour, Lines, Point
from puzzlemill.engines.maze.graph.adjacency import Flags, Indices
from puzzlemill.engines.maze.graph.grid import Grid
from puzzlemill.engines.maze.tilings.tiling import Points

_TINY = 1e-6


class Outlines:
    """Its tables have a row for each cell and a column for each side."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.hub = grid.tiling.hub(grid.board)
        self.width, self.height = grid.tiling.extent(grid.board)
        self.corners = grid.tiling.corners(grid.board)[grid.unmasked]
        following = np.arange(1, grid.neighbours.shape[1] + 1) % grid.side_counts[:, np.newaxis]
        ends = np.take_along_axis(self.corners, following[..., np.newaxis], axis=1)
        self.sides: Points = np.stack([self.corners, ends], axis=2)

    @cached_property
    def doors(self) -> Points:
        """The middle of each side."""
        return self.along(self.sides, np.array([0.5]))[..., 0, :]

    def along(self, segments: Points, shares: NDArray[np.float64]) -> Points:
        """The points at some shares of the way along each segment."""
        begin, end = segments[..., :1, :], segments[..., 1:, :]
        points: Points = begin + (end - begin) * shares[:, np.newaxis]
        if self.hub:
            is_arc = self._is_arc(segments)
            points[is_arc] = self._at_radius(points[is_arc], self._radius(begin[is_arc]))
        return points

    def lines(self, segments: Points, width: float, colour: Colour = INK) -> Lines:
        """Straight segments that follow on from each other become one stroke."""
        segments = segments.reshape(-1, 2, 2)
        segments = segments[abs(segments[:, 0] - segments[:, 1]).sum(axis=1) > _TINY]
        is_arc = self._is_arc(segments)
        straight, strokes = segments[~is_arc], list[list[Point]]()
        gaps = abs(straight[:, 0] - np.roll(straight[:, 1], 1, axis=0)).sum(axis=1) > _TINY
        for (x, y, to_x, to_y), is_gap in zip(straight.reshape(-1, 4).tolist(), gaps, strict=True):
            if is_gap or not strokes:
                strokes.append([(x, y)])
            strokes[-1].append((to_x, to_y))
        return Lines(strokes, width, colour, arcs=self._arcs(segments[is_arc]))

    def bends(self, cells: Indices, doors: Points) -> Points:
        """Where a route turns toward a door: at the centre, or in line with the door and hub."""
        centres = self.grid.centres[cells]
        return self._at_radius(doors, self._radius(centres)) if self.hub else centres

    def _arcs(self, segments: Points) -> list[Arc]:
        if not self.hub:
            return []
        (x, y), (to_x, to_y) = (segments - self.hub).transpose(1, 2, 0)
        radii, is_clockwise = np.hypot(x, y).tolist(), (x * to_y > y * to_x).tolist()
        return [
            Arc(tuple(begin), tuple(end), radius, clockwise)
            for (begin, end), radius, clockwise in zip(
                segments.tolist(), radii, is_clockwise, strict=True
            )
        ]

    def _is_arc(self, segments: Points) -> Flags:
        if not self.hub:
            return np.zeros(segments.shape[:-2], np.bool_)
        radii = self._radius(segments)[..., 0]
        is_arc: Flags = (abs(radii[..., 0] - radii[..., 1]) < _TINY) & (radii[..., 0] > _TINY)
        return is_arc

    def _radius(self, points: Points) -> NDArray[np.float64]:
        radius: NDArray[np.float64] = np.linalg.norm(
            points - np.array(self.hub), axis=-1, keepdims=True
        )
        return radius

    def _at_radius(self, points: Points, radius: NDArray[np.float64]) -> Points:
        hub = np.array(self.hub)
        moved: Points = hub + (points - hub) * radius / np.maximum(self._radius(points), _TINY)
        return moved
