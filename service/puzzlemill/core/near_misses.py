"""Four routes of which one works, and nothing but trying them tells which.

Three separate alterations of the right route would give it away as the one that is closest to all
the others. So there are two, and the four routes are neither, the one, the other and both. An
alteration only reorders a few moves where it can, so that all four have the same length, use each
letter equally often, turn as often and end in the same place.
"""

import hashlib
from collections.abc import Callable, Iterator
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from puzzlemill.core.surface import MOVES

_LONGEST_SLIP = 8
_MOST_TRIES = 300


class _Slip(NamedTuple):
    start: int
    moves: str

    def made_in(self, route: str) -> str:
        return route[: self.start] + self.moves + route[self.start + len(self.moves) :]

    def is_clear_of(self, other: "_Slip") -> bool:
        """With a move between them, so that neither changes the turn where the other begins."""
        first, second = sorted((self, other))
        return first.start + len(first.moves) < second.start


def four_routes(route: str, works: Callable[[str], bool], salt: str) -> list[str] | None:
    """`route` and three that do not work, in an order that only `salt` decides."""

    def lot(value: object) -> bytes:
        return hashlib.sha256(f"{salt} {value}".encode()).digest()

    places = sorted(range(len(route)), key=lot)
    for slips, is_unremarkable in (
        (_reorderings, _keeps_its_turns),
        (_reorderings, _never_doubles_back),
        (_wrong_moves, _never_doubles_back),
    ):
        candidates = (
            slip
            for place in places
            for slip in sorted(slips(route, place), key=lambda slip: lot(tuple(slip)))
            if is_unremarkable(*_in_context(route, slip))
        )
        if wrong := _both_ways(route, islice(candidates, _MOST_TRIES), works):
            return sorted([route, *wrong], key=lot)
    # A route of a move or two has no room for two slips.
    others = [slip.made_in(route) for place in places for slip in _wrong_moves(route, place)]
    others.sort(key=lambda other: (not _never_doubles_back(route, other), lot(other)))
    wrong = list(islice((other for other in others[:_MOST_TRIES] if not works(other)), 3))
    return sorted([route, *wrong], key=lot) if len(wrong) == 3 else None


def _both_ways(route: str, slips: Iterator[_Slip], works: Callable[[str], bool]) -> list[str]:
    fatal: list[_Slip] = []
    for slip in slips:
        if not works(one := slip.made_in(route)):
            for other in fatal:
                if slip.is_clear_of(other) and not works(both := other.made_in(one)):
                    return [one, other.made_in(route), both]
            fatal.append(slip)
    return []


def _reorderings(route: str, start: int) -> set[_Slip]:
    stretches = (route[start : start + length] for length in range(2, _LONGEST_SLIP + 1))
    return {
        _Slip(start, reordered)
        for moves in stretches
        for reordered in (moves[::-1], moves[1:] + moves[0], moves[-1] + moves[:-1])
        if reordered[0] != moves[0] and reordered[-1] != moves[-1]
    }


def _wrong_moves(route: str, start: int) -> set[_Slip]:
    return {_Slip(start, move) for move in MOVES if move != route[start]}


def _in_context(route: str, slip: _Slip) -> tuple[str, str]:
    """The altered stretch with one move on each side, before and after."""
    around = slice(max(0, slip.start - 1), slip.start + len(slip.moves) + 1)
    return route[around], slip.made_in(route)[around]


def _keeps_its_turns(before: str, after: str) -> bool:
    same_turns = len(list(groupby(before))) == len(list(groupby(after)))
    return same_turns and _never_doubles_back(before, after)


def _never_doubles_back(before: str, after: str) -> bool:
    """Or, where the right route does, exactly as often."""
    return _reversals(before) == _reversals(after)


def _reversals(moves: str) -> int:
    return sum(MOVES.index(one) ^ 2 == MOVES.index(other) for one, other in pairwise(moves))
