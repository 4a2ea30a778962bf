"""Resting words, so that the puzzles of a job do not all have the same ones.

Left alone, every search reaches for the same few words, such as ERA and ORE. A puzzle cannot look
at the others of its job, since it must replay from its own recipe. So each seed draws a lot for
every word, and does without those whose lots are bad. The likelier a word is to be used, and the
nearer its score is to the bottom of the list, the more often it rests.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel
from puzzlemill.core.stream import Stream, below
from puzzlemill.engines.crossword.lexicon import Lexicon
from puzzlemill.engines.crossword.newspaper.search import ALWAYS
from puzzlemill.engines.crossword.slots import Numbers

_FAIR_CHANCE = ALWAYS // 50
"""A word that is n times as likely as this to be used is available to one seed in n."""
_USUAL_SLOTS = 78
"""A grid with more slots uses every word more often, so its fair chance is greater."""
_WEAK_SHARE = 12
"""The words that score in the lowest twelfth of a list are weak."""


class Lots:
    """One seed's lots. They hold for all its tries, or the lucky words would win every time."""

    def __init__(self, lexicon: Lexicon, stream: Stream) -> None:
        self._welcomes = _welcomes(lexicon)
        self._lots = np.empty_like(self._welcomes)
        _draw(self._lots, stream)

    def rested(self, chances: Numbers, slots: int) -> NDArray[np.bool_]:
        """Whether each word rests, given its chance of being used if none did.

        A word that is certain, such as one of the theme, never does.
        """
        fair = _FAIR_CHANCE * max(slots, _USUAL_SLOTS) // _USUAL_SLOTS
        is_unlucky = self._lots * np.maximum(chances, fair) >= self._welcomes * fair
        return is_unlucky & (chances < ALWAYS)


@lru_cache(maxsize=2)
def _welcomes(lexicon: Lexicon) -> Numbers:
    """How often each word's score lets it be available. Ties share their middle rank."""
    scores = np.array([entry.score for entry in lexicon.entries.values()], np.int64)
    ranked = np.sort(scores)
    twice_ranks = ranked.searchsorted(scores, "left") + ranked.searchsorted(scores, "right")
    welcomes = np.zeros(len(lexicon.index.digits), np.int64)
    welcomes[list(lexicon.entries)] = twice_ranks * _WEAK_SHARE * ALWAYS // (2 * len(scores))
    return np.minimum(welcomes, ALWAYS)


@borrowing_kernel
def _draw(lots: Numbers, stream: Stream) -> None:
    for word in range(len(lots)):
        lots[word] = below(stream, ALWAYS)
