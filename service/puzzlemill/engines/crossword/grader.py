"""Grading a crossword by its size, the length of its words, and how little they cross.

The score is words × (mean length)² × (2 − the share of letters that are crossed) / 10. A long word
is harder to call to mind and to spell, and a letter that nothing crosses has only one clue to it.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any

from puzzlemill.core.errors import InputError
from puzzlemill.core.record import BANDS, Band, Grade
from puzzlemill.core.text import counted
from puzzlemill.engines.crossword.model import BLOCK, Crossword, Solution
from puzzlemill.engines.crossword.pool import letters_in
from puzzlemill.words.word_list import Entry

VERSION = 1

_BAND_STARTS = (0, 70, 170, 330)
_BAND_MIDDLES: dict[Band, int] = {"easy": 45, "medium": 120, "hard": 245, "expert": 440}
_FREEFORM_CROSSED_PERCENT = 22
_DENSE_SIDES: dict[str, dict[Band, int]] = {
    "american": {"easy": 8, "medium": 13, "hard": 18, "expert": 24},
    "british": {"easy": 7, "medium": 11, "hard": 15, "expert": 21},
}


def grade(crossword: Crossword, solution: Solution) -> Grade:
    words = len(crossword["placements"])
    letters = sum(len(each["cells"]) for each in crossword["placements"])
    cells = sum(letter != BLOCK for row in crossword["grid"] for letter in row)
    crossed_percent = 100 * (letters - cells) // cells
    score = _score(words, letters, crossed_percent)
    return {
        "version": VERSION,
        "difficulty": BANDS[bisect_right(_BAND_STARTS, score) - 1],
        "score": score,
        "metrics": {
            "words": words,
            "cells": cells,
            "crossed_percent": crossed_percent,
            "mean_length_tenths": 10 * letters // words,
        },
    }


def preset(band: Band, given: Mapping[str, Any]) -> dict[str, Any]:
    """A freeform puzzle gets the band by its number of words, and a dense one by its size."""
    if given.get("generator") != "dense":
        return {} if given.get("require_all") else {"word_count": band}
    if given.keys() & {"pattern", "rows", "cols"}:
        return {}
    style = given.get("style") or ("mini" if band == "easy" else "british")
    sides = _DENSE_SIDES.get(str(style))
    if sides is None:
        return {"style": style}
    # The everyday list has only short words, so it takes more of them.
    is_roomier = style == "british" and given.get("words", "everyday") == "everyday"
    side = sides[band] + 2 * (is_roomier and band != "easy")
    return {"style": style, "rows": side, "cols": side}


def word_count_for(band: Band, pool: Sequence[Entry]) -> int:
    """How many of these words make a freeform puzzle of a band: all of them, if all would."""
    letters = letters_in(pool)
    whole = _score(len(pool), letters, _FREEFORM_CROSSED_PERCENT)
    lowest = _BAND_STARTS[BANDS.index(band)]
    if _score(len(pool), letters, 0) < lowest:
        raise InputError(
            f"{counted(len(pool), 'word')} of this length are too few for the band {band}, "
            f"which takes about {len(pool) * _BAND_MIDDLES[band] // max(whole, 1)}.",
            "words",
        )
    if 4 * whole <= 5 * _BAND_MIDDLES[band]:
        return len(pool)
    return max(2, len(pool) * _BAND_MIDDLES[band] // whole)


def _score(words: int, letters: int, crossed_percent: int) -> int:
    return letters * letters * (200 - crossed_percent) // (1000 * words)
