"""A word list arranged for filling: sets of words as bits, one set for each letter in each place.

A set of letters has to fit in 64 bits too. So a letter of a larger alphabet, such as Chinese, is
written as two or three digits of base 64, and a cell is that many places. The filler sees only
longer words in a small alphabet.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engines.crossword.bits import LIMB, Bits
from puzzlemill.words.word_list import Entry, WordList

MAX_LENGTH = 32

_length = attrgetter("length")

_BITS_A_DIGIT = 6
_SCORE_WEIGHT = 192
"""How far the best score outweighs the worst, in the units of `log16`."""


def log16(number: int) -> int:
    """A logarithm in sixteenths of a bit, which is the same on every machine."""
    return (number**16).bit_length()


class Index(NamedTuple):
    """The words by number. Each length starts a new limb of 64, so some numbers are unused."""

    digits: NDArray[np.uint8]
    """`digits[word, place]`."""
    having: Bits
    """`having[place, digit]` is the set of words with that digit there."""
    merits: NDArray[np.int64]


class Lexicon:
    def __init__(self, entries: Sequence[Entry]) -> None:
        groups = groupby(sorted(entries, key=_length), _length)
        self.by_length = {
            length: list(group) for length, group in groups if 2 <= length <= MAX_LENGTH
        }
        self.limbs: dict[int, range] = {}
        """For each length, the limbs that hold its words."""
        size = 0
        for length, group in self.by_length.items():
            self.limbs[length] = range(size, size + _divided_up(len(group), LIMB))
            size = self.limbs[length].stop
        cells = {
            length: " ".join(entry.spelt for entry in group).split(" ")
            for length, group in self.by_length.items()
        }
        tally = sum(map(Counter, cells.values()), Counter[str]())
        self.alphabet = {letter: number for number, letter in enumerate(sorted(tally))}
        self.places_a_cell = max(1, _divided_up((len(tally) - 1).bit_length(), _BITS_A_DIGIT))
        self.crossing_cost = log16(tally.total() ** 2) - log16(sum(n * n for n in tally.values()))
        """The odds against two words having the same letter in a cell, as a `log16`."""
        self.index = self._indexed(cells, size)

    def count(self, length: int) -> int:
        return len(self.by_length.get(length, ()))

    def entry(self, length: int, word: int) -> Entry:
        return self.by_length[length][word - LIMB * self.limbs[length].start]

    def numbers(self, length: int) -> range:
        """The numbers of the words of one length."""
        first = LIMB * self.limbs[length].start
        return range(first, first + self.count(length))

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """Every entry, by its number."""
        return {
            number: entry
            for length, group in self.by_length.items()
            for number, entry in zip(self.numbers(length), group, strict=True)
        }

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(entry.word for entry in self.entries.values())

    def digits_of(self, letters: Sequence[str]) -> NDArray[np.uint8]:
        numbers = np.fromiter(map(self.alphabet.__getitem__, letters), np.int32, len(letters))
        shifts = _BITS_A_DIGIT * np.arange(self.places_a_cell, dtype=np.int32)
        return (numbers[:, np.newaxis] >> shifts & LIMB - 1).astype(np.uint8).ravel()

    def _indexed(self, cells: dict[int, list[str]], size: int) -> Index:
        places, base = max(cells, default=0) * self.places_a_cell, min(LIMB, len(self.alphabet))
        index = Index(
            np.zeros((size * LIMB, places), np.uint8),
            np.zeros((places, base, size), np.uint64),
            np.zeros(size * LIMB, np.int64),
        )
        for length, group in self.by_length.items():
            digits = self.digits_of(cells[length]).reshape(len(group), -1)
            words = LIMB * self.limbs[length].start + np.arange(len(group))
            index.digits[words, : digits.shape[1]] = digits
            bits = np.uint64(1) << (words % LIMB).astype(np.uint64)
            for place, column in enumerate(digits.T):
                np.bitwise_or.at(index.having[place], (column, words // LIMB), bits)
            index.merits[words] = _merits(np.array([entry.score for entry in group]))
        return index


@lru_cache(maxsize=2)
def lexicon_of(words: WordList, min_score: int) -> Lexicon:
    return Lexicon([entry for entry in words.entries if entry.score >= min_score])


def _divided_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


def _merits(scores: NDArray[np.int64]) -> NDArray[np.int64]:
    """Scores turned into ranks from 0 to `_SCORE_WEIGHT`, since every list has its own scale."""
    ranked = np.sort(scores)
    twice_rank = ranked.searchsorted(scores, "left") + ranked.searchsorted(scores, "right")
    return (twice_rank * _SCORE_WEIGHT // (2 * len(scores))).astype(np.int64)
