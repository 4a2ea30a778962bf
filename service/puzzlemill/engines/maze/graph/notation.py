"""Routes in writing: as the names of their moves, or as the numbers of their cells."""

import re
import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.surface import Neighbours
from puzzlemill.core.text import listed
from puzzlemill.engines.maze.graph.adjacency import Indices
from puzzlemill.engines.maze.graph.model import Layout

_ARROWS = {"→": ("R",), "←": ("L",), "↑": ("U", "N"), "↓": ("D", "S")}
_ARROWS |= {"↗": ("NE",), "↘": ("SE",), "↙": ("SW",), "↖": ("NW",)}
_SEPARATORS = r"""\s,;、\[\]()"'>-"""


def moves_along(layout: Layout, cells: Indices) -> list[str]:
    """The names of the moves of a legal route."""
    names = _name_array(layout.grid.tiling.moves)
    moves: list[str] = names.take(move_numbers(layout.exits, layout.grid.moves, cells)).tolist()
    return moves


@cache
def _name_array(names: tuple[str, ...]) -> NDArray[np.object_]:
    return np.array(names, object)


@kernel
def move_numbers(exits: Neighbours, moves: NDArray[np.uint8], cells: Indices) -> NDArray[np.intp]:
    """The place of each move's name among the tiling's, for a legal route."""
    numbers = np.zeros(len(cells) - 1, np.intp)
    for move in range(len(numbers)):
        cell = np.uint32(cells[move])
        for side in range(exits.shape[1]):
            numbers[move] += int(moves[cell, side]) * int(exits[cell, side] == cells[move + 1])
    return numbers


def read_answer(answer: object, names: tuple[str, ...]) -> list[str] | list[int]:
    """A player's moves or cells: a list, or text in either case with any spacing."""
    if isinstance(answer, list | tuple) and all(type(part) in (int, str) for part in answer):
        answer = " ".join(map(str, answer))
    elif not isinstance(answer, str):
        raise InputError(f"A route is a string of the moves {listed(names)}, or a list of cells.")
    text = unicodedata.normalize("NFKC", answer).upper().strip().removesuffix(".")
    if re.fullmatch(rf"[0-9{_SEPARATORS}]*", text) and not re.search(r"(?<!\d)-\d|\d{10}", text):
        return [int(number) for number in re.findall("[0-9]+", text)]
    for arrow, meanings in _ARROWS.items():
        text = text.replace(arrow, next((f" {each} " for each in meanings if each in names), arrow))
    longest_first = "|".join(sorted(names, key=len, reverse=True))
    moves: list[str] = re.findall(rf"(?:{longest_first})(?![0-9])|[^{_SEPARATORS}]+", text)
    for number, move in enumerate(moves, 1):
        if move not in names:
            raise InputError(f"Move {number} is {move[:20]!r}. Moves are {listed(names)}.")
    return moves
