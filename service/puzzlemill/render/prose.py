"""Setting text: paragraphs, and listings in columns. Lengths are in points."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from puzzlemill.core.direction import is_right_to_left
from puzzlemill.core.scene import Listing
from puzzlemill.core.text import printable
from puzzlemill.render.marks import Anchor, Block, Face, Group, Mark, Text, stacked
from puzzlemill.render.typeset import Typesetter

COLUMN_GAP = 9

_LEADING, _LISTING_LEADING = 1.3, 1.13
_MOST_COLUMNS = 4
_LONGEST_UNBROKEN_ITEM = 6
_FEW_ITEMS = 22
# In ems.
_NARROWEST_COLUMN = 11.5
_LABEL_GAP, _ITEM_GAP, _HEADING_GAP = 0.45, 0.14, 0.7


def lines_of(
    setter: Typesetter,
    text: str,
    width: float,
    size: float,
    face: Face = "roman",
    is_centred: bool = False,
) -> list[Block]:
    """A paragraph's lines. They start at the right if its first letter is Hebrew or Arabic."""
    is_reversed = is_right_to_left(text)
    anchor: Anchor = "middle" if is_centred else "end" if is_reversed else "start"
    x = {"start": 0, "middle": width / 2, "end": width}[anchor]
    return [
        Block(
            _LEADING * size,
            [Text(x, 0.95 * size, line, size, face, anchor, is_right_to_left=is_reversed)],
        )
        for line in setter.wrapped(printable(text), width, size, face)
    ]


def paragraph(
    setter: Typesetter,
    text: str,
    width: float,
    size: float,
    face: Face = "roman",
    is_centred: bool = False,
) -> Block:
    return stacked(lines_of(setter, text, width, size, face, is_centred))


def paragraphs_in(text: str) -> list[str]:
    """A user's text, in which each line is a paragraph."""
    return [line.strip() for line in text.splitlines() if line.strip()]


class _Entry(NamedTuple):
    """Lines that no column's end may part: an item, with its listing's heading if it is first."""

    listing: int
    heading: Sequence[str]
    label: str
    lines: Sequence[str]
    height: float


