"""The pages before a book's first chapter: title, copyright and contents."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from puzzlemill.core.text import printable
from puzzlemill.export.book.description import Book
from puzzlemill.export.book.opening import add_title
from puzzlemill.export.printing import Press
from puzzlemill.render.marks import GREY, Block, Box, Group, Mark, Text, stacked
from puzzlemill.render.pagination import Pages
from puzzlemill.render.prose import paragraph, paragraphs_in

UNNUMBERED_PAGES = 2

_ENTRY_SIZE, _SMALL_PRINT = 12, 9
_PAGE_NUMBER_ROOM = 34


class Entry(NamedTuple):
    title: str
    detail: str
    page: int


def front_matter(press: Press, book: Book, contents: Sequence[Entry]) -> Pages:
    """It has an even number of pages, which does not depend on the entries' page numbers."""
    pages = Pages(press.area)
    pages.add_page(press.title_page(book.title, *filter(None, (book.subtitle, book.author))))
    _add_copyright(press, pages, book)
    pages.turn_to_the_right()
    add_title(press, pages, press.language.gettext("Contents"))
    for entry in contents:
        pages.add_blocks([_entry(press, entry)], 9)
    pages.turn_to_the_right()
    return pages


def _add_copyright(press: Press, pages: Pages, book: Book) -> None:
    language, year = press.language, book.year or date.today().year
    usual = [
        f"© {year} {book.author or ''}",
        language.gettext(
            "All rights reserved. No part of this book may be copied without permission."
        ),
    ]
    texts = [book.title, *(paragraphs_in(book.copyright) if book.copyright else usual)]
    texts += [f"ISBN {book.isbn}"] if book.isbn else []
    lines = [line for text in texts for line in (*press.lines(text, _SMALL_PRINT), Block(4))]
    sunk = max(0, press.area.height - sum(line.height for line in lines) - 1)
    pages.add_blocks([Block(sunk), *lines])


def _entry(press: Press, entry: Entry) -> Block:
    setter, width = press.setter, press.area.width
    room = width - _PAGE_NUMBER_ROOM
    lines = setter.wrapped(printable(entry.title), room, _ENTRY_SIZE, "bold")
    marks: list[Mark] = []
    baseline = 0.0
    for number, line in enumerate(lines):
        baseline = (1 + 1.25 * number) * _ENTRY_SIZE
        marks.append(Text(0, baseline, line, _ENTRY_SIZE, "bold"))
    start = setter.width("".join(lines[-1:]), _ENTRY_SIZE, "bold") + 6
    marks += [Box(start, baseline, room + 8 - start, colour=GREY)]
    marks += [Text(width, baseline, str(entry.page), _ENTRY_SIZE, anchor="end")]
    detail = paragraph(setter, entry.detail, room, _SMALL_PRINT + 0.5, "italic")
    return stacked([Block(baseline + 3, [Group(0, 0, marks)]), detail])
