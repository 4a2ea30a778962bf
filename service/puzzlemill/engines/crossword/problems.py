"""The problem that crosswords pose on an online judge: fit the words into the empty grid.

A program cannot be asked to read clues, so every crossword becomes a fill-in.
"""

from pathlib import Path

from puzzlemill.core.problem import Posed, Problem, lines
from puzzlemill.engines.crossword.model import Crossword, Solution, letters_at, view
from puzzlemill.engines.crossword.standalone import rules, search

FILL_IN = Problem(
    name="crossword",
    titles={"en": "Fill-In Crossword", "zh": "填词入格"},
    statements=Path(__file__).with_name("statements"),
    limits={
        "most_side": rules.MOST_SIDE,
        "most_cells": search.MOST_STEPS // search.STEPS_PER_CELL,
        "most_words": rules.MOST_WORDS,
        "most_letter_bytes": rules.MOST_LETTER_BYTES,
    },
    samples=[
        lines("plane 3 3", ". . .", ". # .", "W . .", 4, "C A T", "C O W", "T E N", "W I N"),
        lines("mobius 3 4", "# # . .", "# # . #", ". . . #", 2, "A P P L E", "A X E"),
    ],
    read=rules.read_fill_in,
    mark=rules.mark_fill,
    solve=search.solve_fill_in,
    spoil=rules.leave_one_cell_blank,
    most_work=search.MOST_STEPS,
)


def as_problem(crossword: Crossword, solution: Solution) -> Posed:
    board = crossword["surface"], crossword["rows"], crossword["cols"]
    empty = ([letter or rules.BLANK for letter in row] for row in view(crossword)["grid"])
    # Sorted, since the order of the placements would give the answer away.
    words = sorted(letters_at(crossword, each["cells"]) for each in crossword["placements"])
    return Posed(FILL_IN, lines(board, *empty, len(words), *words), lines(*crossword["grid"])[:-1])
