"""Grids of symbols as people type them or spreadsheets save them, for text grids and patterns."""

import re

import regex

from puzzlemill.core.errors import InputError
from puzzlemill.engines.crossword.model import BLOCK, MAX_SIDE
from puzzlemill.words.spelling import Spelling

OPEN = "."

_SYMBOLS = dict.fromkeys("#＃*■█", BLOCK) | dict.fromkeys(("", *".．_-?□"), OPEN)
_SEPARATOR = re.compile(r"[,;\t|]")
_FIELD = regex.compile(r' *"?\X?"? *')
_MOST_CHARACTERS = 40 * MAX_SIDE**2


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
