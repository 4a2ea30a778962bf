"""Reading a filled grid that is written as text."""

from itertools import chain

from puzzlemill.core.surface import Surface
from puzzlemill.engines.crossword.model import BLOCK, Crossword, crossword_of, read, unclued
from puzzlemill.engines.crossword.slots import slots_of
from puzzlemill.engines.crossword.solver import SolverOptions
from puzzlemill.engines.crossword.symbols import OPEN, read_grid
from puzzlemill.words.spelling import Spelling, writing_of


def read_text(text: str, options: SolverOptions) -> Crossword:
    """The crossword of a typed grid, whose every run of letters is a word with no clue."""
    grid = read_grid(text, Spelling(), "The grid")
    surface = Surface(options.surface or "plane", len(grid), len(grid[0]))
    letters = {
        cell: symbol for cell, symbol in enumerate(chain(*grid)) if symbol not in (BLOCK, OPEN)
    }
    filled = [
        (slot, unclued(" ".join(letters[cell] for cell in slot.cells)))
        for slot in slots_of(surface, letters.keys())
    ]
    return read(crossword_of(surface, writing_of(letters.values()), filled))
