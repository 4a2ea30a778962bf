"""Marks: what `pages.typ` puts on a page. Lengths are in points, from the top left corner."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from puzzlemill.core.scene import Colour

INCH = 72
BLACK, GREY = "#000000", "#808080"

# The limits of Amazon KDP, which also keep a page legible after photocopying.
SMALLEST_TYPE = 7.0
THINNEST_LINE = 0.75

Face: TypeAlias = Literal["roman", "bold", "italic", "sans", "sans-bold", "mono"]
Anchor: TypeAlias = Literal["start", "middle", "end"]


class Text(NamedTuple):
    """One line, whose baseline is at `y`."""

    x: float
    y: float
    text: str
    size: float
    face: Face = "roman"
    anchor: Anchor = "start"
    """Whether `x` is its left end, middle or right end, whichever way it is read."""
    colour: Colour = BLACK
    is_right_to_left: bool = False


class Box(NamedTuple):
    """A rectangle's outline or, with no height, a rule."""

    x: float
    y: float
    width: float
    height: float = 0
    colour: Colour = BLACK


class Drawing(NamedTuple):
    x: float
    y: float
    width: float
    svg: str
    """It has no text, since typst shapes mixed scripts wrongly inside an SVG."""


class Group(NamedTuple):
    """Marks that are measured from a corner of their own."""

    x: float
    y: float
    marks: Sequence["Mark"]


Mark: TypeAlias = Text | Box | Drawing | Group


class Block(NamedTuple):
    """Marks that stay together, and the height that they take."""

    height: float
    marks: Sequence[Mark] = ()


def stacked(blocks: Iterable[Block], gap: float = 0) -> Block:
    """The blocks one under another. An empty one takes no gap."""
    marks: list[Mark] = []
    top = 0.0
    for block in blocks:
        if block.height:
            marks.append(Group(0, top, block.marks))
            top += block.height + gap
    return Block(max(0, top - gap), marks)


def flattened(marks: Iterable[Mark], x: float = 0, y: float = 0) -> Iterator[Text | Box | Drawing]:
    for mark in marks:
        if isinstance(mark, Group):
            yield from flattened(mark.marks, x + mark.x, y + mark.y)
        else:
            yield mark._replace(x=round(x + mark.x, 2), y=round(y + mark.y, 2))
