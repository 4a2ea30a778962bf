"""Sharing out pages among cards, and among running text. Lengths are in points."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlemill.render.cards import Card
from puzzlemill.render.marks import Block, Box, Face, Group, Mark, Text
from puzzlemill.render.typeset import Typesetter

GRIDS = {1: (1, 1), 2: (1, 2), 3: (1, 3), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4)}
"""For each number of cards on a page, how many go across and how many down."""

HEADING_HEIGHT = 23

_GAP = 16
_LEAST_FULLNESS = 0.78
"""Sooner than shrink a picture below this share of its size, its listings run on."""
_NOTE_SIZE, _TITLE_SIZE, _NUMBER_SIZE = 8, 9.5, 13


class Area(NamedTuple):
    """The part of a page that is inside its margins."""

    width: float
    height: float


class Slot(NamedTuple):
    """A card's place, with room at its top for a heading."""

    number: int
    title: str
    x: float
    y: float
    width: float


class _Row(NamedTuple):
    across: int
    """How many cards it has room for."""
    top: float
    held: int


@dataclass
class Page:
    marks: list[Mark] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    used: float = 0
    """The height that is taken."""
    is_spare: bool = False
    """Whether it is there only so that the next two pages face each other."""


class Pages:
    """A run of pages, filled from the top."""

    def __init__(self, area: Area, first_number: int = 1, is_bound: bool = False) -> None:
        """In a run that `is_bound`, each even page faces the next."""
        self.area, self._first_number, self._is_bound = area, first_number, is_bound
        self.pages: list[Page] = []
        self.has_facing_pages = False
        """Whether a card runs from an even page on to the next."""
        self.index_of: dict[int, int] = {}
        """For each card's number, the index of its first page."""
        self._row: _Row | None = None
        """The last row of cards, while it has room for more."""
        self._is_closed = True

    @property
    def next_number(self) -> int:
        return self._first_number + len(self.pages)

    def turn(self) -> None:
        """Whatever is added next starts a new page."""
        self._is_closed, self._row = True, None

    def turn_to_the_right(self) -> None:
        """Whatever is added next starts an odd page, if need be after a blank one."""
        self.turn()
        if self.next_number % 2 == 0:
            self.add_page()

    def add_page(self, marks: Iterable[Mark] = (), is_spare: bool = False) -> None:
        self.pages.append(Page(list(marks), is_spare=is_spare))
        self.turn()

    def add_blocks(self, blocks: Iterable[Block], gap: float = 0, keep_room: float = 0) -> None:
        """Add each block under the last, or on a new page. `gap` goes before the first of them.

        A heading can `keep_room` under it, so that it is never the last thing on a page.
        """
        for block in blocks:
            top = self._room_for(block.height + keep_room, gap)
            self.pages[-1].marks.append(Group(0, top, block.marks))
            self.pages[-1].used, gap = top + block.height, 0

    def add_card(
        self, card: Card, number: int, title: str, per_page: int, is_packed: bool = False
    ) -> int | None:
        """Put a card in the smallest slot that takes it, and give how many such a page holds.

        A card that `is_packed` leaves the spare height of its slot to others. With no room for it
        even on a page of its own, the result is None.
        """
        for count in sorted((count for count in GRIDS if count <= per_page), reverse=True):
            across, down = GRIDS[count]
            width = (self.area.width + _GAP) / across - _GAP
            height = (self.area.height + _GAP) / down - _GAP - 0.01
            layout = card.layout(width, height - HEADING_HEIGHT)
            if layout and (count > 1 or layout.fullness >= _LEAST_FULLNESS):
                block = card.block(layout, width)
                spare = height - HEADING_HEIGHT - block.height
                drop = 0 if is_packed or card.has_listings else spare / 3
                x, y = self._place_in_row(across, width, height - spare if is_packed else height)
                self._put(Slot(number, title, x, y, width), block, drop)
                return count
        return None

    def add_long_card(self, card: Card, number: int, title: str, continued: str) -> int:
        """Give a card all the pages that it needs, and count them. The first two are facing."""
        blocks = card.over_pages(self.area.width, self.area.height - HEADING_HEIGHT, continued)
        if self._is_bound and len(blocks) > 1:
            self.has_facing_pages = True
            if self.next_number % 2:
                self.add_page(is_spare=True)
        for block in blocks:
            self.add_page()
            self._put(Slot(number, title, 0, 0, self.area.width), block, 0)
        return len(blocks)

    def _room_for(self, height: float, gap: float) -> float:
        """The top of a space of this height, which is on a new page if need be."""
        self._row = None
        if self._is_closed or self.pages[-1].used + gap + height > self.area.height:
            self.pages.append(Page())
            self._is_closed = False
            return 0
        return self.pages[-1].used + gap

    def _place_in_row(self, across: int, width: float, height: float) -> tuple[float, float]:
        row = self._row
        if row and row.across == across and row.top + height <= self.area.height:
            top, held = row.top, row.held
        else:
            top, held = self._room_for(height, _GAP), 0
        self._row = _Row(across, top, held + 1) if held + 1 < across else None
        self.pages[-1].used = max(self.pages[-1].used, top + height)
        return held * (width + _GAP), top

    def _put(self, slot: Slot, block: Block, drop: float) -> None:
        self.pages[-1].slots.append(slot)
        self.pages[-1].marks.append(Group(slot.x, slot.y + HEADING_HEIGHT + drop, block.marks))
        self.index_of.setdefault(slot.number, len(self.pages) - 1)


def headings(
    setter: Typesetter, page: Page, note_for: Callable[[int], str], note_face: Face = "italic"
) -> Iterator[Mark]:
    """Each card's number, title and note, over a rule. A title that has no room is left out."""
    note_size = _NOTE_SIZE - (note_face == "mono")
    for number, title, x, y, width in page.slots:
        note, indent = note_for(number), setter.width(str(number), _NUMBER_SIZE, "bold") + 6
        marks: list[Mark] = [Text(0, 11, str(number), _NUMBER_SIZE, "bold"), Box(0, 15.5, width)]
        room = width - indent - setter.width(note, note_size, note_face) - 4
        if title and setter.width(title, _TITLE_SIZE) <= room:
            marks.append(Text(indent, 11, title, _TITLE_SIZE))
        if note:
            marks.append(Text(width, 11, note, note_size, note_face, "end"))
        yield Group(x, y, marks)
