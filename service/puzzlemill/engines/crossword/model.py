"""What a crossword is, what a player sees of it, and when two are the same."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired, TypeAlias, TypedDict

from puzzlemill.core.errors import InputError
from puzzlemill.core.record import Status, canonical, shaped
from puzzlemill.core.surface import Cell, Surface, SurfaceName
from puzzlemill.engines.crossword.slots import Slot, are_connected
from puzzlemill.words.spelling import Writing, enumeration, typing_scripts, without_length
from puzzlemill.words.word_list import USUAL_SCORE, Entry

Direction: TypeAlias = Literal["across", "down"]
DIRECTIONS: tuple[Direction, ...] = ("across", "down")
"""The name of each way that a word can run."""

Filled: TypeAlias = Sequence[tuple[Slot, Entry]]

BLOCK = "#"
MAX_SIDE = 100


class Placement(TypedDict):
    number: int
    direction: Direction
    row: int
    col: int
    word: str
    answer: str
    clue: str
    cells: list[Cell]


class Crossword(TypedDict):
    surface: SurfaceName
    rows: int
    cols: int
    writing: Writing
    grid: list[list[str]]
    given: list[Cell]
    placements: list[Placement]
    unplaced: list[str]
    islands: NotRequired[Literal[True]]
    """Groups of words need not touch."""
    style: NotRequired[Literal["american", "british", "custom"]]
    """It keeps an editor's rules for words and clues and, unless custom, a style's for blocks."""
    theme: NotRequired[list[str]]
    given_per_word: NotRequired[int]
    """Each word has this many letters in `given`, or all but one if it is no longer than that."""


class Occurrence(TypedDict):
    direction: Direction
    row: int
    col: int
    cells: list[Cell]


class Solution(TypedDict):
    status: Status
    unique: bool | None
    left_out: NotRequired[dict[str, str]]
    """Why each unplaced word is not in the grid, if there are any."""
    occurrences: NotRequired[list[Occurrence]]


class Clue(TypedDict):
    number: int
    direction: Direction
    clue: str
    enumeration: str
    cells: list[Cell]


class View(TypedDict):
    surface: SurfaceName
    rows: int
    cols: int
    writing: Writing
    scripts: list[str]
    """Which of Bopomofo, Han, Hiragana and Latin the words use. By this a page tells an input
    method's unfinished spelling from an answer."""
    grid: list[list[str]]
    """A block, a given letter, or "" for a cell to fill."""
    clues: list[Clue]
    word_bank: list[list[str]]
    """The cells of each word that has no clue, by length and then spelling, to be fitted in."""


def crossword_of(
    surface: Surface,
    writing: Writing,
    filled: Filled,
    given: Iterable[int] = (),
    unplaced: Iterable[str] = (),
) -> Crossword:
    """The crossword with these words in these slots, numbered, and listed across and then down."""
    ordered = sorted(filled, key=lambda pair: pair[0])
    firsts = sorted({slot.cells[0] for slot, _ in ordered})
    numbers = {first: number for number, first in enumerate(firsts, 1)}
    grid = [[BLOCK] * surface.cols for _ in range(surface.rows)]
    placements: list[Placement] = []
    for slot, entry in ordered:
        cells = [surface.cell(index) for index in slot.cells]
        for (row, col), letter in zip(cells, entry.cells, strict=True):
            grid[row][col] = letter
        placements.append(
            {
                "number": numbers[slot.cells[0]],
                "direction": DIRECTIONS[slot.way],
                "row": cells[0][0],
                "col": cells[0][1],
                "word": entry.word,
                "answer": entry.answer,
                "clue": entry.clue,
                "cells": cells,
            }
        )
    return {
        "surface": surface.name,
        "rows": surface.rows,
        "cols": surface.cols,
        "writing": writing,
        "grid": grid,
        "given": [surface.cell(index) for index in given],
        "placements": placements,
        "unplaced": sorted(unplaced),
    }


def with_clue(entry: Entry, clue: str) -> Entry:
    return Entry(entry.spelt, entry.answer, clue, entry.score)


def unclued(spelt: str) -> Entry:
    """The entry for cells that are in no list, given with a space between each two."""
    return Entry(spelt, spelt.replace(" ", ""), "", USUAL_SCORE)


