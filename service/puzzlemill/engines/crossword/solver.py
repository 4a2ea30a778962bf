"""Refilling the empty grid from its placed words alone, and finding a word in a filled one.

The refill is a depth-first search that always takes the slot with the fewest words left. It stops
at a second fill, since all that matters is whether the first is the only one. Each slot tries the
grid's own word first, which changes no verdict, but finds a near twin of a large grid at once.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from pydantic import Field

from puzzlemill.core.errors import InputError
from puzzlemill.core.params import Options
from puzzlemill.core.surface import Surface, SurfaceName
from puzzlemill.engines.crossword.checker import faults
from puzzlemill.engines.crossword.model import (
    DIRECTIONS,
    Crossword,
    Occurrence,
    Placement,
    Solution,
    letters_at,
    letters_of,
)
from puzzlemill.engines.crossword.slots import WAYS, Slot, room_on, slot_from, slots_of
from puzzlemill.words.spelling import Spelling

BUDGET = 20_000


class SolverOptions(Options):
    find: str | None = Field(
        None, max_length=200, description="Also list every place where this word can be read."
    )
    surface: SurfaceName = Field("plane", description="How a typed grid's edges are glued.")
    budget: int = Field(BUDGET, ge=1, le=10**8, description="How many words to try at most.")


def solve(crossword: Crossword, options: SolverOptions) -> Solution:
    solution = refill(crossword, options.budget)
    if crossword["unplaced"]:
        solution["left_out"] = {word: _why_out(crossword, word) for word in crossword["unplaced"]}
    if options.find is not None:
        solution["occurrences"] = list(occurrences(crossword, options.find))
    return solution


def explain(crossword: Crossword, solution: Solution) -> str:
    if solution["status"] == "unknown":
        return "The budget ran out before the words were fitted into the grid."
    return f"The placed words cannot fill the grid. {next(faults(crossword), '')}".rstrip()


def refill(crossword: Crossword, budget: int = BUDGET) -> Solution:
    surface, letters = Surface.of(crossword), letters_of(crossword)
    slots = slots_of(surface, {index for index, letter in enumerate(letters) if letter})
    words = sorted({_cells_of(crossword, each) for each in crossword["placements"]})
    if len(words) != len(slots) or any(slot.closed for slot in slots):
        return {"status": "impossible", "unique": None}
    given = {index: letters[index] for index in map(surface.index, crossword["given"])}
    bits = {word: 1 << number for number, word in enumerate(words)}
    own = [bits.get(tuple(letters[cell] for cell in slot.cells), 0) for slot in slots]
    fills, finished = _count_fills(slots, words, given, own, budget)
    if fills == 0 and finished:
        return {"status": "impossible", "unique": None}
    # A search that is cut short may have found nothing, but a valid grid is itself a fill.
    if fills == 0 and any(faults(crossword)):
        return {"status": "unknown", "unique": None}
    return {"status": "solved", "unique": fills == 1 if finished else None}


def occurrences(crossword: Crossword, text: str) -> Iterator[Occurrence]:
    """Every place where a word reads across or down, through seams and inside longer words."""
    surface, letters = Surface.of(crossword), letters_of(crossword)
    spellings = [Spelling().cells(text), Spelling("tr").cells(text)]
    if not spellings[0]:
        raise InputError(f"There is no letter to find in {text!r}.")
    for way in WAYS:
        for first in range(surface.size):
            slot = slot_from(surface, first, way, len(spellings[0]))
            if [letters[index] for index in slot.cells] in spellings:
                cells = [surface.cell(index) for index in slot.cells]
                row, col = cells[0]
                yield {"direction": DIRECTIONS[way], "row": row, "col": col, "cells": cells}


def misfit(length: int, surface: Surface) -> str | None:
    """Why no word of this length can lie in the grid, if none can."""
    longest = room_on(surface).longest.max()
    if length < 2:
        return "it has only one letter"
    if length > longest:
        return f"it has {length} letters, and the grid has room for {longest}"
    return None


def _cells_of(crossword: Crossword, placement: Placement) -> tuple[str, ...]:
    """A placed word's letters, split as the grid has them unless it spells something else."""
    letters = letters_at(crossword, placement["cells"])
    is_as_placed = "".join(letters) == placement["word"]
    return tuple(letters if is_as_placed else Spelling().cells(placement["word"]))


def _why_out(crossword: Crossword, word: str) -> str:
    cells = Spelling().cells(word)
    if reason := misfit(len(cells), Surface.of(crossword)):
        return reason
    if set(cells).isdisjoint(letters_of(crossword)):
        return "it shares no letter with the placed words"
    return "no place was found where it crosses another word and touches no more"


def _count_fills(
    slots: Sequence[Slot],
    words: Sequence[Sequence[str]],
    given: Mapping[int, str],
    own: Sequence[int],
    budget: int,
) -> tuple[int, bool]:
    """The number of fills, up to two, and whether the search finished within its budget."""
    # A set of words is an integer with one bit for each.
    of_length: dict[int, int] = defaultdict(int)
    having: dict[tuple[int, str], int] = defaultdict(int)
    for number, word in enumerate(words):
        of_length[len(word)] |= 1 << number
        for place, letter in enumerate(word):
            having[place, letter] |= 1 << number
    users = defaultdict(list)
    choices = {number: of_length[len(slot.cells)] for number, slot in enumerate(slots)}
    for number, slot in enumerate(slots):
        for place, cell in enumerate(slot.cells):
            users[cell].append((number, place))
            if cell in given:
                choices[number] &= having[place, given[cell]]

    fills, pending = 0, [choices]
    while pending and fills < 2 and budget:
        choices = pending.pop()
        if not choices:
            fills += 1
            continue
        tightest = min(choices, key=lambda number: choices[number].bit_count())
        options = choices[tightest]
        if not (tried := options & own[tightest] or options & -options):
            continue
        budget -= 1
        rest = {number: left & ~tried for number, left in choices.items() if number != tightest}
        for cell, letter in zip(slots[tightest].cells, words[tried.bit_length() - 1], strict=True):
            for number, place in users[cell]:
                if number in rest:
                    rest[number] &= having[place, letter]
        choices[tightest] ^= tried
        pending += [choices, rest] if choices[tightest] else [rest]
    return fills, fills == 2 or not pending
