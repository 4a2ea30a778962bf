"""A route: a string of the moves R, D, L and U."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.surface import MOVES

NO_DIRECTION = 255

_DIRECTIONS = bytes(MOVES.find(chr(code)) % (NO_DIRECTION + 1) for code in range(256))
_LETTERS = bytes.maketrans(bytes(range(4)), MOVES.encode())
_ARROWS = str.maketrans("→↓←↑", MOVES)


def read_route(answer: object) -> str:
    """A route as a player writes it: letters in either case or arrows, with any spacing."""
    if not isinstance(answer, str):
        raise InputError("A route is a string of the moves R, D, L and U.")
    moves = re.sub(r"[\s,;]", "", unicodedata.normalize("NFKC", answer)).translate(_ARROWS).upper()
    if stray := re.search(f"[^{MOVES}]", moves):
        raise InputError(f"Move {stray.start() + 1} is {stray[0]!r}. Moves are R, D, L and U.")
    return moves


def directions_of(moves: str) -> NDArray[np.uint8]:
    """A route for kernels. Any character that is not a move becomes `NO_DIRECTION`."""
    return np.frombuffer(bytearray(moves, "ascii", "replace").translate(_DIRECTIONS), np.uint8)


def moves_of(directions: NDArray[np.uint8]) -> str:
    return directions.tobytes().translate(_LETTERS).decode()
