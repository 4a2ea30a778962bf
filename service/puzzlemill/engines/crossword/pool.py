"""Choosing words that can cross: a list's pool of placeable words, and draws from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from math import comb

import numpy as np

from puzzlemill.core.stream import Stream, shuffle
from puzzlemill.core.surface import Surface
from puzzlemill.engines.crossword.slots import longest_on
from puzzlemill.words.word_list import Entry, WordList

_PLENTY_OF_CROSSINGS = 4


def pool_of(words: WordList, surface: Surface) -> list[Entry]:
    """The words that fit the surface and can all be connected through shared letters."""
    return _largest_component(words, min(longest_on(surface), words.longest))


def fitting_words(words: WordList, surface: Surface) -> list[Entry]:
    """The words that fit the surface, whether or not they can cross."""
    return _no_longer_than(words, longest_on(surface))


def _no_longer_than(words: WordList, longest: int) -> list[Entry]:
    """A word of one letter is left out too, since it makes no run."""
    return [entry for entry in words.entries if 2 <= entry.length <= longest]


@lru_cache(maxsize=8)
def _largest_component(words: WordList, longest: int) -> list[Entry]:
    """The most words of a fitting length that shared letters link together."""
    fitting = _no_longer_than(words, longest)
    component_of: dict[str, frozenset[str]] = {}
    for cells in (entry.cells for entry in fitting):
        if not component_of.get(cells[0], frozenset()).issuperset(cells):
            merged = frozenset(cells).union(*(component_of.get(cell, ()) for cell in cells))
            component_of.update(dict.fromkeys(merged, merged))
    if len(set(component_of.values())) == 1:
        return fitting
    components: dict[frozenset[str], list[Entry]] = {}
    for entry in fitting:
        components.setdefault(component_of[entry.spelt.partition(" ")[0]], []).append(entry)
    return max(
        components.values(),
        key=lambda component: (len(component), letters_in(component)),
        default=[],
    )


def letters_in(entries: Iterable[Entry]) -> int:
    return sum(entry.length for entry in entries)


def draw_words(pool: Sequence[Entry], count: int, stream: Stream) -> list[Entry]:
    """Random words, each if possible able to cross an earlier one."""
    order = np.arange(len(pool))
    shuffle(stream, order)
    drawn: dict[int, Entry] = {}
    # The letters of drawn words, less the one by which each word crosses an earlier one.
    free_letters: set[str] = set()
    while len(drawn) < count:
        fresh = (index for index in map(int, order) if index not in drawn)
        first = next(fresh)
        linked = (
            index for index in chain([first], fresh) if free_letters.intersection(pool[index].cells)
        )
        index = next(linked, first) if drawn else first
        drawn[index] = pool[index]
        used = [cell for cell in pool[index].cells if cell in free_letters][:1]
        free_letters = free_letters.union(pool[index].cells).difference(used)
    return list(drawn.values())


def have_few_crossings(entries: Sequence[Entry]) -> bool:
    """Whether these words have few letters in common, as in Chinese."""
    letters = Counter(cell for entry in entries for cell in entry.cells)
    return sum(comb(times, 2) for times in letters.values()) < _PLENTY_OF_CROSSINGS * len(entries)
