"""Distractors for a multiple-choice question: three wrong routes that resemble the right one.

Three independent mistakes would give the right route away, as the one closest to all the others.
So there are two mistakes, and the four routes have neither, the first, the second and both. Where
possible a mistake only reorders a few moves, so that all four routes have the same length, use
each letter equally often, turn equally often and end in the same place.
"""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from puzzlemill.core.route import SQUARE_NOTATION, Notation

_LONGEST_MISTAKE = 8
_MOST_TRIES = 300


class _Mistake(NamedTuple):
    """Moves that replace as many of a route's own, from the index `start`."""

    start: int
    moves: str

    def applied_to(self, route: str) -> str:
        return route[: self.start] + self.moves + route[self.start + len(self.moves) :]

    def is_apart_from(self, other: "_Mistake") -> bool:
        """Whether a move lies between the two, so that neither changes a turn of the other."""
        first, second = sorted((self, other))
        return first.start + len(first.moves) < second.start


def four_routes(
    route: str, works: Callable[[str], bool], salt: str, notation: Notation = SQUARE_NOTATION
) -> list[str] | None:
    """`route` and three wrong routes, shuffled by `salt`. None if three cannot be found.

    Routes are in the notation's codes.
    """
    wrong_moves = partial(_wrong_moves, notation)

    def random_rank(value: object) -> bytes:
        return hashlib.sha256(f"{salt} {value}".encode()).digest()

    places = sorted(range(len(route)), key=random_rank)
    for mistakes, is_plausible in (
        (_reorderings, _keeps_its_turns),
        (_reorderings, _keeps_its_u_turns),
        (wrong_moves, _keeps_its_u_turns),
    ):
        candidates = (
            mistake
            for place in places
            for mistake in sorted(
                mistakes(route, place), key=lambda mistake: random_rank(tuple(mistake))
            )
            if is_plausible(notation, *_in_context(route, mistake))
        )
        if wrong := _from_two_mistakes(route, islice(candidates, _MOST_TRIES), works):
            return sorted([route, *wrong], key=random_rank)
    # A route of a move or two has no room for two mistakes.
    others = [
        mistake.applied_to(route) for place in places for mistake in wrong_moves(route, place)
    ]
    others.sort(
        key=lambda other: (not _keeps_its_u_turns(notation, route, other), random_rank(other))
    )
    wrong = list(islice((other for other in others[:_MOST_TRIES] if not works(other)), 3))
    return sorted([route, *wrong], key=random_rank) if len(wrong) == 3 else None


def _from_two_mistakes(
    route: str, mistakes: Iterator[_Mistake], works: Callable[[str], bool]
) -> list[str]:
    """The three routes from two mistakes that fail alone and together, or else an empty list."""
    fatal: list[_Mistake] = []
    for mistake in mistakes:
        if not works(one := mistake.applied_to(route)):
            for other in fatal:
                if mistake.is_apart_from(other) and not works(both := other.applied_to(one)):
                    return [one, other.applied_to(route), both]
            fatal.append(mistake)
    return []


def _reorderings(route: str, start: int) -> set[_Mistake]:
    stretches = (route[start : start + length] for length in range(2, _LONGEST_MISTAKE + 1))
    return {
        _Mistake(start, reordered)
        for moves in stretches
        for reordered in (moves[::-1], moves[1:] + moves[0], moves[-1] + moves[:-1])
        if reordered[0] != moves[0] and reordered[-1] != moves[-1]
    }


def _wrong_moves(notation: Notation, route: str, start: int) -> set[_Mistake]:
    return {_Mistake(start, move) for move in notation.codes if move != route[start]}


def _in_context(route: str, mistake: _Mistake) -> tuple[str, str]:
    """The changed moves and one more on each side, without the mistake and with it."""
    around = slice(max(0, mistake.start - 1), mistake.start + len(mistake.moves) + 1)
    return route[around], mistake.applied_to(route)[around]


def _keeps_its_turns(notation: Notation, before: str, after: str) -> bool:
    same_turns = len(list(groupby(before))) == len(list(groupby(after)))
    return same_turns and _keeps_its_u_turns(notation, before, after)


def _keeps_its_u_turns(notation: Notation, before: str, after: str) -> bool:
    """Whether the mistake leaves the number of U-turns as it was, which is usually none."""
    return _u_turns(notation, before) == _u_turns(notation, after)


def _u_turns(notation: Notation, moves: str) -> int:
    return sum(pair in notation.u_turns for pair in pairwise(map(notation.codes.index, moves)))
