"""Giving a stored crossword's words new clues."""

from collections.abc import Mapping
from functools import lru_cache

import regex

from puzzlemill.engines.crossword.model import Crossword


def reclue(crossword: Crossword, clues: Mapping[str, str]) -> tuple[Crossword, dict[str, str]]:
    """The crossword with new clues for some answers, and the clues that were used."""
    spelt = {_letters(answer): answer for answer in clues}
    placements, used = [], {}
    for placement in crossword["placements"]:
        # The grid form will do too, except that upper case hides Turkish ı among the i's.
        forms = [placement["answer"], *([] if "ı" in placement["answer"] else [placement["word"]])]
        if answer := next(filter(None, (spelt.get(_letters(form)) for form in forms)), None):
            used[answer] = clues[answer]
            placement = {**placement, "clue": clues[answer]}
        placements.append(placement)
    return {**crossword, "placements": placements}, used


@lru_cache(maxsize=2**16)
def _letters(answer: str) -> str:
    return regex.sub(r"[^\p{L}\p{M}\p{N}]", "", answer.casefold())
