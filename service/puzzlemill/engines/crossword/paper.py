"""A crossword on paper, where its words are spelt as the list's author spelt them."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

import regex

from puzzlemill.core.direction import isolated
from puzzlemill.core.language import Language
from puzzlemill.core.paper import OnPaper, Wording
from puzzlemill.core.scene import Listing
from puzzlemill.engines.crossword import drawing, questions
from puzzlemill.engines.crossword.model import Crossword, Placement, Solution, letters_of, view
from puzzlemill.words.spelling import Spelling

_CHINESE_CHARACTER = regex.compile(r"\p{Han}")


def on_paper(crossword: Crossword, solution: Solution, wording: Wording) -> OnPaper:
    shown, language = view(crossword), wording.language
    has_lengths = _suits_lengths(crossword) if wording.lengths is None else wording.lengths
    listed = [each for each in crossword["placements"] if wording.word_bank or not each["clue"]]
    clues = drawing.clue_listings(shown, has_lengths, language)
    puzzle = drawing.draw(shown, language)
    words = [each["answer"] for each in crossword["placements"]]
    key = [replace(each, is_needed=False) for each in drawing.by_direction(shown, words, language)]
    rules = questions.rules(shown, language, has_lengths and bool(clues))
    return OnPaper(
        puzzle=replace(
            puzzle,
            caption=drawing.seam_note(language) if puzzle.caption and clues else "",
            listings=[*clues, *_word_bank(listed, shown["writing"] == "rtl", language)],
        ),
        answer=replace(
            drawing.draw_solved(crossword, solution, language), caption="", listings=key
        ),
        rules=[*rules, *_spelling_rules(crossword["placements"], language)],
        size=(int(puzzle.rows), int(puzzle.cols)),
    )


def example(crossword: Crossword, language: Language) -> dict[str, Any]:
    # Translators: Three short words with their clues, for an example. They need not be these, but
    # the first must share a letter with each of the others, and those two letters must not touch.
    entries = language.gettext("star: It shines at night|sun: It shines by day|rain: It falls")
    words = dict(entry.split(": ") for entry in entries.split("|"))
    return {"generator": "freeform", "words": words, "rows": 5, "cols": 5, "effort": 5}


def _suits_lengths(crossword: Crossword) -> bool:
    is_chinese = all(map(_CHINESE_CHARACTER.match, filter(None, letters_of(crossword))))
    return drawing.suits_lengths(view(crossword)) and not is_chinese


def _word_bank(listed: list[Placement], is_reversed: bool, language: Language) -> list[Listing]:
    ordered = sorted(listed, key=lambda each: (len(each["cells"]), each["word"]))
    items = [
        (f"({length})", ", ".join(isolated(each["answer"], is_reversed) for each in words))
        for length, words in groupby(ordered, lambda each: len(each["cells"]))
    ]
    return [Listing(language.gettext("Words to fit in"), items, is_wide=True)] if items else []


def _spelling_rules(placements: list[Placement], language: Language) -> Iterator[str]:
    """How the grid's spelling differs from the usual one."""
    changed = [each for each in placements if _accents(each["word"]) < _accents(each["answer"])]
    folded = Spelling(fold_accents=True)
    if any(len(folded.cells(each["answer"])) < len(each["cells"]) for each in changed):
        yield language.gettext("In the grid, write Ä, Ö and Ü as AE, OE and UE.")
    if any(len(folded.cells(each["answer"])) == len(each["cells"]) for each in changed):
        yield language.gettext("Leave out accents in the grid.")
    if any(" " in each["answer"] or "-" in each["answer"] for each in placements):
        yield language.gettext("Spaces and hyphens take no square.")


def _accents(text: str) -> int:
    return sum(map(bool, map(unicodedata.combining, unicodedata.normalize("NFD", text))))
