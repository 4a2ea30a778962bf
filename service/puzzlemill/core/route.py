"""A route: a string of the moves R, D, L and U."""

import re
import unicodedata
from collections.abc import Sequence, Set
from dataclasses import dataclass
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.surface import DIRECTIONS, MOVES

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


@dataclass(frozen=True)
class Notation:
    """How a kind of route is written. For comparing routes, each move has a one-letter code."""

    names: Sequence[str]
    u_turns: Set[tuple[int, int]]
    """The moves, by their places among the names, that no sensible route makes in a row."""
    separator: str = ""

    @property
    def codes(self) -> str:
        return ascii_lowercase[: len(self.names)] if self.separator else "".join(self.names)

    def encoded(self, written: str) -> str:
        if not self.separator:
            return written
        codes = dict(zip(self.names, self.codes, strict=True))
        return "".join(codes[name] for name in written.split(self.separator))

    def written(self, route: str) -> str:
        if not self.separator:
            return route
        names = dict(zip(self.codes, self.names, strict=True))
        return self.separator.join(names[code] for code in route)


SQUARE_NOTATION = Notation(MOVES, frozenset((move, move ^ 2) for move in DIRECTIONS))
