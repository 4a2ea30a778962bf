"""Grids as people type or save them: a pattern to fill, or a filled grid to search."""

import os
import re
from collections.abc import Sequence
from itertools import chain

import regex

from puzzlemill.core.errors import InputError
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import Surface
from puzzlemill.engines.crossword.model import BLOCK, MAX_SIDE, Crossword, crossword_of, read
from puzzlemill.engines.crossword.slots import slots_of
from puzzlemill.engines.crossword.solver import SolverOptions
from puzzlemill.words.decoding import decode_text
from puzzlemill.words.spelling import Spelling, writing_of
from puzzlemill.words.word_list import USUAL_SCORE, Entry

OPEN = "."

_SYMBOLS = dict.fromkeys("#＃*■█", BLOCK) | dict.fromkeys(("", *".．_-?□"), OPEN)
_SEPARATOR = re.compile(r"[,;\t|]")
_FIELD = regex.compile(r' *"?\X?"? *')
_MOST_CHARACTERS = 40 * MAX_SIDE**2


def pattern_rows(value: object, sources: Sources, spelling: Spelling) -> tuple[str, ...]:
    """A pattern as a recipe holds it, from a file's name, its text or its rows."""
    if isinstance(value, str) and "\n" in value:
        name, text = "The pattern", value
    elif isinstance(value, str | os.PathLike):
        name = os.fspath(value)
        text = decode_text(sources.read(value), name)
    elif isinstance(value, Sequence) and all(isinstance(row, str) for row in value):
        name, text = "The pattern", "\n".join(value)
    else:
        raise InputError("A pattern is a file, or a list of rows such as '#..A.'.")
    grid = read_grid(text, spelling, name)
    # Spaces keep cells apart where some take several code points.
    gap = " " if any(len(cell) > 1 for row in grid for cell in row) else ""
    return tuple(gap.join(row) + gap * (len(row) == 1) for row in grid)


def read_filled(text: str, options: SolverOptions) -> Crossword:
    """The crossword of a typed grid, whose every run of letters is a word with no clue."""
    grid = read_grid(text, Spelling(), "The grid")
    surface = Surface(options.surface, len(grid), len(grid[0]))
    letters = {
        cell: symbol for cell, symbol in enumerate(chain(*grid)) if symbol not in (BLOCK, OPEN)
    }
    filled = [
        (slot, unclued(" ".join(letters[cell] for cell in slot.cells)))
        for slot in slots_of(surface, letters.keys())
    ]
    return read(crossword_of(surface, writing_of(letters.values()), filled))


def unclued(spelt: str) -> Entry:
    return Entry(spelt, spelt.replace(" ", ""), "", USUAL_SCORE)


def cells_of(rows: Sequence[str]) -> list[list[str]]:
    """The cells of a pattern as a recipe holds it."""
    return [row.split() if " " in row else list(row) for row in rows]


def read_grid(text: str, spelling: Spelling, name: str) -> list[list[str]]:
    """Rows of `BLOCK`, `OPEN` and letters. Cells may have spaces, commas or tabs between them."""
    if len(text) > _MOST_CHARACTERS:
        raise InputError(f"{name} is too large for a grid of at most {MAX_SIDE} cells a side.")
    grid: list[list[str]] = []
    # A spreadsheet's empty fields are blanks, unless the blanks are marked: then they are padding.
    is_padded = OPEN in text
    for number, line in enumerate(text.splitlines(), 1):
        symbols = [symbol for symbol in _symbols(line) if symbol or not is_padded]
        if row := [_cell(symbol, spelling, f"{name} line {number}") for symbol in symbols]:
            if grid and len(row) != len(grid[0]):
                raise InputError(
                    f"{name} line {number} has {len(row)} cells, but the first row has "
                    f"{len(grid[0])}. Give only the grid: {BLOCK} for a block, {OPEN} for a blank."
                )
            grid.append(row)
    if not grid:
        raise InputError(f"{name} is empty.")
    return grid


def _symbols(line: str) -> list[str]:
    if _SEPARATOR.search(line) and all(_FIELD.fullmatch(part) for part in _SEPARATOR.split(line)):
        return [field.strip().strip('"') for field in _SEPARATOR.split(line)]
    return regex.findall(r"(?![\s\p{C}])\X", line)


def _cell(symbol: str, spelling: Spelling, where: str) -> str:
    cells = [_SYMBOLS[symbol]] if symbol in _SYMBOLS else spelling.cells(symbol)
    if len(cells) != 1:
        raise InputError(f"{where}: {symbol!r:.20} is not {BLOCK}, {OPEN} or one letter.")
    return cells[0]
