"""A user's pattern: reading it into the rows that a recipe keeps, and planning its fill.

Those rows are read back as they stand, so that no change in Unicode's tables can lose a seed.
"""

import os
from collections.abc import Mapping, Sequence
from string import ascii_uppercase, digits
from typing import NamedTuple

from puzzlemill.core.errors import InputError
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import Surface
from puzzlemill.engines.crossword.lexicon import MAX_LENGTH
from puzzlemill.engines.crossword.model import BLOCK, DIRECTIONS, Filled, unclued
from puzzlemill.engines.crossword.pattern_files import pattern_in_file, pattern_in_text
from puzzlemill.engines.crossword.slots import Slot, are_connected, slots_of
from puzzlemill.engines.crossword.symbols import OPEN, read_grid
from puzzlemill.words.word_list import WordList

_PLAIN_CELLS = frozenset(BLOCK + OPEN + ascii_uppercase + digits)


class Plan(NamedTuple):
    """A pattern, ready to be filled."""

    slots: Sequence[Slot]
    given: Mapping[int, str] = {}
    written_in: Filled = ()
    """Slots that are given in full, with words that the lexicon lacks."""


def read_pattern(value: object, sources: Sources, words: WordList) -> tuple[str, ...]:
    """The rows that a recipe keeps, from a file's name, a file's text or a list of rows."""
    if isinstance(value, str) and "\n" in value:
        grid = read_grid(pattern_in_text(value, "The pattern"), words.spelling, "The pattern")
    elif isinstance(value, str | os.PathLike):
        name = os.fspath(value)
        grid = read_grid(pattern_in_file(sources.read(value), name), words.spelling, name)
    elif isinstance(value, Sequence) and all(isinstance(row, str) for row in value):
        if not _is_spelt(grid := cells_of(value), words):
            grid = read_grid("\n".join(value), words.spelling, "The pattern")
    else:
        raise InputError("A pattern is a file, or a list of rows such as '#..A.'.")
    # Spaces keep cells apart where some take several code points.
    gap = " " if any(len(cell) > 1 for row in grid for cell in row) else ""
    return tuple(gap.join(row) + gap * (len(row) == 1) for row in grid)


def cells_of(rows: Sequence[str]) -> list[list[str]]:
    """The cells of a pattern as a recipe holds it."""
    return [list(filter(None, row.split(" ") if " " in row else row)) for row in rows]


def _is_spelt(grid: Sequence[Sequence[str]], words: WordList) -> bool:
    """Whether a grid is a rectangle of cells that are in their final form already."""
    if len(set(map(len, grid))) != 1 or not grid[0]:
        return False
    others = {cell for row in grid for cell in row} - _PLAIN_CELLS
    return not others or not others.difference(*(entry.cells for entry in words.entries))


def plan_of(surface: Surface, pattern: Sequence[str], words: WordList, min_score: int) -> Plan:
    symbols = [symbol for row in cells_of(pattern) for symbol in row]
    given = {cell: symbol for cell, symbol in enumerate(symbols) if symbol not in (BLOCK, OPEN)}
    slots = _valid_slots(surface, {cell for cell, symbol in enumerate(symbols) if symbol != BLOCK})
    spelt_out = {
        number: " ".join(given[cell] for cell in slot.cells)
        for number, slot in enumerate(slots)
        if given.keys() >= set(slot.cells)
    }
    listed = {entry.spelt: entry for entry in words.entries} if spelt_out else {}
    written_in = {}
    for number, spelt in spelt_out.items():
        if list(spelt_out.values()).count(spelt) > 1:
            raise InputError(f"The pattern has {unclued(spelt).word} more than once.")
        entry = listed.get(spelt)
        if entry is None or entry.score < min_score or entry.length > MAX_LENGTH:
            written_in[number] = slots[number], entry or unclued(spelt)
    to_fill = [slot for number, slot in enumerate(slots) if number not in written_in]
    if not to_fill:
        raise InputError("The pattern has nothing left to fill.")
    return Plan(to_fill, given, list(written_in.values()))


def _valid_slots(surface: Surface, open_cells: set[int]) -> list[Slot]:
    slots = slots_of(surface, open_cells)
    if not slots:
        raise InputError("The pattern has no room for a word.")
    if not are_connected(surface, open_cells):
        raise InputError("The pattern's open cells are not all connected.")
    for slot in slots:
        if slot.closed:
            raise InputError(
                f"On a {surface.title}, {described(surface, slot)} run right round and close on "
                "themselves. Put a block among them."
            )
    return slots


def described(surface: Surface, slot: Slot) -> str:
    row, col = surface.cell(slot.cells[0])
    return f"the {len(slot.cells)} cells {DIRECTIONS[slot.way]} from [{row}, {col}]"
