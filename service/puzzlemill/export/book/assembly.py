"""Putting a book together.

Chapters and answers are laid out first, as separate runs of pages that each start on the right.
Only then are the page numbers known, for the contents and for each puzzle's note of its answer.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from math import floor
from typing import NamedTuple

from puzzlemill.core.errors import InputError
from puzzlemill.core.paper import OnPaper, Wording
from puzzlemill.core.text import counted, printable
from puzzlemill.export.book import opening
from puzzlemill.export.book.description import Book, Chapter
from puzzlemill.export.book.front_matter import UNNUMBERED_PAGES, Entry, front_matter
from puzzlemill.export.book.trim import FEWEST_PAGES, MOST_PAGES
from puzzlemill.export.printing import ANSWERS_PER_PAGE, Press, Rules
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.render.cards import Card, ruled_lines
from puzzlemill.render.marks import Group, Mark, Text
from puzzlemill.render.pagination import HEADING_HEIGHT, Page, Pages, headings
from puzzlemill.render.typeset import Document, Typesetter

_FIRST_CARD_PAGE = 2
"""A chapter's puzzles are laid out as if its opening took one page."""
_FOOT_SIZE, _FOLIO_ROOM = 8, 26
_WIDE_PAGE, _ANSWERS_PER_WIDE_PAGE = 480, 12


class Listed(NamedTuple):
    """Where a puzzle is in the book."""

    number: int
    id: str
    chapter: int
    page: int
    answer_page: int


class Assembled(NamedTuple):
    document: Document
    puzzles: list[Listed]
    warnings: list[str]


@dataclass
class _Part:
    """A chapter, or the answers."""

    title: str
    guide: Pages
    cards: Pages
    ids: dict[int, str] = field(default_factory=dict)
    """By the puzzles' numbers."""
    first_page: int = 0

    @property
    def pages(self) -> list[Page]:
        return [*self.guide.pages, *self.cards.pages]

    def page_of(self, number: int) -> int:
        return self.first_page + len(self.guide.pages) + self.cards.index_of[number]


