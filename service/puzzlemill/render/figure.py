"""A scene on paper, where no type may be too small to read and no line too thin to print."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from math import ceil
from typing import Literal, TypeAlias

from puzzlemill.core.scene import Colour, Disc, During, Label, Lines, Point, Polygons, Scene, Shape
from puzzlemill.render.marks import BLACK, SMALLEST_TYPE, THINNEST_LINE, Block, Drawing, Mark
from puzzlemill.render.svg import as_line, drawn

Ink: TypeAlias = Literal["black", "colour"]

_WHITE = "#ffffff"
# As levels from 0 for black to 255. A press loses a tint of under 10%.
_DARKEST_GREY, _PALEST_GREY, _DARK_TYPE = 48, 226, 160
_LETTER_WIDTH = 0.8
"""In ems. It is generous, so that a label never reaches beyond its figure."""
_BLEED = 1.0
"""The points by which lines may grow beyond the shapes' own bounds."""


class Figure:
    """A scene's shapes, cropped to what they cover. A *unit* is the points given to one cell."""

    def __init__(self, scene: Scene, least_unit: float) -> None:
        self._shapes = [shape for shape in scene.shapes if not isinstance(shape, During)]
        needed = [each for each in self._shapes if isinstance(each, Label) and each.is_needed]
        self.least_unit = max([least_unit, *(SMALLEST_TYPE / _largest(each) for each in needed)])
        """Below this, the figure cannot be read."""
        corners = [corner for shape in self._shapes for corner in _corners(shape)] or [(0, 0)]
        across, down = zip(*corners, strict=True)
        self._left, self._top = min(across), min(down)
        self.cols: float = max(across) - self._left
        self.rows: float = max(down) - self._top

    def __bool__(self) -> bool:
        return bool(self.cols and self.rows)

    def unit_within(self, width: float, height: float) -> float:
        return min((width - 2 * _BLEED) / self.cols, (height - 2 * _BLEED) / self.rows)

    def size_at(self, unit: float) -> tuple[float, float]:
        return self.cols * unit + 2 * _BLEED, self.rows * unit + 2 * _BLEED

    def block(self, unit: float, room: float, ink: Ink) -> Block:
        """The figure, centred in `room`. Below the least unit, its type and lines shrink too."""
        width, height = self.size_at(unit)
        left, x, y = (room - width) / 2, _BLEED - self._left * unit, _BLEED - self._top * unit
        sized = (_sized(shape, max(unit, self.least_unit)) for shape in self._shapes)
        shapes = [_in_black(shape) if ink == "black" else shape for shape in sized if shape]
        outlines = drawn([shape for shape in shapes if not isinstance(shape, Label)], unit, x, y)
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.2f}" height="{height:.2f}">'
            f"{outlines}</svg>"
        )
        marks: list[Mark] = [Drawing(left, 0, round(width, 2), svg)]
        marks += [as_line(each, unit, left + x, y) for each in shapes if isinstance(each, Label)]
        return Block(height, marks)


def _largest(label: Label) -> float:
    return max(label.size, label.may_grow_to)


def _corners(shape: Shape) -> Iterator[Point]:
    """Opposite corners of a box that holds the shape."""
    reach_x = reach_y = 0.0
    points: list[Point] = []
    match shape:
        case Lines():
            points = [point for stroke in shape.strokes for point in stroke]
            points += [point for arc in shape.arcs for point in (arc.begin, arc.middle, arc.end)]
            reach_x = reach_y = shape.width / 2
        case Polygons():
            points = [point for outline in shape.outlines for point in outline]
        case Disc():
            points, reach_x, reach_y = [shape.centre], shape.radius, shape.radius
        case Label((x, y), text, anchor=anchor):
            reach_x, reach_y = _largest(shape) * _LETTER_WIDTH * len(text) / 2, _largest(shape) / 2
            points = [(x + {"start": reach_x, "middle": 0, "end": -reach_x}[anchor], y)]
    if points:
        across, down = zip(*points, strict=True)
        yield min(across) - reach_x, min(down) - reach_y
        yield max(across) + reach_x, max(down) + reach_y


def _sized(shape: Shape, unit: float) -> Shape | None:
    """The shape, enlarged to a printer's limits, or None if it is better left out."""
    if isinstance(shape, Lines) and shape.width < (thinnest := _in_units(THINNEST_LINE, unit)):
        return replace(shape, width=thinnest) if shape.is_needed else None
    if isinstance(shape, Label) and shape.size < (smallest := _in_units(SMALLEST_TYPE, unit)):
        if not shape.is_needed and _largest(shape) < smallest:
            return None
        x, y = shape.at
        # A label that is set in a corner grows away from the top as well as from the side.
        sunk = 0 if shape.anchor == "middle" else 0.36 * (smallest - shape.size)
        return replace(shape, at=(x, y + sunk), size=smallest)
    return shape


def _in_units(points: float, unit: float) -> float:
    """Rounded up, so that no later rounding takes a size below its limit."""
    return ceil((points + 0.01) / unit * 10_000) / 10_000


def _in_black(shape: Shape) -> Shape:
    if isinstance(shape, During):
        return shape
    return replace(shape, colour=_grey(shape.colour, isinstance(shape, Label)))


@cache
def _grey(colour: Colour, is_type: bool) -> Colour:
    red, green, blue = bytes.fromhex(colour[1:])
    level = round(0.299 * red + 0.587 * green + 0.114 * blue)
    if level == 255:
        return _WHITE
    if level < (_DARK_TYPE if is_type else _DARKEST_GREY):
        return BLACK
    return "#" + f"{min(level, _PALEST_GREY):02x}" * 3
