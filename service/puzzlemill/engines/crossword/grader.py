"""Grading a crossword by its size, the length of its words, and how little they cross.

The score is words × (mean length)² × (2 − the share of letters that are crossed) / 10. A long word
is harder to call to mind and to spell, and a letter that nothing crosses has only one clue to it.
"""

from bisect import bisect_right

from puzzlemill.core.record import DIFFICULTIES, Grade
from puzzlemill.engines.crossword.model import BLOCK, Crossword, Solution

VERSION = 1

_DIFFICULTY_STARTS = (70, 170, 330)
"""The lowest scores that are medium, hard and expert."""


def grade(crossword: Crossword, solution: Solution) -> Grade:
    words = len(crossword["placements"])
    letters = sum(len(each["cells"]) for each in crossword["placements"])
    cells = sum(letter != BLOCK for row in crossword["grid"] for letter in row)
    crossed_percent = 100 * (letters - cells) // cells
    score = letters * letters * (200 - crossed_percent) // (1000 * words)
    return {
        "version": VERSION,
        "difficulty": DIFFICULTIES[bisect_right(_DIFFICULTY_STARTS, score)],
        "score": score,
        "metrics": {
            "words": words,
            "cells": cells,
            "crossed_percent": crossed_percent,
            "mean_length_tenths": 10 * letters // words,
        },
    }


def measures(crossword: Crossword, solution: Solution) -> dict[str, int]:
    """The measures beside the grade's metrics, which are measures too."""
    return {"left_out": len(crossword["unplaced"])}
