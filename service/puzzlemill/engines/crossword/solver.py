"""Refilling the empty grid from its placed words alone, and finding a word in a filled one."""

from collections.abc import Iterator

from pydantic import Field

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.params import Options
from puzzlemill.core.surface import Surface, SurfaceName
from puzzlemill.engines.crossword.checker import faults
from puzzlemill.engines.crossword.fills import BUDGET, count_fills
from puzzlemill.engines.crossword.model import (
    DIRECTIONS,
    Crossword,
    Occurrence,
    Placement,
    Solution,
    letters_at,
    letters_of,
)
from puzzlemill.engines.crossword.slots import WAYS, length_fault, slot_from
from puzzlemill.words.spelling import Spelling


class SolverOptions(Options):
    find: str | None = Field(
        None, max_length=200, description="Also list every place where this word can be read."
    )
    surface: SurfaceName | None = Field(None, description="How a typed grid's edges are glued.")
    budget: int = Field(BUDGET, ge=1, le=10**8, description="How many words to try at most.")


def solve(crossword: Crossword, options: SolverOptions) -> Solution:
    if options.surface not in (None, crossword["surface"]):
        raise InputError(
            with_options("{surface} is for typed grids. This puzzle has another surface."),
            "surface",
        )
    solution = _refill(crossword, options.budget)
    if crossword["unplaced"]:
        solution["left_out"] = {
            word: _why_left_out(crossword, word) for word in crossword["unplaced"]
        }
    if options.find is not None:
        solution["occurrences"] = list(_occurrences(crossword, options.find))
    return solution


def explain(crossword: Crossword, solution: Solution) -> str:
    if solution["status"] == "unknown":
        return "The budget ran out before the words were fitted into the grid."
    return f"The placed words cannot fill the grid. {next(faults(crossword), '')}".rstrip()


def _refill(crossword: Crossword, budget: int) -> Solution:
    words = {_cells_of(crossword, each) for each in crossword["placements"]}
    fills, finished = count_fills(crossword, words, budget)
    if fills == 0 and finished:
        return {"status": "impossible", "unique": None}
    # A search that is cut short may have found nothing, but a valid grid is itself a fill.
    if fills == 0 and any(faults(crossword)):
        return {"status": "unknown", "unique": None}
    return {"status": "solved", "unique": fills == 1 if finished else None}


def _occurrences(crossword: Crossword, text: str) -> Iterator[Occurrence]:
    """Every place where a word reads across or down, through seams and inside longer words."""
    surface, letters = Surface.of(crossword), letters_of(crossword)
    spellings = [Spelling().cells(text), Spelling("tr").cells(text)]
    if not spellings[0]:
        raise InputError(f"There is no letter to find in {text!r}.", "find")
    for way in WAYS:
        for first in range(surface.size):
            slot = slot_from(surface, first, way, len(spellings[0]))
            if [letters[index] for index in slot.cells] in spellings:
                cells = [surface.cell(index) for index in slot.cells]
                row, col = cells[0]
                yield {"direction": DIRECTIONS[way], "row": row, "col": col, "cells": cells}


def _cells_of(crossword: Crossword, placement: Placement) -> tuple[str, ...]:
    """A placed word's letters, split as the grid has them unless it spells something else."""
    letters = letters_at(crossword, placement["cells"])
    is_as_placed = "".join(letters) == placement["word"]
    return tuple(letters if is_as_placed else Spelling().cells(placement["word"]))


def _why_left_out(crossword: Crossword, word: str) -> str:
    cells = Spelling().cells(word)
    if reason := length_fault(len(cells), Surface.of(crossword)):
        return reason
    if crossword.get("islands"):
        return "the grid has no room left for it"
    if set(cells).isdisjoint(letters_of(crossword)):
        return "it shares no letter with the placed words"
    return "no place was found where it crosses another word and touches no more"
