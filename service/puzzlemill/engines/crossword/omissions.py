"""The words of the user's list that a freeform crossword lacks, each with why and what to do."""

from puzzlemill.core.engine import Omission
from puzzlemill.core.messages import with_options
from puzzlemill.engines.crossword.advice import advice_for_all
from puzzlemill.engines.crossword.model import MAX_SIDE, Crossword
from puzzlemill.engines.crossword.params import SHARES_NO_LETTER, WHOLE_LIST_UP_TO, FreeformParams
from puzzlemill.engines.crossword.slots import length_fault
from puzzlemill.words.bundled import bundled_with
from puzzlemill.words.word_list import Entry


def omissions(params: FreeformParams, crossword: Crossword) -> list[Omission]:
    """The unplaced words and, if the list is a lesson's and no dictionary, those not drawn."""
    entries, unplaced = params.words.entries, set(crossword["unplaced"])
    is_lesson = len(entries) <= WHOLE_LIST_UP_TO and not bundled_with(params.words.digest)
    if not (is_lesson or unplaced):
        return []
    placed = {each["word"] for each in crossword["placements"]}
    return [
        _omission(params, entry, entry.word in unplaced)
        for entry in entries
        if entry.word in unplaced or (is_lesson and entry.word not in placed)
    ]


def _omission(params: FreeformParams, entry: Entry, was_drawn: bool) -> Omission:
    size = len(params.words.entries)
    if fault := length_fault(entry.length, params.board):
        reason = fault
    elif entry not in params.pool:
        reason = SHARES_NO_LETTER
    elif not was_drawn:
        reason = f"each puzzle draws only {params.count} of the list's {size} words"
    elif params.islands:
        reason = "the grid has no room left for it"
    else:
        reason = "no place was found where it crosses another word and touches no more"

    if not 2 <= entry.length <= MAX_SIDE:
        advice = f"Give it from 2 to {MAX_SIDE} letters, or take it out of the list."
    elif was_drawn:
        advice = advice_for_all(params.layout_spec)
    else:
        advice = with_options(
            "For every word in each puzzle, use {islands} with no {difficulty}, {word_count}, "
            "{rows} or {cols}."
        )
    return Omission(entry.word, reason, advice)
