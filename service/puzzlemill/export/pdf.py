"""A booklet: the puzzles as cards, which `render/booklet.typ` sets on pages."""

from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO

import regex

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.scene import Label, Scene
from puzzlemill.core.text import counted, printable
from puzzlemill.export.run import Run
from puzzlemill.mill.opened import Opened
from puzzlemill.render.svg import as_svg, bare

# A PDF is laid out whole, in memory.
MAX_PUZZLES = 2000

# The least size, in points, of a picture's smallest lettering. Answers are only looked up.
_PUZZLE_LETTERING, _ANSWER_LETTERING = 3.9, 2.6
_ANSWERS_A_PAGE = 6

_UNBROKEN = regex.compile(r"(?:(?![\s\p{Han}])\X){24,}")


def write(run: Run, file: BinaryIO) -> None:
    say, options = run.say, run.options
    puzzles: list[dict[str, Any]] = []
    answers: list[dict[str, Any]] = []
    rules: dict[str, dict[str, int]] = {}
    chosen = list(islice(run.showable(), MAX_PUZZLES + 1))
    if len(chosen) > MAX_PUZZLES:
        advice = with_options("Use {limit} and {after}.")
        raise InputError(f"A booklet holds at most {MAX_PUZZLES:,} puzzles. " + advice, "limit")
    for number, opened in enumerate(chosen, 1):
        worked = opened.scene(solved=True, say=say)
        worked = replace(worked, listings=[each for each in worked.listings if each.is_needed])
        puzzles.append(_card(run, number, opened, opened.scene(say=say), _PUZZLE_LETTERING))
        answers.append(_card(run, number, opened, worked, _ANSWER_LETTERING))
        told = opened.rules(say)
        rules.setdefault(say(*opened.engine.title), {}).update(
            {rule: place for place, rule in enumerate(told)}
        )
    title = _set(run, options.title or say("Puzzles", "谜题集"))
    total = len(puzzles)
    content = {
        "title": title,
        "subtitle": _set(
            run, say(f"{counted(total, 'puzzle')}, with answers", f"共 {total} 题，附答案")
        ),
        "lang": options.lang,
        "paper": options.paper,
        "headings": [
            _set(run, heading)
            for heading in (
                say("How to play", "玩法"),
                say("Puzzles", "题目"),
                say("Answers", "答案"),
            )
        ],
        "rules": [
            {
                "title": _set(run, kind),
                "text": [_set(run, rule) for rule in sorted(told, key=told.__getitem__)],
            }
            for kind, told in rules.items()
        ],
        "sections": [
            {"per_page": options.per_page, "puzzles": puzzles},
            {"per_page": _ANSWERS_A_PAGE, "puzzles": answers},
        ],
    }
    file.write(run.typesetter.booklet(content))


def _card(run: Run, number: int, opened: Opened, scene: Scene, lettering: float) -> dict[str, Any]:
    labels = [shape for shape in scene.shapes if isinstance(shape, Label)]
    run.typesetter.require_glyphs(label.text for label in labels)
    across, down = scene.cols + 2 * scene.margin, scene.rows + 2 * scene.margin
    return {
        "number": number,
        "title": _set(run, run.title_of(opened)),
        "id": opened.record["id"],
        "svg": as_svg(bare(scene), padding=0),
        "cells": across,
        "aspect": across / down,
        "least_width": across * lettering / min((label.size for label in labels), default=0.5),
        "caption": _set(run, scene.caption),
        "rtl": scene.writing == "rtl",
        "listings": [
            {
                "title": _set(run, listing.title),
                "items": [[_set(run, label), _set(run, text)] for label, text in listing.items],
            }
            for listing in scene.listings
        ],
    }


def _set(run: Run, text: str) -> str:
    """Text that can be printed, with places to break a word that is wider than a column."""
    line = printable(text)
    run.typesetter.require_glyphs([line])
    return _UNBROKEN.sub(lambda word: "\u200b".join(regex.findall(r"\X", word[0])), line)
