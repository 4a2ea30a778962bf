"""A card: one puzzle or answer with its text, and how it is laid out in the room that it is given.

The picture and the listings compete for that room. The listings go under the picture or beside it,
and their type grows for as long as that gains more than the picture loses.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from puzzlemill.core.scene import Scene
from puzzlemill.render.figure import Figure, Ink
from puzzlemill.render.marks import GREY, Block, Box, Group, stacked
from puzzlemill.render.prose import COLUMN_GAP, Columns, paragraph
from puzzlemill.render.typeset import Typesetter


class Scale(NamedTuple):
    """The points that a cell may be given, and the sizes of type to try, smallest first."""

    least_unit: float
    most_unit: float
    type_sizes: tuple[float, ...]


FOR_A_PENCIL = Scale(5.5, 54, (8, 8.5, 9, 10, 11, 12))
FOR_LOOKING_UP = Scale(3.6, 26, (8, 9))

_GAP = 7
_AMPLE_UNIT = 32
_WORTH_OF_A_POINT = 0.04
"""The share of a picture's width that is worth giving up for type that is one point larger."""
_SHARE_BESIDE = 0.54
_MOST_FIXED_MARGIN = 3
"""In cells, for both sides together."""
_RUN_ON_TYPE_SIZES = (11, 10, 9, 8)
_BLANK_SIDE, _MOST_BLANKS, _BLANKS_A_GROUP = 17, 100, 5
_RULE_SPACING, _HANDWRITTEN_LETTER, _MOST_RULES = 19, 8, 12


class Layout(NamedTuple):
    unit: float
    type_size: float
    is_beside: bool
    fullness: float
    """The picture's size, as a share of what it would have without its listings."""

    @property
    def worth(self) -> float:
        return self.fullness + _WORTH_OF_A_POINT * self.type_size


