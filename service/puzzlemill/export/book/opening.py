"""The pages that open a chapter: its title, introduction, rules, solved examples and seams."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.kernel import interpreted
from puzzlemill.core.language import Language
from puzzlemill.core.paper import Wording
from puzzlemill.core.record import canonical
from puzzlemill.core.sources import Sources
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.export.book.seam_picture import seam_picture
from puzzlemill.export.printing import TEXT_SIZE, Press, Rules
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.design import Design
from puzzlemill.render.cards import FOR_LOOKING_UP, Card
from puzzlemill.render.figure import Figure
from puzzlemill.render.marks import Block, Box, Group, stacked
from puzzlemill.render.pagination import Pages
from puzzlemill.render.prose import paragraph, paragraphs_in

_TITLE_SIZE, _HEADING_SIZE = 24, 13
_GAP = 14
_EXAMPLE_HEIGHT, _SEAM_UNIT = 155, 16
_EXAMPLE_SCALE = FOR_LOOKING_UP._replace(most_unit=22)
_SEEDS_TO_TRY = 50


def add_title(press: Press, pages: Pages, title: str) -> None:
    rule = Block(4, [Box(0, 0, press.area.width)])
    pages.turn()
    pages.add_blocks([stacked([stacked(press.lines(title, _TITLE_SIZE, "bold")), rule], 5)])


def add_guide(
    press: Press,
    pages: Pages,
    introduction: str,
    puzzles: Sequence[CheckedPuzzle],
    wording: Wording,
    rules: Rules,
    ids_in_book: Collection[str],
) -> None:
    """All that follows a chapter's title, up to its first puzzle."""
    language = press.language
    for text in paragraphs_in(introduction):
        pages.add_blocks(press.lines(text), 7)
    pages.add_blocks([_heading(press, language.gettext("How to play"))], _GAP, keep_room=45)
    press.add_rules(pages, rules)
    heading = [_heading(press, language.gettext("A solved example"))]
    for example in _examples(puzzles, language, ids_in_book):
        pages.add_blocks([stacked([*heading, _worked(press, example, wording)], 6)], _GAP)
        heading = []
    heading = [_heading(press, language.gettext("Joined edges"))]
    for surface in dict.fromkeys(each.record["puzzle"]["surface"] for each in puzzles):
        if surface != "plane":
            pages.add_blocks([stacked([*heading, _seams(press, surface)], 6)], _GAP)
            heading = []
    pages.turn()


def _heading(press: Press, text: str) -> Block:
    return stacked(press.lines(text, _HEADING_SIZE, "bold"))


def _examples(
    puzzles: Sequence[CheckedPuzzle], language: Language, ids_in_book: Collection[str]
) -> Iterator[CheckedPuzzle]:
    """One for each sort of puzzle. None is in the book, where it would give an answer away."""
    asked = ((each.engine.kind, _example_params(each, language)) for each in puzzles)
    for kind, params in {canonical(each): each for each in asked}.values():
        with collected_warnings(), interpreted(True):
            example = _first_made(Design.ask(kind, params, Sources()), ids_in_book)
        yield from [example] if example else []


def _example_params(checked: CheckedPuzzle, language: Language) -> Mapping[str, Any]:
    engine = checked.engine
    if engine.example:
        return engine.example(checked.puzzle, language)
    generator = engine.generator(checked.record["recipe"]["generator"])
    return {"generator": generator.name, **next(chain(generator.examples, [{}]))}


def _first_made(design: Design, unless: Collection[str]) -> CheckedPuzzle | None:
    for seed in range(_SEEDS_TO_TRY):
        try:
            record = design.make(seed)
        except NoPuzzleError:
            continue
        if record["id"] not in unless:
            return CheckedPuzzle(record)
    return None


def _worked(press: Press, example: CheckedPuzzle, wording: Wording) -> Block:
    """The puzzle on the left and its answer on the right."""
    printed, width = example.on_paper(wording), (press.area.width - _GAP) / 2
    needed = [listing for listing in printed.answer.listings if listing.is_needed]
    halves = []
    for scene in (printed.puzzle, replace(printed.answer, listings=needed)):
        card = Card(press.setter, scene, _EXAMPLE_SCALE, press.ink)
        layout = card.layout(width, _EXAMPLE_HEIGHT) or card.layout(width, press.area.height / 2)
        if layout:
            halves.append(card.block(layout, width))
        else:
            halves.append(card.over_pages(width, press.area.height / 2, press.continued)[0])
    marks = [Group(side * (width + _GAP), 0, half.marks) for side, half in enumerate(halves)]
    return Block(max(half.height for half in halves), marks)


def _seams(press: Press, surface: Any) -> Block:
    scene = seam_picture(surface, press.language)
    figure = Figure(scene, 0)
    unit = min(_SEAM_UNIT, figure.unit_within(press.area.width / 2, press.area.height))
    width, _ = figure.size_at(unit)
    picture = figure.block(unit, width, press.ink)
    text = paragraph(press.setter, scene.caption, press.area.width - width - _GAP, TEXT_SIZE)
    beside = Group(width + _GAP, max(0, picture.height - text.height) / 2, text.marks)
    return Block(max(picture.height, text.height), [*picture.marks, beside])
