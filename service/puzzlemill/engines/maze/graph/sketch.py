"""A graph maze for a terminal, drawn in Braille dots, which can slant and curve."""

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.scene import Point
from puzzlemill.engines.maze.graph.figure import Figure
from puzzlemill.engines.maze.tilings.tiling import Points

_DOTS_A_UNIT = 8
_LARGEST_SIDE = 300
_BLANK_BRAILLE = 0x2800
_DOT_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]], np.uint32)
"""A character's dots, by row and column."""


def sketch(figure: Figure, start: Point, goal: Point, route: Points | None) -> list[str]:
    if max(figure.width, figure.height) > _LARGEST_SIDE:
        return ["This maze is too large to draw in characters."]
    margin = np.array([1.0, 0.75] if figure.gates else [0, 0.25])

    def dots_at(points: Points | Point) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        x, y = ((np.reshape(points, (-1, 2)) + margin) * _DOTS_A_UNIT + 0.501).astype(np.intp).T
        return y, x

    (bottom,), (right,) = dots_at((figure.width + margin[0], figure.height + margin[1]))
    page = np.zeros((int(bottom) // 4 + 1, int(right) // 2 + 3), np.uint32)
    y, x = dots_at(figure.along(figure.walls, np.linspace(0, 1, 2 * _DOTS_A_UNIT + 1)))
    np.bitwise_or.at(page, (y // 4, x // 2), _DOT_BITS[y % 4, x % 2])
    page = np.where(page, page + _BLANK_BRAILLE, ord(" ")).astype(np.uint32)
    if route is not None:
        y, x = dots_at(route[:, 1])
        trodden = y // 4, x // 2
        page[trodden] = np.where(page[trodden] == ord(" "), ord("•"), page[trodden])
    for at, text in [*((gate.at, gate.name) for gate in figure.gates), (start, "S"), (goal, "E")]:
        y, x = dots_at(at)
        for place, character in enumerate(text):
            page[y // 4, x // 2 + place] = ord(character)
    return [row.astype("<u4").tobytes().decode("utf-32-le").rstrip() for row in page]
