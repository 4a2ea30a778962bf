"""Worksheets: one page for each pupil, and the key in a file of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.errors import InputError
from puzzlemill.core.paper import OnPaper
from puzzlemill.export.context import AddPuzzle, ExportContext, SkippedError
from puzzlemill.export.files import whole_file
from puzzlemill.export.printing import PAPERS, Press, file_beside, on_sheet, require_room_for
from puzzlemill.render.marks import Block, Box, Group, Mark, Text, stacked
from puzzlemill.render.pagination import Area, Pages, headings
from puzzlemill.render.prose import paragraphs_in
from puzzlemill.render.typeset import Document

_TOO_FULL = "It does not fit on one page with cells and clues that can be read."

_KEYS_PER_PAGE = 4
_TITLE_SIZE, _FORM_SIZE, _RULES_SIZE = 20, 11, 10
_GAP = 10
_NAME_SHARE = 0.64


@contextmanager
def writer(export: ExportContext, file: BinaryIO) -> Iterator[AddPuzzle]:
    if export.final_path is None:
        raise InputError("Worksheets and their key are two files. Name a file to write.", "out")
    press, options, language = export.press, export.options, export.language
    sheets: list[list[Mark]] = []
    key_title = language.gettext("Answers")
    if options.title:
        key_title = language.gettext("Answers: {title}", title=options.title)
    key_head = stacked(press.lines(key_title, 14, "bold"))
    key = Pages(Area(press.area.width, press.area.height - key_head.height - _GAP))

    def add(stored: StoredPuzzle) -> None:
        checked = export.showable(stored)
        printed, kind = checked.on_paper(options.wording), checked.engine.title_in(language)
        sheet = _sheet(press, printed, options.title or kind, options.instructions or "")
        number = len(sheets) + 1
        require_room_for(number)
        sheets.append(on_sheet([*sheet, press.folio(number)]))
        answer = press.answer_card(printed, is_brief=False)
        press.add_card(key, answer, number, kind, _KEYS_PER_PAGE, is_packed=True)

    yield add
    bodies = [[*headings(press.setter, page, lambda _: ""), *page.marks] for page in key.pages]
    keys = [on_sheet([*key_head.marks, Group(0, key_head.height + _GAP, each)]) for each in bodies]
    paper = PAPERS[options.paper]
    file.write(press.setter.pdf(Document(*paper, sheets, options.title)))
    file.flush()  # A full disk must fail here, before the old key is replaced.
    with whole_file(file_beside(export.final_path, "-key.pdf")) as key_file:
        key_file.write(press.setter.pdf(Document(*paper, keys, key_title)))


def _sheet(press: Press, printed: OnPaper, title: str, instructions: str) -> list[Mark]:
    told = [stacked(press.lines(text, _FORM_SIZE + 1)) for text in paragraphs_in(instructions)]
    told.append(stacked(press.lines(press.language.sentences(*printed.rules), _RULES_SIZE)))
    parts = [_name_and_date(press), press.centred(title, _TITLE_SIZE, "bold"), stacked(told, 4)]
    head, card = stacked(parts, _GAP), press.puzzle_card(printed)
    top = head.height + _GAP
    layout = card.layout(press.area.width, press.area.height - top)
    if layout is None:
        raise SkippedError(_TOO_FULL)
    return [*head.marks, Group(0, top, card.block(layout, press.area.width).marks)]


def _name_and_date(press: Press) -> Block:
    width, baseline = press.area.width, 16
    fields = [
        (press.language.gettext("Name:"), 0, _NAME_SHARE * width - 2 * _GAP),
        (press.language.gettext("Date:"), _NAME_SHARE * width, width),
    ]
    marks: list[Mark] = []
    for label, left, right in fields:
        start = left + press.setter.width(label, _FORM_SIZE) + 4
        marks += [Text(left, baseline, label, _FORM_SIZE), Box(start, baseline + 2, right - start)]
    return Block(baseline + 4, marks)
