"""Grids of symbols as people type them or spreadsheets save them, for text mazes and masks."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.surface import MAX_SIDE
from puzzlemill.core.warnings import warn

WALL, OPEN, BLANK = "#", ".", " "

MEANINGS = dict.fromkeys("*#1Xx█", WALL) | dict.fromkeys("0.Oo", OPEN)
_LIGHT = "-_·•□░⬜○"
"""Of two unknown symbols in a maze, one of these is the open cell."""
_PUNCTUATION = ",;\t\"'"
_DELIMITER = re.compile("[,;\t]")
_DECIMAL = re.compile(r"(?<![\w.])([01])\.0+(?:[eE][+-]0+)?(?![\w.])")
_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u2060\ufe0f\x1a"))
# A word has two letters in a row that no grid has. Markdown and Excel add lines of their own.
_WORD = re.compile(r"[^\W\d_SsEeXxOo]{2}[^\W\d_]*|```|sep=")
# The largest grid, drawn with walls, a title and empty lines.
_MAX_LINES = 5 * MAX_SIDE


class Line(NamedTuple):
    number: int
    text: str


def lines_of(text: str) -> list[Line]:
    """The lines that are not blank, with full-width characters and odd spaces made plain."""
    lines = text.rstrip().split("\n", _MAX_LINES)
    if len(lines) > _MAX_LINES:
        raise InputError(f"There are over {_MAX_LINES:,} lines. The limit is {MAX_SIDE} rows.")
    plain = (unicodedata.normalize("NFKC", line).translate(_INVISIBLE).rstrip() for line in lines)
    return [Line(*each) for each in enumerate(plain, 1) if each[1].strip(BLANK + _PUNCTUATION)]


def in_usual_symbols(lines: Sequence[Line], is_mask: bool) -> Sequence[Line]:
    """The lines with `WALL` and `OPEN` for any other pair of symbols, and a warning of which."""
    texts = [_DECIMAL.sub(r"\1", line.text) for line in lines]
    ignored = set(BLANK + _PUNCTUATION)
    if not is_mask:
        counts = Counter("".join(texts))
        marks = (each for each, count in counts.items() if count <= (4 if each in "SEG" else 1))
        ignored |= set(marks) - MEANINGS.keys()
    rows = [text for text in texts if len(set(text) - ignored) in (1, 2)]
    counts = Counter("".join(rows))
    symbols = [symbol for symbol, _ in counts.most_common() if symbol not in ignored]
    meanings = {MEANINGS.get(symbol) for symbol in symbols}
    if 2 * len(rows) < len(texts) or not symbols or meanings >= {WALL, OPEN}:
        return lines
    has_blank_cells = any(BLANK in row.strip() and re.search(r"[^\s,;]{2}", row) for row in rows)
    is_a_pair = len(symbols) > 1 and not has_blank_cells
    if is_a_pair and (None in meanings or (is_mask and len({s.upper() for s in symbols}) == 2)):
        wall, opening = _wall_and_opening(symbols[:2], rows, is_mask)
        told = f"{opening!r} is read as a cell, and {wall!r} as {'none' if is_mask else 'a wall'}. "
        advice = with_options("For the reverse, use {invert_mask}.")
        warn(told + (advice if is_mask else "For the reverse, write # for walls and . for cells."))
        usual = {wall: WALL, opening: OPEN}
    elif len(symbols) == 1 and None in meanings:
        usual = {symbols[0]: OPEN if symbols[0] in _LIGHT else WALL}
    else:
        return lines
    table, drawn_in = str.maketrans(usual), {*usual, *ignored}
    return [Line(n, text.translate(table) if set(text) <= drawn_in else text) for n, text in lines]


def _wall_and_opening(pair: Sequence[str], rows: Sequence[str], is_mask: bool) -> Sequence[str]:
    """A known symbol keeps its meaning. Otherwise, walls and a mask's outside hold the corners."""
    meanings = [MEANINGS.get(symbol) for symbol in pair]
    if not is_mask and meanings == [None, None]:
        meanings = [OPEN if symbol in _LIGHT else None for symbol in pair]
    if meanings[0] == meanings[1]:
        ends = [row.strip(BLANK + _PUNCTUATION) for row in (rows[0], rows[-1])]
        corners = [row[place] for row in ends for place in (0, -1)]
        return sorted(pair, key=corners.count, reverse=True)
    return pair if meanings[0] == WALL or meanings[1] == OPEN else pair[::-1]


