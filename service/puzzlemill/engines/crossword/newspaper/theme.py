"""A theme's words: pairing those of equal length, and fitting them into a given pattern."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeAlias

from puzzlemill.core.stream import Stream
from puzzlemill.core.surface import RIGHT, Surface
from puzzlemill.engines.crossword.chance import shuffled
from puzzlemill.engines.crossword.newspaper.search import Search
from puzzlemill.engines.crossword.slots import Slot
from puzzlemill.words.word_list import Entry

Group: TypeAlias = Sequence[Entry]
"""Two words of one length, or one that has no partner."""
Place: TypeAlias = Mapping[int, Entry]
"""A group's words, by the numbers of their slots."""

_ACROSS_BONUS = 48
"""Solvers look for a theme across, so that is worth being eight times less likely."""


class Theme:
    """One seed's pairing of a theme's words, and its count of which have been in the way."""

    def __init__(self, entries: Sequence[Entry], surface: Surface, stream: Stream) -> None:
        self._surface, self.groups = surface, _groups_of(entries, stream)
        self._misfits = Counter[str]()

    @property
    def central_group(self) -> int:
        """The longest word with no partner that can lie across the very centre, or -1."""
        surface = self._surface
        fitting = range(surface.cols - 2 * surface.wraps_across, 0, -2) if surface.rows % 2 else ()
        singles = (number for number, group in enumerate(self.groups) if len(group) == 1)
        return next((each for each in singles if self.groups[each][0].length in fitting), -1)

    @property
    def obstacle(self) -> str:
        """The word that has most often been in the way, or else the longest."""
        return max(self._misfits, key=self._misfits.__getitem__, default=self.groups[0][0].word)

    def blame(self, search: Search, letters: Mapping[int, str]) -> None:
        """After a failed search, count the word whose crossing slots ran out of words most."""
        words = {entry.spelt: entry.word for group in self.groups for entry in group}
        troubles = {
            words[spelt]: search.trouble_across(number)
            for number, slot in enumerate(search.slots)
            if (spelt := " ".join(letters.get(cell, "") for cell in slot.cells)) in words
        }
        if troubles:
            self._misfits[max(troubles, key=troubles.__getitem__)] += 1

    def place(self, search: Search, stream: Stream) -> bool:
        """Write each group where it is believed to fit a given pattern best, and part a pair only
        if it fits nowhere together. False if a word fits nowhere at all.
        """
        free, pending = dict(enumerate(search.slots)), list(self.groups)
        while pending:
            group = pending.pop(0)
            search.update_beliefs(sweeps=2)
            places = sorted(self._places(group, free), key=lambda each: -_merit(search, each))
            fitting = (
                each for each in places if search.try_writing(_letters(search, each), stream)
            )
            if place := next(fitting, None):
                for slot in place:
                    del free[slot]
            elif len(group) == 2:
                pending[:0] = [group[:1], group[1:]]
            else:
                self._misfits[group[0].word] += 1
                return False
        return True

    def _places(self, group: Group, free: Mapping[int, Slot]) -> list[Place]:
        """Each pair of opposite slots for two words. For one word, each slot."""
        fitting = {
            frozenset(slot.cells): number
            for number, slot in free.items()
            if len(slot.cells) == group[0].length
        }
        last = self._surface.size - 1
        twins = {
            slot: fitting.get(frozenset(last - cell for cell in cells))
            for cells, slot in fitting.items()
        }
        if len(group) == 2:
            return [
                {slot: group[0], twin: group[1]}
                for slot, twin in twins.items()
                if twin is not None and twin != slot
            ]
        return [{slot: group[0]} for slot in twins]


def _groups_of(entries: Sequence[Entry], stream: Stream) -> list[Group]:
    """Longest first. The seed decides which words pair up."""
    ordered = sorted(shuffled(entries, stream), key=lambda entry: -entry.length)
    alike = (list(each) for _, each in groupby(ordered, lambda entry: entry.length))
    return [each[first : first + 2] for each in alike for first in range(0, len(each), 2)]


def _merit(search: Search, place: Place) -> int:
    return sum(
        search.likelihood(slot, entry) + _ACROSS_BONUS * (search.slots[slot].way == RIGHT)
        for slot, entry in place.items()
    )


def _letters(search: Search, place: Place) -> Iterator[tuple[int, str]]:
    for slot, entry in place.items():
        yield from zip(search.slots[slot].cells, entry.cells, strict=True)
