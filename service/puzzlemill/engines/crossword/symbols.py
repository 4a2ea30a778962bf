"""Grids of symbols as people type them or spreadsheets save them, for text grids and patterns."""

import re

import regex

from puzzlemill.core.errors import InputError
from puzzlemill.core.warnings import warn
from puzzlemill.engines.crossword.model import BLOCK, MAX_SIDE
from puzzlemill.words.spelling import CHARACTER, Spelling

OPEN = "."

_SYMBOLS = dict.fromkeys("#＃*■█", BLOCK) | dict.fromkeys(("", *".．_-?□"), OPEN)
_SEPARATOR = re.compile(r"[,;\t|]")
_FIELD = regex.compile(rf' *"?(?:{CHARACTER})?"? *')
_SYMBOL = regex.compile(rf"(?![\s\p{{C}}]){CHARACTER}")
_MOST_CHARACTERS = 40 * MAX_SIDE**2


def read_grid(text: str, spelling: Spelling, name: str) -> list[list[str]]:
    """Rows of `BLOCK`, `OPEN` and letters. Cells may have spaces, commas or tabs between them."""
    if len(text) > _MOST_CHARACTERS:
        raise InputError(f"{name} is too large for a grid of at most {MAX_SIDE} cells a side.")
    text = _with_spaces_as_cells(text, name)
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


def _with_spaces_as_cells(text: str, name: str) -> str:
    """Where spaces shape the grid, they are its blocks or, if those are marked, its blanks.

    Spaces that only indent the rows, or that stand in the same places in every row, shape nothing.
    """
    lines = text.replace("\xa0", " ").splitlines()
    rows = [line for line in lines if line.strip()]
    meanings = {_SYMBOLS.get(symbol) for symbol in text}
    if meanings >= {BLOCK, OPEN} or _SEPARATOR.search(text) or not re.search(r"\S\S", text):
        return text
    if any(_SYMBOL.fullmatch(word) and len(word) > 1 for word in text.split()):
        return text  # Spaces stand between cells of several code points.
    gaps = {tuple(gap.span() for gap in re.finditer(" +", row.strip())) for row in rows}
    is_even = len({len(row.strip()) for row in rows}) == 1 and len(gaps) == 1
    indents = {len(row) - len(row.lstrip()) for row in rows}
    is_slanted = len(indents) > 1 and len(set(map(len, rows))) == 1
    if (is_even and not is_slanted) or (gaps <= {()} and len(indents) <= 1):
        return text
    filler, meaning = (OPEN, "blanks") if BLOCK in meanings else (BLOCK, "blocks")
    warn(f"{name} has spaces among its cells, which are read as {meaning}.")
    indent, width = min(indents), max(len(row.rstrip()) for row in rows)
    return "\n".join(
        line.rstrip().ljust(width)[indent:].replace(" ", filler) if line.strip() else ""
        for line in lines
    )


def _symbols(line: str) -> list[str]:
    if _SEPARATOR.search(line) and all(_FIELD.fullmatch(part) for part in _SEPARATOR.split(line)):
        return [field.strip().strip('"') for field in _SEPARATOR.split(line)]
    return _SYMBOL.findall(line)


def _cell(symbol: str, spelling: Spelling, where: str) -> str:
    cells = [_SYMBOLS[symbol]] if symbol in _SYMBOLS else spelling.cells(symbol)
    if len(cells) != 1:
        raise InputError(f"{where}: {symbol!r:.20} is not {BLOCK}, {OPEN} or one letter.")
    return cells[0]
