"""Marking a maze's ends and its route, so that they can be made out at any size and in black ink.

The start is a disc and the goal a square. An end that lies on the outer wall has a gap there, with
an arrow. In a large maze, whose cells are too small for letters, each end's letter also stands
outside, in a size that grows with the maze.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.scene import (
    KEY,
    PAPER,
    START,
    Colour,
    Disc,
    Label,
    Lines,
    Point,
    Polygons,
    Shape,
)

END_RADIUS, ROUTE_WIDTH = 0.37, 0.24

_ROUTE_BAND = "#f2a99c"
# The longest side on which the letter in an end's cell will do, with a gap and without one.
_LETTERED_WITH_A_GAP, _LETTERED_INSIDE = 10, 16
# An outside letter's size as a share of the longer side: as drawn, and at most on a small print.
_LETTER_SHARE, _LARGEST_SHARE = 1 / 26, 1 / 16


class Door(NamedTuple):
    """A side of an end's cell that has no cell beyond it."""

    side: int
    at: Point
    outward: Point
    """A vector of length 1."""


class End(NamedTuple):
    at: Point
    doors: Sequence[Door]


@dataclass(frozen=True)
class _Style:
    letter: str
    colour: Colour
    tint: Colour
    toward: int
    """Whether its door is best at the top, -1, or at the bottom, 1."""


_START, _GOAL = _Style("S", START, "#bfe6d6", -1), _Style("E", KEY, "#f9d2ca", 1)


def route_band(route: Lines) -> list[Shape]:
    """A broad pale band with a broken line along it, where a wall is thin, dark and whole."""
    band = replace(route, width=2.1 * route.width, colour=_ROUTE_BAND)
    return [band, replace(route, width=0.5 * route.width, dash=route.width, is_needed=False)]


class EndMarks:
    def __init__(
        self,
        start: End,
        goal: End,
        centres: NDArray[np.float64],
        size: Point,
        clearance: float,
        radius: float = END_RADIUS,
    ) -> None:
        """`clearance` is the room that a seam's letters take above and below the maze."""
        self._centres, self._size, self._clearance, self._radius = centres, size, clearance, radius
        self._longer = longer = max(size)
        self._letter = max(0.7, longer * _LETTER_SHARE)
        self._largest = max(0.8, longer * _LARGEST_SHARE)
        self._ends = (_START, start.at), (_GOAL, goal.at)
        self.doors = self._best(start.doors, _START), self._best(goal.doors, _GOAL)
        """Where the outer wall is left open, for the start and for the goal."""

    def under_walls(self) -> Iterator[Shape]:
        """A patch of colour round an end that has no gap, and a band from it to its letter."""
        for (style, at), door in zip(self._ends, self.doors, strict=True):
            if not door and self._longer > _LETTERED_INSIDE:
                yield Lines([[at, self._signpost(at).at]], 0.45 * self._letter, style.tint)
                yield Disc(at, max(0.9, 0.75 * self._letter), style.tint)

    def over_route(self, is_solved: bool) -> list[Shape]:
        shapes: list[Shape] = []
        outside: list[Label] = []
        for (style, at), door in zip(self._ends, self.doors, strict=True):
            is_large = self._longer > (_LETTERED_WITH_A_GAP if door else _LETTERED_INSIDE)
            shapes += self._in_cell(style, at, is_needed=not (is_large or is_solved))
            if door:
                shapes += self._arrow(style, door)
            if is_large:
                outside.append(self._outside(style, door or self._signpost(at), bool(door)))
        return [*shapes, *_apart(outside)]

    @property
    def margin(self) -> float:
        """How far the marks reach beyond the maze."""
        reaches = [0.0]
        for shape in (*self.under_walls(), *self.over_route(False)):
            if isinstance(shape, Label):
                reaches.append(self._beyond(shape.at) + 0.6 * shape.size)
            elif isinstance(shape, Disc):
                reaches.append(self._beyond(shape.centre) + shape.radius)
            elif isinstance(shape, Lines):
                reaches += [self._beyond(point) + 0.3 for point in shape.strokes[0]]
        return max(reaches)

    def _beyond(self, point: Point) -> float:
        return max(-point[0], -point[1], point[0] - self._size[0], point[1] - self._size[1])

    def _best(self, doors: Sequence[Door], style: _Style) -> Door | None:
        """One with a clear way out, which a door into a hole or a narrow bay has not."""
        clear = [door for door in doors if not self._reach(door, 0.45)]
        return max(clear, key=lambda door: style.toward * door.outward[1], default=None)

    def _reach(self, door: Door, half_width: float) -> float:
        """How far out from a door the maze goes on, within a strip of this half-width."""
        (x, y), (right, down) = (self._centres - door.at).T, door.outward
        ahead = (x * right + y * down)[abs(x * down - y * right) < half_width] + 0.45
        return float(ahead[ahead > 0.45].max(initial=0))

    def _signpost(self, at: Point) -> Door:
        """The place above or below the maze, whichever is nearer, that is in line with an end."""
        height, gap = self._size[1], self._clearance
        is_above = at[1] < height / 2
        return Door(-1, (at[0], -gap if is_above else height + gap), (0, -1 if is_above else 1))

    def _in_cell(self, style: _Style, at: Point, is_needed: bool) -> Iterator[Shape]:
        radius, (x, y) = self._radius, at
        if style is _START:
            yield Disc(at, radius, style.colour)
        else:
            half = 0.88 * radius
            corners = ((-half, -half), (half, -half), (half, half), (-half, half))
            yield Polygons([[(x + right, y + down) for right, down in corners]], style.colour)
        size, largest = 1.4 * radius, 1.8 * radius
        yield Label(at, style.letter, size, PAPER, "middle", True, largest, is_needed)

    def _arrow_length(self, door: Door) -> float:
        return self._reach(door, 0.5 + self._letter / 2) + 0.15 + self._letter

    def _arrow(self, style: _Style, door: Door) -> list[Shape]:
        """It points in at the start, and out at the goal."""
        length, head = self._arrow_length(door), 0.55 * self._letter
        tail, tip = (length, 0.15) if style is _START else (0.15, length)
        neck = tip + (head if style is _START else -head)
        wings = [_from(door, neck, side * head / 2) for side in (-1, 1)]
        return [
            Lines([[_from(door, tail), _from(door, neck)]], 0.16 * self._letter, style.colour),
            Polygons([[_from(door, tip), *wings]], style.colour),
        ]

    def _outside(self, style: _Style, door: Door, has_arrow: bool) -> Label:
        gap = self._arrow_length(door) if has_arrow else 0.25 * self._letter
        at = _from(door, gap + 0.15 + 0.42 * self._largest)
        return Label(at, style.letter, self._letter, style.colour, "middle", True, self._largest)


def _from(door: Door, ahead: float, aside: float = 0) -> Point:
    (x, y), (right, down) = door.at, door.outward
    return x + right * ahead - down * aside, y + down * ahead + right * aside


def _apart(letters: list[Label]) -> list[Label]:
    """The letters, moved to either side of their middle if they would touch."""
    if len(letters) < 2 or dist(letters[0].at, letters[1].at) >= letters[0].may_grow_to:
        return letters
    first, second = sorted(letters, key=lambda letter: letter.at)
    middle, half = (first.at[0] + second.at[0]) / 2, first.may_grow_to / 2
    return [
        replace(first, at=(middle - half, first.at[1])),
        replace(second, at=(middle + half, second.at[1])),
    ]
