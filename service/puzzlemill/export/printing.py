"""What the booklet, the worksheet and the book share: their cards, rules and page furniture."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, TypeAlias

from pydantic import BeforeValidator

from puzzlemill.core.errors import InputError
from puzzlemill.core.language import Language
from puzzlemill.core.messages import with_options
from puzzlemill.core.paper import OnPaper
from puzzlemill.render.cards import FOR_A_PENCIL, FOR_LOOKING_UP, Card
from puzzlemill.render.figure import Ink
from puzzlemill.render.marks import INCH, Block, Box, Face, Group, Mark, Text, stacked
from puzzlemill.render.pagination import HEADING_HEIGHT, Area, Pages
from puzzlemill.render.prose import lines_of, paragraph
from puzzlemill.render.typeset import Typesetter

MILLIMETRE = INCH / 25.4
PAPERS = {"a4": (210 * MILLIMETRE, 297 * MILLIMETRE), "letter": (8.5 * INCH, 11 * INCH)}
MAX_PUZZLES = 2000
"""A PDF is laid out whole, in memory."""
ANSWERS_PER_PAGE = 6
TEXT_SIZE = 11

_SHEET_MARGIN, _SHEET_FOOT = 14 * MILLIMETRE, 17 * MILLIMETRE
_FOLIO_SIZE, _FOLIO_DROP = 9, 17
_LONG_TITLE = 40


def _read_ink(value: object) -> object:
    return value.lower().replace("color", "colour") if isinstance(value, str) else value


InkOption: TypeAlias = Annotated[Ink, BeforeValidator(_read_ink)]


@dataclass(frozen=True)
class Press:
    """How a document is printed."""

    setter: Typesetter
    language: Language
    ink: Ink
    area: Area

    @property
    def continued(self) -> str:
        """The heading of a listing that runs on from another page."""
        return self.language.gettext("{heading} (continued)", heading="{heading}")

    def puzzle_card(self, printed: OnPaper) -> Card:
        return Card(self.setter, printed.puzzle, FOR_A_PENCIL, self.ink, printed.blanks)

    def answer_card(self, printed: OnPaper, is_brief: bool = True) -> Card:
        """One that `is_brief` has no listing that only repeats its picture."""
        listings = [each for each in printed.answer.listings if each.is_needed or not is_brief]
        answer = replace(printed.answer, listings=listings)
        return Card(self.setter, answer, FOR_LOOKING_UP, self.ink)

    def add_card(
        self,
        pages: Pages,
        card: Card,
        number: int,
        title: str,
        per_page: int,
        is_packed: bool = False,
    ) -> None:
        """Add a card, however much room it needs."""
        if not pages.add_card(card, number, title, per_page, is_packed):
            pages.add_long_card(card, number, title, self.continued)

    def is_too_large(self, card: Card) -> bool:
        """Whether its picture could not be read even on a page of its own."""
        largest = card.largest_unit(self.area.width, self.area.height - HEADING_HEIGHT)
        return largest < card.figure.least_unit

    def lines(self, text: str, size: float = TEXT_SIZE, face: Face = "roman") -> list[Block]:
        return lines_of(self.setter, text, self.area.width, size, face)

    def centred(self, text: str, size: float, face: Face = "roman") -> Block:
        return paragraph(self.setter, text, self.area.width, size, face, is_centred=True)

    def title_page(self, title: str, *under: str) -> list[Mark]:
        width = self.area.width
        rule = Block(1, [Box(0.35 * width, 0, 0.3 * width)])
        size = min(40, width / 11) * min(1, (_LONG_TITLE / max(1, len(title))) ** 0.5)
        lines = [self.centred(line, 15 if len(line) < 100 else 12) for line in under]
        whole = stacked([rule, self.centred(title, size, "bold"), rule, *lines], 22)
        return [Group(0, max(0, self.area.height - whole.height) * 0.36, whole.marks)]

    def add_rules(self, pages: Pages, rules: "Rules") -> None:
        for kind, paragraphs in rules.by_kind():
            heading = self.lines(kind, TEXT_SIZE + 1, "bold") if rules.has_several_kinds else []
            for text in paragraphs:
                first, *rest = self.lines(text) or [Block(0)]
                pages.add_blocks([stacked([*heading, first]), *rest], 10 if heading else 5)
                heading = []

    def folio(self, number: int) -> Text:
        """A page's number, centred under its area."""
        y = self.area.height + _FOLIO_DROP
        return Text(self.area.width / 2, y, str(number), _FOLIO_SIZE, anchor="middle")


class Rules:
    """The rules of some puzzles, with each paragraph stated once."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, int]] = {}

    def add(self, kind: str, paragraphs: Sequence[str]) -> None:
        self._places.setdefault(kind, {}).update({text: n for n, text in enumerate(paragraphs)})

    @property
    def has_several_kinds(self) -> bool:
        return len(self._places) > 1

    def by_kind(self) -> list[tuple[str, list[str]]]:
        return [(kind, sorted(at, key=at.__getitem__)) for kind, at in self._places.items()]


def area_of_sheet(paper: str) -> Area:
    width, height = PAPERS[paper]
    return Area(width - 2 * _SHEET_MARGIN, height - _SHEET_MARGIN - _SHEET_FOOT)


def on_sheet(marks: Iterable[Mark]) -> list[Mark]:
    """Marks that are measured from the corner of a loose sheet's area."""
    return [Group(_SHEET_MARGIN, _SHEET_MARGIN, list(marks))]


def file_beside(pdf: Path, ending: str) -> Path:
    """Such as `quiz-key.pdf` for `quiz.pdf`."""
    return pdf.with_name((pdf.stem if pdf.suffix.lower() == ".pdf" else pdf.name) + ending)


def require_room_for(count: int) -> None:
    if count > MAX_PUZZLES:
        advice = with_options("Use {limit} and {after}.")
        raise InputError(f"A PDF holds at most {MAX_PUZZLES:,} puzzles. " + advice, "limit")