def without_notes(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines of the grid, leaving out any words above or below it."""
    places = [place for place, line in enumerate(lines) if not _WORD.search(line.text)]
    if not places:
        raise InputError("There is no grid here. Write rows of * and 0, # and ., or 1 and 0.")

    def cells(text: str) -> int:
        return sum(symbol in MEANINGS or symbol in "SsEe" for symbol in text)

    # A row with one bad cell, such as NaN, is kept to be reported and never dropped as a title.
    nearly_full = max(2, cells(lines[places[0]].text) - 1)
    for place, line in enumerate(lines):
        rest, words = _WORD.subn("", line.text)
        if words == 1 and cells(rest) >= nearly_full:
            places.append(place)
    return lines[min(places) : max(places) + 1]


def read_symbols(lines: Sequence[Line], marks: str = "") -> NDArray[np.str_]:
    """A grid of `WALL`, `OPEN`, the `marks` allowed, and `BLANK` where spaces stand for cells."""
    meanings = MEANINGS | {mark: mark for mark in marks}
    rows = [_row(line, meanings) for line in lines]
    text = "\n".join(rows)
    # Spaces only separate symbols, unless one kind of cell has no symbol and some symbols touch.
    spaces_are_cells = OPEN not in text or (BLANK in text and WALL not in text)
    if spaces_are_cells and re.search(r"\S\S", text):
        return _as_laid_out(rows, [line.number for line in lines])
    rows = [row.replace(BLANK, "") for row in rows]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != len(rows[0]):
            raise InputError(
                f"Line {line.number} has {len(row)} cells, "
                f"but line {lines[0].number} has {len(rows[0])}."
            )
    check_size(len(rows), len(rows[0]))
    return grid_of(rows)


def _as_laid_out(rows: Sequence[str], numbers: Sequence[int]) -> NDArray[np.str_]:
    """A grid in which spaces and empty lines are cells too. Double spacing is undone."""
    spacing = min((lower - upper for upper, lower in pairwise(numbers)), default=1)
    places = [(number - numbers[0]) // spacing for number in numbers]
    indent, width = min(len(row) - len(row.lstrip()) for row in rows), max(map(len, rows))
    check_size(places[-1] + 1, width - indent)
    grid = np.full((places[-1] + 1, width - indent), BLANK)
    grid[places] = grid_of([row.ljust(width)[indent:] for row in rows])
    return grid


def _row(line: Line, meanings: dict[str, str]) -> str:
    """A line's symbols, in which an empty cell of a spreadsheet is a space."""
    text = _DECIMAL.sub(r"\1", line.text)
    if strays := set(text) - {*meanings, BLANK, *_PUNCTUATION}:
        column = min(map(line.text.index, strays))
        raise InputError(
            f"Line {line.number} has {line.text[column]!r} in column {column + 1}. "
            "A grid is written in * and 0, # and ., or 1 and 0."
        )
    text = text.translate(str.maketrans(meanings | dict.fromkeys("\"'", "")))
    if _DELIMITER.search(text):
        text = "".join(field.strip() or BLANK for field in _DELIMITER.split(text))
    return text.rstrip()


def grid_of(rows: Sequence[str]) -> NDArray[np.str_]:
    """Rows of one length as an array of characters."""
    return np.array(rows).view("U1").reshape(len(rows), -1)


def rows_of(grid: NDArray[np.str_]) -> list[str]:
    rows: list[str] = np.ascontiguousarray(grid).view(f"U{grid.shape[1]}").ravel().tolist()
    return rows


def check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_SIDE + 2:  # A border is no part of the grid.
        raise InputError(f"The grid is {rows}×{cols}, and the limit is {MAX_SIDE} a side.")
