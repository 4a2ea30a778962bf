"""A letter or a word of a crossword.

Each goes where the player is or, if that is right already, to the next empty or wrong cell.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from puzzlemill.core.errors import InputError
from puzzlemill.core.hints import SOLVED, Hint, HintRequest
from puzzlemill.engines.crossword.checker import check, read_entries
from puzzlemill.engines.crossword.model import Crossword, Placement, Solution, letters_at, name_of
from puzzlemill.words.spelling import typing_of

_Item = TypeVar("_Item")

_ANSWER_FORM = (
    'The answer so far is a JSON object of entries, such as {"1 across": "CAT", '
    '"2 down": ["T", "", "P"]}.'
)


class _Gap(NamedTuple):
    """An entry that is not right yet."""

    name: str
    letters: list[str]
    place: int
    """The place in it of the cell to fill first."""


def letter(crossword: Crossword, solution: Solution, request: HintRequest) -> Hint:
    if (gap := _next_gap(crossword, solution, request)) is None:
        return SOLVED
    alone = [each if place == gap.place else "" for place, each in enumerate(gap.letters)]
    return Hint({gap.name: alone}, entry=gap.name)


def word(crossword: Crossword, solution: Solution, request: HintRequest) -> Hint:
    if (gap := _next_gap(crossword, solution, request)) is None:
        return SOLVED
    return Hint({gap.name: gap.letters}, entry=gap.name)


def _next_gap(crossword: Crossword, solution: Solution, request: HintRequest) -> _Gap | None:
    placements = {name_of(each): each for each in crossword["placements"]}
    written = _read_letters(crossword, placements, request.answer or {})
    finished = {name: "".join(letters) for name, letters in written.items() if all(letters)}
    is_right = check(crossword, solution, finished).marks
    for name in _starting_at(request.entry, list(placements)):
        cells = [(row, col) for row, col in placements[name]["cells"]]
        letters = letters_at(crossword, cells)
        for cell in _starting_at((request.row, request.col), cells):
            place = cells.index(cell)
            if not is_right[name] and written[name][place] != letters[place]:
                return _Gap(name, letters, place)
    return None


def _starting_at(first: object, items: Sequence[_Item]) -> list[_Item]:
    """All the items, from `first` if it is one of them, and round to those before it."""
    start = items.index(first) if first in items else 0
    return [*items[start:], *items[:start]]


def _read_letters(
    crossword: Crossword, placements: Mapping[str, Placement], answer: object
) -> dict[str, list[str]]:
    """For every entry, what each of its cells holds: a given letter, the player's, or ""."""
    guesses = dict(read_entries(answer, _ANSWER_FORM))
    if strays := [name for name in guesses if name not in placements]:
        raise InputError(f"This puzzle has no entry {strays[0]!r:.40}. {_ANSWER_FORM}")
    given = {(row, col): crossword["grid"][row][col] for row, col in crossword["given"]}
    written = {}
    for name, each in placements.items():
        spelling, guess = typing_of(each["word"], each["answer"]), guesses.get(name) or ""
        if isinstance(guess, str):
            letters = spelling.cells(guess)
        elif isinstance(guess, list) and all(isinstance(part, str) for part in guess):
            letters = list(map(spelling.word, guess))
        else:
            raise InputError(f"{name} is neither a word nor a list of letters. {_ANSWER_FORM}")
        if any(letters[len(each["cells"]) :]):
            letters = []  # Cut to fit, a word that is too long could pass for right.
        padded = [*letters, *[""] * len(each["cells"])]
        written[name] = [
            given.get((row, col), padded[place]) for place, (row, col) in enumerate(each["cells"])
        ]
    return written
