"""A booklet: the puzzles as cards, which `render/booklet.typ` sets on pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, BinaryIO

import regex

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.scene import Label, Scene
from puzzlemill.core.text import printable
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.render.svg import as_svg, bare

# A PDF is laid out whole, in memory.
MAX_PUZZLES = 2000

# The minimum size, in points, of the smallest text in a picture. Answers may be smaller, because
# readers only look things up in them.
_PUZZLE_FONT_SIZE, _ANSWER_FONT_SIZE = 3.9, 2.6
_ANSWERS_PER_PAGE = 6

_LONG_WORD = regex.compile(r"(?:(?![\s\p{Han}])\X){24,}")


@contextmanager
def writer(export: ExportContext, file: BinaryIO) -> Iterator[AddPuzzle]:
    chosen: list[CheckedPuzzle] = []

    def add(stored: StoredPuzzle) -> None:
        chosen.append(export.showable(stored))
        if len(chosen) > MAX_PUZZLES:
            advice = with_options("Use {limit} and {after}.")
            raise InputError(f"A booklet holds at most {MAX_PUZZLES:,} puzzles. " + advice, "limit")

    yield add
    file.write(export.typesetter.booklet(_content(export, chosen)))


def _content(export: ExportContext, chosen: list[CheckedPuzzle]) -> dict[str, Any]:
    """The booklet, as `booklet.typ` takes it."""
    options = export.options
    language = options.lang
    puzzles: list[dict[str, Any]] = []
    answers: list[dict[str, Any]] = []
    rules: dict[str, dict[str, int]] = {}
    for number, checked in enumerate(chosen, 1):
        worked = checked.scene(solved=True, language=language)
        worked = replace(worked, listings=[each for each in worked.listings if each.is_needed])
        puzzles.append(
            _card(export, number, checked, checked.scene(language=language), _PUZZLE_FONT_SIZE)
        )
        answers.append(_card(export, number, checked, worked, _ANSWER_FONT_SIZE))
        paragraphs = checked.rules(language)
        rules.setdefault(checked.engine.title_in(language), {}).update(
            {rule: place for place, rule in enumerate(paragraphs)}
        )
    title = _for_print(export, options.title or language.pgettext("book title", "Puzzles"))
    total = len(puzzles)
    return {
        "title": title,
        "subtitle": _for_print(
            export,
            language.ngettext(
                "{count:,} puzzle, with answers", "{count:,} puzzles, with answers", total
            ),
        ),
        "lang": options.lang,
        "paper": options.paper,
        "headings": [
            _for_print(export, heading)
            for heading in (
                language.gettext("How to play"),
                language.pgettext("section heading", "Puzzles"),
                language.gettext("Answers"),
            )
        ],
        "rules": [
            {
                "title": _for_print(export, kind),
                "text": [
                    _for_print(export, rule)
                    for rule in sorted(paragraphs, key=paragraphs.__getitem__)
                ],
            }
            for kind, paragraphs in rules.items()
        ],
        "sections": [
            {"per_page": options.per_page, "puzzles": puzzles},
            {"per_page": _ANSWERS_PER_PAGE, "puzzles": answers},
        ],
    }


def _card(
    export: ExportContext, number: int, checked: CheckedPuzzle, scene: Scene, font_size: float
) -> dict[str, Any]:
    labels = [shape for shape in scene.shapes if isinstance(shape, Label)]
    export.typesetter.require_glyphs(label.text for label in labels)
    across, down = scene.cols + 2 * scene.margin, scene.rows + 2 * scene.margin
    return {
        "number": number,
        "title": _for_print(export, export.title_of(checked)),
        "id": checked.record["id"],
        "svg": as_svg(bare(scene), padding=0),
        "cells": across,
        "aspect": across / down,
        "least_width": across * font_size / min((label.size for label in labels), default=0.5),
        "caption": _for_print(export, scene.caption),
        "rtl": scene.writing == "rtl",
        "listings": [
            {
                "title": _for_print(export, listing.title),
                "items": [
                    [_for_print(export, label), _for_print(export, text)]
                    for label, text in listing.items
                ],
            }
            for listing in scene.listings
        ],
    }


def _for_print(export: ExportContext, text: str) -> str:
    """Check that the fonts can print the text, and add break points to very long words."""
    line = printable(text)
    export.typesetter.require_glyphs([line])
    return _LONG_WORD.sub(lambda word: "\u200b".join(regex.findall(r"\X", word[0])), line)
