"""A scene: what a picture of a puzzle shows, independent of any file format.

One unit is one cell. The cell `[row, col]` is the square whose top left corner is `(col, row)`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from typing import Literal, TypeAlias

from puzzlemill.core.surface import Cell

Point: TypeAlias = tuple[float, float]
Colour: TypeAlias = str
"""`#rrggbb`."""

# The shared colours stay distinct in greyscale print and to colour-blind readers.
PAPER = "#ffffff"
INK = "#1c2024"
FAINT = "#c3c9d0"
MUTED = "#5c6670"
KEY = "#d1442f"
START = "#1b7f5c"
SEAM = "#2a62b8"


@dataclass(frozen=True, slots=True)
class Arc:
    """Less than half of a circle."""

    begin: Point
    end: Point
    radius: float
    is_clockwise: bool

    @property
    def middle(self) -> Point:
        (x, y), (to_x, to_y) = self.begin, self.end
        chord = hypot(to_x - x, to_y - y)
        bulge = self.radius - sqrt(max(0, self.radius**2 - chord**2 / 4))
        outward = (bulge if self.is_clockwise else -bulge) / chord
        return (x + to_x) / 2 + (to_y - y) * outward, (y + to_y) / 2 - (to_x - x) * outward


@dataclass(frozen=True, slots=True)
class Lines:
    """Strokes with round ends. Each is a polyline through its points."""

    strokes: Sequence[Sequence[Point]]
    width: float
    colour: Colour = INK
    dash: float = 0
    """The length of each dash and gap, or 0 for a solid line."""
    arcs: Sequence[Arc] = ()
    """More strokes, which are curved."""
    is_needed: bool = True
    """False if the lines are better left out than thickened, where they are too fine to print."""


@dataclass(frozen=True, slots=True)
class Polygons:
    outlines: Sequence[Sequence[Point]]
    colour: Colour = INK


@dataclass(frozen=True, slots=True)
class Disc:
    centre: Point
    radius: float
    colour: Colour = INK


@dataclass(frozen=True, slots=True)
class Label:
    """One line of text. Its capital letters are centred vertically on `at`."""

    at: Point
    text: str
    size: float
    colour: Colour = INK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    may_grow_to: float = 0
    """The largest size that it has room for, where `size` would be too small to read on paper."""
    is_needed: bool = True
    """False if it may be left out where even that size is too small."""


@dataclass(frozen=True, slots=True)
class During:
    """Shapes that an animation shows from frame `first` up to, but not in, frame `stop`."""

    first: int
    stop: int
    shapes: Sequence["Shape"]


Shape: TypeAlias = Lines | Polygons | Disc | Label | During


@dataclass(frozen=True, slots=True)
class Listing:
    """A titled list under the picture, such as the clues across. An item is a label and a text."""

    title: str
    items: Sequence[tuple[str, str]]
    is_needed: bool = True
    """False if the picture shows the same facts, so that a crowded page may leave the list out."""
    is_wide: bool = False
    """Whether it takes a page's whole width, and not a column."""


@dataclass(frozen=True, slots=True)
class Scene:
    rows: float
    cols: float
    """The height and width in units, which need not be whole where cells are not squares."""
    shapes: Sequence[Shape]
    sketch: Sequence[str]
    """The picture in characters, for a terminal."""
    alt: str
    """The picture in a sentence, for those who cannot see it."""
    margin: float = 0.5
    """How far the shapes may reach beyond the grid on every side."""
    caption: str = ""
    """The rules, or the answer in short."""
    listings: Sequence[Listing] = ()
    writing: Literal["ltr", "rtl"] = "ltr"
    """The direction of the listings' text."""
    frames: int = 0
    """The number of frames in the animation, or 0 for a still picture."""
    bare_sketch: bool = False
    """Whether the sketch is a fixed text format, to be printed without the caption."""


def centre(cell: Cell) -> Point:
    return cell[1] + 0.5, cell[0] + 0.5


def square(cell: Cell, inset: float = 0) -> list[Point]:
    top, left = cell[0] + inset, cell[1] + inset
    bottom, right = cell[0] + 1 - inset, cell[1] + 1 - inset
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
