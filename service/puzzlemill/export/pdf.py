"""A booklet for a desk printer: a title page, the rules, the puzzles and their answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.export.printing import (
    ANSWERS_PER_PAGE,
    PAPERS,
    Press,
    Rules,
    on_sheet,
    require_room_for,
)
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.render.marks import Mark, Text
from puzzlemill.render.pagination import Pages, headings
from puzzlemill.render.typeset import Document

_HEAD_SIZE, _HEAD_RISE = 8, 9


@contextmanager
def writer(export: ExportContext, file: BinaryIO) -> Iterator[AddPuzzle]:
    chosen: list[CheckedPuzzle] = []

    def add(stored: StoredPuzzle) -> None:
        chosen.append(export.showable(stored))
        require_room_for(len(chosen))

    yield add
    file.write(export.typesetter.pdf(_booklet(export, chosen)))


def _booklet(export: ExportContext, chosen: list[CheckedPuzzle]) -> Document:
    press, options, language = export.press, export.options, export.language
    rules, puzzles, answers = Rules(), Pages(press.area), Pages(press.area)
    for number, checked in enumerate(chosen, 1):
        printed, title = checked.on_paper(options.wording), export.title_of(checked)
        rules.add(checked.engine.title_in(language), printed.rules)
        press.add_card(puzzles, press.puzzle_card(printed), number, title, options.per_page)
        answer = press.answer_card(printed)
        press.add_card(answers, answer, number, title, ANSWERS_PER_PAGE, is_packed=True)
    title = options.title or language.pgettext("book title", "Puzzles")
    subtitle = language.ngettext(
        "{count:,} puzzle, with answers", "{count:,} puzzles, with answers", len(chosen)
    )
    sections = {
        "": _how_to_play(press, rules),
        language.pgettext("section heading", "Puzzles"): puzzles,
        language.gettext("Answers"): answers,
    }
    sheets = [on_sheet(press.title_page(title, subtitle))]
    for name, section in sections.items() if chosen else ():
        head = Text(press.area.width / 2, -_HEAD_RISE, name.upper(), _HEAD_SIZE, anchor="middle")
        for page in section.pages:
            ids = headings(press.setter, page, lambda n: chosen[n - 1].record["id"], "mono")
            marks: list[Mark] = [head, *ids, *page.marks, press.folio(len(sheets) + 1)]
            sheets.append(on_sheet(marks))
    return Document(*PAPERS[options.paper], sheets, title)


def _how_to_play(press: Press, rules: Rules) -> Pages:
    pages = Pages(press.area)
    pages.add_blocks(press.lines(press.language.gettext("How to play"), 20, "bold"))
    press.add_rules(pages, rules)
    return pages