class Columns:
    """Listings that run from one column into the next."""

    def __init__(
        self,
        setter: Typesetter,
        listings: Sequence[Listing],
        width: float,
        size: float,
        is_reversed: bool,
    ) -> None:
        self._setter, self._listings, self._is_reversed = setter, listings, is_reversed
        self._width, self._size = width, size
        room_for = int((width + COLUMN_GAP) / (_NARROWEST_COLUMN * size + COLUMN_GAP))
        is_short = sum(len(listing.items) for listing in listings) <= _FEW_ITEMS
        self._count = max(1, min(room_for, len(listings) if is_short else _MOST_COLUMNS))
        self._has_a_column_each = is_short and self._count == len(listings)
        self._column = (width + COLUMN_GAP) / self._count - COLUMN_GAP
        labels = {label for listing in listings for label, _ in listing.items if label}
        self._label_width = max((setter.width(each, size, "bold") for each in labels), default=0)
        self._indent = self._label_width + _LABEL_GAP * size if labels else 0
        self._entries = list(self._all_entries())

    @property
    def height(self) -> float:
        return max(map(self._height_of, self._balanced(self._entries)), default=0)

    def block(self) -> Block:
        return self._block(self._balanced(self._entries))

    def parts(self, first: float, later: float, continued: str) -> Iterator[Block]:
        """Blocks for one page after another, where the first page has less height to give.

        A listing that runs on has its heading again, with `{heading}` filled into `continued`.
        """
        rest, room = self._entries, first
        while rest:
            fits = rest[0].height <= room
            columns = self._filled(rest, room)[: self._count] if fits else []
            taken = sum(map(len, columns))
            if taken == len(rest) and self._height_of(rest) > room / 2:
                evened = self._evened(rest)
                columns = evened if max(map(self._height_of, evened)) <= room else columns
            yield self._block(columns)
            rest, room = rest[taken:], max(later, *(entry.height for entry in self._entries))
            if rest and not rest[0].heading:
                title = continued.replace("{heading}", self._listings[rest[0].listing].title)
                rest = [
                    self._entry(rest[0].listing, title, rest[0].label, rest[0].lines),
                    *rest[1:],
                ]

    def _all_entries(self) -> Iterator[_Entry]:
        room = self._column - self._indent
        for number, listing in enumerate(self._listings):
            title = listing.title
            for label, text in listing.items:
                lines = self._setter.wrapped(printable(text), room, self._size) or [""]
                for first in range(0, len(lines), _LONGEST_UNBROKEN_ITEM):
                    yield self._entry(number, title, label, lines[first:][:_LONGEST_UNBROKEN_ITEM])
                    title = label = ""

    def _entry(self, listing: int, title: str, label: str, lines: Sequence[str]) -> _Entry:
        size = self._size
        heading = self._setter.wrapped(printable(title), self._column, size + 1, "bold")
        ems = _LISTING_LEADING * len(lines) + _ITEM_GAP
        return _Entry(listing, heading, label, lines, ems * size + self._heading_height(heading))

    def _heading_height(self, heading: Sequence[str]) -> float:
        return len(heading) * _LEADING * (self._size + 1)

    def _gap_before(self, entry: _Entry) -> float:
        return _HEADING_GAP * self._size if entry.heading else 0

    def _height_of(self, column: Sequence[_Entry]) -> float:
        return sum(each.height for each in column) + sum(map(self._gap_before, column[1:]))

    def _filled(self, entries: Sequence[_Entry], height: float) -> list[list[_Entry]]:
        columns: list[list[_Entry]] = []
        used = 0.0
        for entry in entries:
            used += self._gap_before(entry) + entry.height
            if not columns or used > height:
                columns.append([])
                used = entry.height
            columns[-1].append(entry)
        return columns

    def _balanced(self, entries: Sequence[_Entry]) -> list[list[_Entry]]:
        if self._has_a_column_each:
            return [list(column) for _, column in groupby(entries, lambda each: each.listing)]
        return self._evened(entries)

    def _evened(self, entries: Sequence[_Entry]) -> list[list[_Entry]]:
        height = self._height_of(entries) / self._count
        while len(columns := self._filled(entries, height)) > self._count:
            height += self._size / 2
        return columns

    def _block(self, columns: Sequence[Sequence[_Entry]]) -> Block:
        groups = []
        for number, column in enumerate(columns):
            x = number * (self._column + COLUMN_GAP)
            left = self._width - x - self._column if self._is_reversed else x
            groups.append(Group(left, 0, list(self._marks(column))))
        return Block(max(map(self._height_of, columns), default=0), groups)

    def _marks(self, column: Iterable[_Entry]) -> Iterator[Mark]:
        size, top = self._size, 0.0
        for entry in column:
            top += self._gap_before(entry) if top else 0
            for number, line in enumerate(entry.heading):
                y = top + (0.9 + number * _LEADING) * (size + 1)
                yield self._line(0, y, line, size + 1, "bold")
            y = top + self._heading_height(entry.heading) + 0.9 * size
            if entry.label:
                yield self._line(self._label_width, y, entry.label, size, "bold", ends_there=True)
            for number, line in enumerate(filter(None, entry.lines)):
                yield self._line(self._indent, y + number * _LISTING_LEADING * size, line, size)
            top += entry.height

    def _line(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        face: Face = "roman",
        ends_there: bool = False,
    ) -> Text:
        """A line that starts `x` into its column, from the side where reading starts."""
        is_reversed = self._is_reversed
        anchor: Anchor = "start" if ends_there == is_reversed else "end"
        x = self._column - x if is_reversed else x
        return Text(x, y, text, size, face, anchor, is_right_to_left=is_reversed)