class Card:
    def __init__(
        self, setter: Typesetter, scene: Scene, scale: Scale, ink: Ink, blanks: int = 0
    ) -> None:
        """`blanks` is the number of letters for which to leave room."""
        self._setter, self._scene, self._scale = setter, scene, scale
        self._ink, self._blanks = ink, blanks
        self.figure = Figure(scene, scale.least_unit)
        self._columns: dict[tuple[float, float], list[Columns]] = {}
        setter.expect(text for listing in scene.listings for _, text in listing.items)

    @property
    def has_listings(self) -> bool:
        return bool(self._scene.listings)

    def layout(self, width: float, height: float) -> Layout | None:
        """The best layout, or None if a legible picture and its text do not both fit."""
        best = None
        for size in self._scale.type_sizes:
            each = max(self._layouts(width, height, size), default=None)
            if each is None or (best and each.worth < best.worth):
                break
            best = each
        return best

    def block(self, layout: Layout, width: float) -> Block:
        caption, blanks = self._caption(width), self._room_to_write(width)
        if not layout.is_beside:
            parts = [self._picture(layout.unit, width), self._listings(width, layout.type_size)]
            return stacked([caption, *parts, blanks], _GAP)
        left, right = _halves(width)
        picture, text = self._picture(layout.unit, left), self._listings(right, layout.type_size)
        is_reversed = self._scene.writing == "rtl"
        sides = [
            Group(width - left if is_reversed else 0, 0, picture.marks),
            Group(0 if is_reversed else width - right, 0, text.marks),
        ]
        return stacked([caption, Block(max(picture.height, text.height), sides), blanks], _GAP)

    def largest_unit(self, width: float, height: float) -> float:
        """What a cell can have with no listings on the page."""
        if not self.figure:
            return self._scale.most_unit
        unit = self.figure.unit_within(width, height - self._fixed_height(width))
        return min(unit, max(self._scale.most_unit, self.figure.least_unit))

    def share_that_fits(self, width: float, height: float) -> float:
        """The share of the grid's sides that could be read here, as an estimate.

        A narrow margin of marks, such as a seam's letters, keeps its size around a smaller grid.
        Any more is taken to shrink with the grid, as a large maze's S and E do.
        """
        figure, scene = self.figure, self._scene
        unit = figure.least_unit
        size = figure.size_at(unit)
        excess = size[0] - width, size[1] - height + self._fixed_height(width)
        cols = max(scene.cols, figure.cols - _MOST_FIXED_MARGIN)
        rows = max(scene.rows, figure.rows - _MOST_FIXED_MARGIN)
        return max(0, 1 - max(excess[0] / cols, excess[1] / rows) / unit)

    def over_pages(self, width: float, height: float, continued: str) -> list[Block]:
        """The picture at its largest, and listings that run on: if they can, for one page only."""
        picture = self._picture(self.largest_unit(width, height), width)
        first = stacked([self._caption(width), picture, self._room_to_write(width)], _GAP)
        parts: list[Block] = []
        for size in _RUN_ON_TYPE_SIZES if self.has_listings else ():
            is_reversed = self._scene.writing == "rtl"
            columns = Columns(self._setter, self._scene.listings, width, size, is_reversed)
            parts = list(columns.parts(height - first.height - _GAP, height, continued))
            if len(parts) <= 2:
                break
        return [stacked([first, *parts[:1]], _GAP), *parts[1:]]

    def _layouts(self, width: float, height: float, size: float) -> Iterator[Layout]:
        figure, largest = self.figure, self.largest_unit(width, height)
        if largest < figure.least_unit:
            return
        room, ample = height - self._fixed_height(width), min(largest, _AMPLE_UNIT)
        spare = room - self._height_of_listings(width, size)
        if not figure:
            yield from [Layout(largest, size, False, 1)] if spare >= 0 else []
            return
        units = {False: figure.unit_within(width, spare)}
        left, right = _halves(width)
        if self.has_listings and width > room and self._height_of_listings(right, size) <= room:
            units[True] = figure.unit_within(left, room)
        for is_beside, unit in units.items():
            if unit >= figure.least_unit:
                yield Layout(min(unit, largest), size, is_beside, min(1, unit / ample))

    def _picture(self, unit: float, width: float) -> Block:
        return self.figure.block(unit, width, self._ink) if self.figure else Block(0)

    def _caption(self, width: float) -> Block:
        size = min(max(self._scale.type_sizes[0], width / 32), self._scale.type_sizes[-1])
        return paragraph(
            self._setter, self._scene.caption, width, size, is_centred=bool(self.figure)
        )

    def _fixed_height(self, width: float) -> float:
        parts = self._caption(width), self._room_to_write(width)
        return sum(part.height + _GAP for part in parts if part.height)

    def _set_listings(self, width: float, size: float) -> list[Columns]:
        if (width, size) not in self._columns:
            listings, is_reversed = self._scene.listings, self._scene.writing == "rtl"
            groups = [[each for each in listings if not each.is_wide]]
            groups += [[each] for each in listings if each.is_wide]
            self._columns[width, size] = [
                Columns(self._setter, group, width, size, is_reversed) for group in groups if group
            ]
        return self._columns[width, size]

    def _height_of_listings(self, width: float, size: float) -> float:
        return sum(columns.height + _GAP for columns in self._set_listings(width, size))

    def _listings(self, width: float, size: float) -> Block:
        return stacked((columns.block() for columns in self._set_listings(width, size)), _GAP)

    def _room_to_write(self, width: float) -> Block:
        """A box for each letter, in groups that are easy to count or, for very many, lines."""
        if self._blanks > _MOST_BLANKS:
            count = min(_MOST_RULES, ceil(self._blanks * _HANDWRITTEN_LETTER / width))
            return ruled_lines(width, count * _RULE_SPACING)
        pitch = (_BLANKS_A_GROUP + 0.3) * _BLANK_SIDE
        a_row = _BLANKS_A_GROUP * max(1, int((width + 0.3 * _BLANK_SIDE) / pitch))

        def left_of(place: int) -> float:
            return place // _BLANKS_A_GROUP * pitch + place % _BLANKS_A_GROUP * _BLANK_SIDE

        indent = (width - left_of(min(a_row, self._blanks) - 1) - _BLANK_SIDE) / 2
        row_height = 1.25 * _BLANK_SIDE
        boxes = [
            Box(indent + left_of(place), 1 + row * row_height, _BLANK_SIDE, _BLANK_SIDE, GREY)
            for row, place in (divmod(blank, a_row) for blank in range(self._blanks))
        ]
        return Block(ceil(self._blanks / a_row) * row_height, boxes)


def ruled_lines(width: float, height: float) -> Block:
    lines = range(1, int(height / _RULE_SPACING) + 1)
    return Block(height, [Box(0, line * _RULE_SPACING - 1, width, colour=GREY) for line in lines])


def _halves(width: float) -> tuple[float, float]:
    """The widths of a picture and of the listings beside it."""
    return _SHARE_BESIDE * width, (1 - _SHARE_BESIDE) * width - COLUMN_GAP