class Assembly:
    def __init__(self, book: Book, setter: Typesetter, ids: Collection[str]) -> None:
        """`ids` are those of every puzzle that will be added."""
        self._book, self._ids = book, ids
        self._press = press = Press(setter, book.lang, book.ink, book.page.area)
        self._chapters: list[_Part] = []
        self._answers = _Part(book.lang.gettext("Answers"), Pages(press.area), Pages(press.area))
        opening.add_title(press, self._answers.cards, self._answers.title)
        self._count = 0
        self._warnings: list[str] = []

    def add_chapter(self, chapter: Chapter, puzzles: Sequence[CheckedPuzzle]) -> Iterator[int]:
        """Yields the number of each puzzle as it is laid out."""
        press, language, place = self._press, self._book.lang, len(self._chapters) + 1
        title = chapter.title or language.gettext("Chapter {number}", number=place)
        wording = Wording(language, chapter.lengths, chapter.word_bank)
        rules, guide = Rules(), Pages(press.area)
        part = _Part(title, guide, Pages(press.area, _FIRST_CARD_PAGE, is_bound=True))
        self._chapters.append(part)
        enlarged = 0
        for checked in puzzles:
            self._count += 1
            part.ids[self._count] = checked.record["id"]
            printed = checked.on_paper(wording)
            rules.add(checked.engine.title_in(language), printed.rules)
            held = self._add_puzzle(part, checked, printed, chapter.per_page)
            enlarged += held < chapter.per_page
            yield self._count
        opening.add_title(press, guide, title)
        opening.add_guide(press, guide, chapter.introduction, puzzles, wording, rules, self._ids)
        if part.cards.has_facing_pages and guide.next_number % 2:
            guide.add_page(is_spare=True)
        if enlarged:
            self._warnings.append(
                f"chapter {place}: {counted(enlarged, 'puzzle')} could not be read at "
                f"{chapter.per_page} a page, and took more room."
            )

    def finish(self) -> Assembled:
        book, press, answers = self._book, self._press, self._answers
        parts = [*self._chapters, answers]
        first_page = front_matter(press, book, self._contents()).next_number
        for part in parts:
            part.first_page = first_page
            first_page += len(part.pages) + len(part.pages) % 2
        front = front_matter(press, book, self._contents()).pages
        pages = [page.marks for page in front]
        for number, marks in enumerate(pages[UNNUMBERED_PAGES:], UNNUMBERED_PAGES + 1):
            marks += self._foot(number, "") if marks else []
        for part in parts:
            pages += [[]] * (part.first_page - 1 - len(pages))
            note = (lambda _: "") if part is answers else self._answer_note
            for page in part.pages:
                pages.append([*self._marks(page, note), *self._foot(len(pages) + 1, part.title)])
        self._pad(pages)
        placed = [
            [Group(*book.page.corner(number, len(pages)), marks)]
            for number, marks in enumerate(pages, 1)
        ]
        listed = [
            Listed(number, puzzle_id, place, part.page_of(number), answers.page_of(number))
            for place, part in enumerate(self._chapters, 1)
            for number, puzzle_id in part.ids.items()
        ]
        document = Document(book.page.width, book.page.height, placed, book.title, book.author)
        return Assembled(document, listed, self._warnings)

    def _add_puzzle(
        self, part: _Part, checked: CheckedPuzzle, printed: OnPaper, per_page: int
    ) -> int:
        """Add it and its answer. Returns how many puzzles of its size a page holds."""
        press, number, title = self._press, self._count, checked.title_in(self._book.lang)
        card, answer = press.puzzle_card(printed), press.answer_card(printed)
        for each in (card, answer):
            if press.is_too_large(each):
                raise self._too_large(checked, printed, each)
        held = part.cards.add_card(card, number, title, per_page)
        if not held and part.cards.add_long_card(card, number, title, press.continued) > 2:
            raise InputError(
                f"The text of puzzle {checked.record['id']} does not fit on two facing pages of "
                f"{self._book.trim}. Shorten its clues, or use a larger trim.",
                "trim",
            )
        most = _ANSWERS_PER_WIDE_PAGE if press.area.width > _WIDE_PAGE else ANSWERS_PER_PAGE
        press.add_card(self._answers.cards, answer, number, "", most, is_packed=True)
        return held or 1

    def _too_large(self, checked: CheckedPuzzle, printed: OnPaper, card: Card) -> InputError:
        rows, cols = printed.size or (checked.puzzle["rows"], checked.puzzle["cols"])
        area = self._press.area
        share = card.share_that_fits(area.width, area.height - HEADING_HEIGHT)
        most_rows, most_cols = (max(1, floor(side * share)) for side in (rows, cols))
        return InputError(
            f"The {checked.engine.kind} {checked.record['id']} is {rows} by {cols}, which is too "
            f"large to read on a page of {self._book.trim}. The largest of its shape that fits is "
            f"{most_rows} by {most_cols}. Use a larger trim, or leave it out with where.",
            "trim",
        )

    def _contents(self) -> list[Entry]:
        language = self._book.lang

        def span(first: int, last: int) -> str:
            if first == last:
                return language.gettext("Puzzle {number}", number=first)
            return language.gettext("Puzzles {first}–{last}", first=first, last=last)

        entries = [
            Entry(part.title, span(min(part.ids), max(part.ids)), part.first_page)
            for part in self._chapters
        ]
        return [*entries, Entry(self._answers.title, "", self._answers.first_page)]

    def _answer_note(self, number: int) -> str:
        return self._book.lang.gettext("Answer on page {page}", page=self._answers.page_of(number))

    def _marks(self, page: Page, note_for: Callable[[int], str]) -> list[Mark]:
        if page.is_spare:
            return self._notes()
        return [*headings(self._press.setter, page, note_for), *page.marks]

    def _notes(self) -> list[Mark]:
        width, height = self._press.area
        title = Text(0, 12, self._book.lang.gettext("Notes"), 13, "bold")
        return [title, Group(0, HEADING_HEIGHT, ruled_lines(width, height - HEADING_HEIGHT).marks)]

    def _foot(self, number: int, title: str) -> list[Mark]:
        """The page's number at its outer corner and, if it fits beside that, the part's title."""
        press, is_right, title = self._press, number % 2, printable(title)
        width = press.area.width
        folio = press.folio(number)._replace(
            x=width if is_right else 0, anchor="end" if is_right else "start", face="bold"
        )
        x = width - _FOLIO_ROOM if is_right else _FOLIO_ROOM
        fits = title and press.setter.width(title, _FOOT_SIZE, "italic") <= width - _FOLIO_ROOM
        running = folio._replace(x=x, text=title, size=_FOOT_SIZE, face="italic")
        return [folio, running] if fits else [folio]

    def _pad(self, pages: list[list[Mark]]) -> None:
        """A printer takes an even number of pages, between two limits."""
        if (short := FEWEST_PAGES - len(pages)) > 1:
            self._warnings.append(
                f"The book ends with {short} pages for notes, since a printer such as Amazon KDP "
                f"binds no fewer than {FEWEST_PAGES} pages. More puzzles would take their place."
            )
        while len(pages) < FEWEST_PAGES or len(pages) % 2:
            pages.append([*self._notes(), *self._foot(len(pages) + 1, "")])
        if len(pages) > MOST_PAGES:
            self._warnings.append(
                f"The book has {len(pages):,} pages, and Amazon KDP binds at most {MOST_PAGES}. "
                "Raise per_page, or make two books."
            )