def name_of(placed: Placement | Clue) -> str:
    return f"{placed['number']} {placed['direction']}"


def letters_of(crossword: Crossword) -> list[str]:
    """Each cell's letter in reading order, or "" for a block."""
    return ["" if letter == BLOCK else letter for row in crossword["grid"] for letter in row]


def letters_at(crossword: Crossword, cells: Sequence[Cell]) -> list[str]:
    return [crossword["grid"][row][col] for row, col in cells]


def read(value: object) -> Crossword:
    crossword = shaped(value, Crossword, "a crossword")
    surface = Surface.of(crossword)
    if max(surface.rows, surface.cols) > MAX_SIDE:
        raise InputError(f"A crossword has at most {MAX_SIDE} rows and {MAX_SIDE} columns.")
    if len(crossword["grid"]) != surface.rows:
        raise InputError(f"The grid has {len(crossword['grid'])} rows, not {surface.rows}.")
    for row, letters in enumerate(crossword["grid"]):
        if len(letters) != surface.cols:
            raise InputError(f"Row {row} has {len(letters)} cells, not {surface.cols}.")
        if "" in letters:
            raise InputError(f"Row {row} has an empty cell. Each is a letter or {BLOCK}.")
    if not 1 <= len(crossword["placements"]) <= surface.size:
        raise InputError(f"This grid cannot have {len(crossword['placements'])} placements.")
    for cells in (crossword["given"], *(each["cells"] for each in crossword["placements"])):
        for cell in cells:
            if cell not in surface:
                raise InputError(f"The cell {list(cell)} is off the grid.")
    return crossword


def view(crossword: Crossword) -> View:
    grid = [[BLOCK if letter == BLOCK else "" for letter in row] for row in crossword["grid"]]
    for row, col in crossword["given"]:
        grid[row][col] = crossword["grid"][row][col]
    placements = crossword["placements"]
    unclued = [letters_at(crossword, each["cells"]) for each in placements if not each["clue"]]
    return {
        "surface": crossword["surface"],
        "rows": crossword["rows"],
        "cols": crossword["cols"],
        "writing": crossword["writing"],
        "scripts": typing_scripts("".join(each["word"] for each in placements)),
        "grid": grid,
        "clues": [
            {
                "number": each["number"],
                "direction": each["direction"],
                "clue": without_length(each["clue"], len(each["cells"])),
                "enumeration": enumeration(each["answer"], len(each["cells"])),
                "cells": each["cells"],
            }
            for each in placements
        ],
        "word_bank": sorted(unclued, key=lambda cells: (len(cells), cells)),
    }


def fingerprint(crossword: Crossword) -> bytes:
    """Which letters of which words cross. Shifting and transposing leave that as it is.

    Crossings say little about a sheet of islands, so there the words' positions count too. With
    `given_per_word`, so does the choice of letters.
    """
    sharing = defaultdict(list)
    for each in crossword["placements"]:
        for place, (row, col) in enumerate(each["cells"]):
            sharing[row, col].append((each["word"], place))
    likeness: list[object] = [crossword["surface"], sorted(map(sorted, sharing.values()))]
    if crossword.get("islands") and (positions := _island_positions(crossword)):
        likeness.append(positions)
    if "given_per_word" in crossword:
        likeness.append(sorted(sorted(sharing[row, col]) for row, col in crossword["given"]))
    return canonical(likeness)


def _island_positions(crossword: Crossword) -> list[tuple[str, int, int, int]]:
    """Where each word lies, the same for shifted and transposed copies. Empty for one island."""
    surface = Surface.of(crossword)
    if are_connected(
        surface, {cell for cell, letter in enumerate(letters_of(crossword)) if letter}
    ):
        return []
    placements = sorted(crossword["placements"], key=lambda each: each["word"])
    first, positions = placements[0], []
    for each in placements:
        offset = each["row"] - first["row"], each["col"] - first["col"]
        side, ahead = offset if first["direction"] == "across" else offset[::-1]
        positions.append((each["word"], side, ahead, int(each["direction"] != first["direction"])))
    return positions
