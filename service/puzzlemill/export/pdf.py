"""A booklet: the puzzles as cards, which `render/booklet.typ` sets on pages."""

from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO

import regex

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.scene import Label, Scene
from puzzlemill.core.text import printable
from puzzlemill.export.context import ExportContext
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.render.svg import as_svg, bare

# A PDF is laid out whole, in memory.
MAX_PUZZLES = 2000

# The least size, in points, of a picture's smallest lettering. Answers are only looked up.
_PUZZLE_LETTERING, _ANSWER_LETTERING = 3.9, 2.6
_ANSWERS_A_PAGE = 6

_UNBROKEN = regex.compile(r"(?:(?![\s\p{Han}])\X){24,}")


def write(export: ExportContext, file: BinaryIO) -> None:
    options = export.options
    language = options.lang
    puzzles: list[dict[str, Any]] = []
    answers: list[dict[str, Any]] = []
    rules: dict[str, dict[str, int]] = {}
    chosen = list(islice(export.showable(), MAX_PUZZLES + 1))
    if len(chosen) > MAX_PUZZLES:
        advice = with_options("Use {limit} and {after}.")
        raise InputError(f"A booklet holds at most {MAX_PUZZLES:,} puzzles. " + advice, "limit")
    for number, checked in enumerate(chosen, 1):
        worked = checked.scene(solved=True, language=language)
        worked = replace(worked, listings=[each for each in worked.listings if each.is_needed])
        puzzles.append(
            _card(export, number, checked, checked.scene(language=language), _PUZZLE_LETTERING)
        )
        answers.append(_card(export, number, checked, worked, _ANSWER_LETTERING))
        told = checked.rules(language)
        rules.setdefault(checked.engine.title_in(language), {}).update(
            {rule: place for place, rule in enumerate(told)}
        )
    title = _set(export, options.title or language.pgettext("book title", "Puzzles"))
    total = len(puzzles)
    content = {
        "title": title,
        "subtitle": _set(
            export,
            language.ngettext(
                "{count:,} puzzle, with answers", "{count:,} puzzles, with answers", total
            ),
        ),
        "lang": options.lang,
        "paper": options.paper,
        "headings": [
            _set(export, heading)
            for heading in (
                language.gettext("How to play"),
                language.pgettext("section heading", "Puzzles"),
                language.gettext("Answers"),
            )
        ],
        "rules": [
            {
                "title": _set(export, kind),
                "text": [_set(export, rule) for rule in sorted(told, key=told.__getitem__)],
            }
            for kind, told in rules.items()
        ],
        "sections": [
            {"per_page": options.per_page, "puzzles": puzzles},
            {"per_page": _ANSWERS_A_PAGE, "puzzles": answers},
        ],
    }
    file.write(export.typesetter.booklet(content))


def _card(
    export: ExportContext, number: int, checked: CheckedPuzzle, scene: Scene, lettering: float
) -> dict[str, Any]:
    labels = [shape for shape in scene.shapes if isinstance(shape, Label)]
    export.typesetter.require_glyphs(label.text for label in labels)
    across, down = scene.cols + 2 * scene.margin, scene.rows + 2 * scene.margin
    return {
        "number": number,
        "title": _set(export, export.title_of(checked)),
        "id": checked.record["id"],
        "svg": as_svg(bare(scene), padding=0),
        "cells": across,
        "aspect": across / down,
        "least_width": across * lettering / min((label.size for label in labels), default=0.5),
        "caption": _set(export, scene.caption),
        "rtl": scene.writing == "rtl",
        "listings": [
            {
                "title": _set(export, listing.title),
                "items": [
                    [_set(export, label), _set(export, text)] for label, text in listing.items
                ],
            }
            for listing in scene.listings
        ],
    }


def _set(export: ExportContext, text: str) -> str:
    """Text that can be printed, with places to break a word that is wider than a column."""
    line = printable(text)
    export.typesetter.require_glyphs([line])
    return _UNBROKEN.sub(lambda word: "\u200b".join(regex.findall(r"\X", word[0])), line)
