"""The parts from which the bundled shapes are drawn, on a canvas 100 wide and 100 high.

A part tells which points are inside it. That takes only arithmetic, which every machine rounds
alike, so a shape's mask does not depend on an imaging library.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Coordinates: TypeAlias = NDArray[np.float64]
Inside: TypeAlias = NDArray[np.bool_]

CANVAS = 100


@dataclass(frozen=True)
class Silhouette:
    """Add two with `+`, and cut one out of another with `-`."""

    covers: Callable[[Coordinates, Coordinates], Inside]

    def __add__(self, other: "Silhouette") -> "Silhouette":
        return Silhouette(lambda x, y: self.covers(x, y) | other.covers(x, y))

    def __sub__(self, other: "Silhouette") -> "Silhouette":
        return Silhouette(lambda x, y: self.covers(x, y) & ~other.covers(x, y))


def mirrored(left_half: Silhouette) -> Silhouette:
    return Silhouette(lambda x, y: left_half.covers(np.minimum(x, (CANVAS - x).round(6)), y))


def oval(across: float, down: float, wide: float, high: float | None = None) -> Silhouette:
    """By its centre and its two radii, or one for a disc."""
    tall = high or wide
    return Silhouette(lambda x, y: ((x - across) / wide) ** 2 + ((y - down) / tall) ** 2 <= 1)


def box(left: float, top: float, right: float, bottom: float) -> Silhouette:
    return Silhouette(lambda x, y: (left <= x) & (x <= right) & (top <= y) & (y <= bottom))


def polygon(corners: str) -> Silhouette:
    """By the even-odd rule. Points are written as in SVG: "0,0 100,0 50,80"."""

    def covers(x: Coordinates, y: Coordinates) -> Inside:
        points, inside = _points(corners), np.zeros(x.shape, np.bool_)
        for (x1, y1), (x2, y2) in pairwise([*points, points[0]]):
            if y1 != y2:
                inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
        return inside

    return Silhouette(covers)


def stroke(width: float, line: str) -> Silhouette:
    """A thick line with round ends."""

    def covers(x: Coordinates, y: Coordinates) -> Inside:
        inside = np.zeros(x.shape, np.bool_)
        for (x1, y1), (x2, y2) in pairwise(_points(line)):
            dx, dy = x2 - x1, y2 - y1
            along = np.clip(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy), 0, 1)
            inside |= (x - x1 - along * dx) ** 2 + (y - y1 - along * dy) ** 2 <= width * width / 4
        return inside

    return Silhouette(covers)


def _points(text: str) -> list[tuple[int, ...]]:
    return [tuple(map(int, point.split(","))) for point in text.split()]
