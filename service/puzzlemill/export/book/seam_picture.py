"""The picture that explains a surface's seams: a small grid, with a path over each of them."""

from collections.abc import Iterator
from dataclasses import replace

from puzzlemill.core.language import Language
from puzzlemill.core.scene import FAINT, INK, KEY, SEAM, Disc, Lines, Polygons, Scene, Shape, centre
from puzzlemill.core.seams import SEAM_MARGIN, gate_label, gates, route_strokes, toward
from puzzlemill.core.surface import DOWN, MOVES, RIGHT, Cell, Surface, SurfaceName

_ROWS, _COLS = 4, 6


def seam_picture(name: SurfaceName, language: Language) -> Scene:
    surface = Surface(name, _ROWS, _COLS)
    across = [[(0, row), (_COLS, row)] for row in range(_ROWS + 1)]
    down = [[(col, 0), (col, _ROWS)] for col in range(_COLS + 1)]
    shapes: list[Shape] = [Lines(across[1:-1] + down[1:-1], 0.03, FAINT)]
    for lines, is_glued in ((down, True), (across, surface.wraps_down)):
        sides = [lines[0], lines[-1]]
        shapes.append(Lines(sides, 0.05, SEAM, dash=0.15) if is_glued else Lines(sides, 0.1))
    shapes += [replace(gate_label(gate), size=0.6) for gate in gates(surface, lambda *_: True)]
    shapes += _path(surface, (0, _COLS - 2), RIGHT)
    if surface.wraps_down:
        shapes += _path(surface, (_ROWS - 1, 2), DOWN, moves=2)
    caption = _explanation(surface, language)
    return Scene(_ROWS, _COLS, shapes, [], caption, SEAM_MARGIN, caption)


def _path(surface: Surface, start: Cell, direction: int, moves: int = 3) -> Iterator[Shape]:
    strokes = route_strokes(surface, start, MOVES[direction] * moves)
    yield Lines(strokes, 0.14, KEY)
    yield Disc(centre(start), 0.22, INK)
    x, y = strokes[-1][-1]
    wings = [(x, y - 0.26), (x, y + 0.26)] if direction == RIGHT else [(x - 0.26, y), (x + 0.26, y)]
    yield Polygons([[toward((int(y), int(x)), direction, 0.4), *wings]], INK)


def _explanation(surface: Surface, language: Language) -> str:
    if surface.twisted:
        sides = language.gettext(
            "On a {surface}, the left and right edges are joined with a half twist: what leaves "
            "near the top comes back near the bottom.",
            surface=language.surface(surface),
        )
    else:
        sides = language.gettext(
            "On a {surface}, the left and right edges are joined: what leaves at one comes back "
            "at the other, in the same row.",
            surface=language.surface(surface),
        )
    lids = language.gettext("The top and bottom edges are joined too, in the same column.")
    letters = language.gettext("Matching letters mark the two sides of each crossing.")
    return language.sentences(sides, lids if surface.wraps_down else "", letters)
