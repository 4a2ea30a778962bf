"""How likely each word is in each slot, by loopy belief propagation.

Arc consistency sees only whether a word can fit. This sees that the last column wants words made of
letters that end words, and how that in turn shapes the rows. Messages are logarithms in the units
of `log16`, and all arithmetic is on integers, so that every machine has the same beliefs.
"""

from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import borrowing_kernel, inner_kernel
from puzzlemill.engines.crossword.lexicon import log16
from puzzlemill.engines.crossword.newspaper.propagation import NONE, Network, State
from puzzlemill.engines.crossword.slots import Numbers

_TOP_BITS = 20
_EXACT_BELOW = 64
_LOGS = np.array([log16(number) for number in range(_EXACT_BELOW)])
_POWERS = np.array(
    [isqrt(isqrt(isqrt(isqrt(1 << 16 * _TOP_BITS - n)))) for n in range(16 * _TOP_BITS + 1)]
)
"""`_POWERS[n]` is 2 ** (20 - n / 16), rounded down."""


class Beliefs(NamedTuple):
    priors: Numbers
    """For each word of the lexicon, a logarithm of how welcome it is."""
    weights: NDArray[np.int32]
    """For each slot and word, at `bounds[slot] + word`. A slot's likeliest word has 2 ** 20."""
    messages: Numbers
    """`messages[slot, place, digit]`: the support that the crossing slot gives the digit."""
    totals: Numbers
    """Scratch: the sum of one slot's weights for each place and digit."""


def beliefs_of(network: Network, base: int, priors: Numbers) -> Beliefs:
    """Beliefs that mean nothing until `update_beliefs` has run."""
    messages = np.zeros((*network.joints.shape, base), np.int64)
    return Beliefs(priors, np.zeros(network.bounds[-1], np.int32), messages, messages[0].copy())


@borrowing_kernel
def update_beliefs(network: Network, state: State, beliefs: Beliefs, sweeps: int) -> None:
    """Pass messages among the words that are possible before any choice is made."""
    for _ in range(sweeps):
        for slot in range(len(network.widths)):
            _weigh_words(network, state, beliefs, slot)
            for place in range(network.widths[slot]):
                crosser, its_place = (
                    network.crossers[slot, place],
                    network.crosser_places[slot, place],
                )
                if crosser != NONE:
                    for digit, total in enumerate(beliefs.totals[place]):
                        # What the crosser said itself is not told back to it.
                        support = quick_log16(total) - beliefs.messages[slot, place, digit]
                        beliefs.messages[crosser, its_place, digit] = support


@inner_kernel
def _weigh_words(network: Network, state: State, beliefs: Beliefs, slot: int) -> None:
    start, width, messages = network.bounds[slot], network.widths[slot], beliefs.messages[slot]
    words, weights = state.words[start : start + state.counts[0, slot]], beliefs.weights[start:]
    digits, priors = network.digits[network.firsts[slot] :], beliefs.priors[network.firsts[slot] :]
    best = -(1 << 30)
    for word in words:
        belief = priors[word]
        for place in range(width):
            belief += messages[place, digits[word, place]]
        weights[word], best = belief, max(best, belief)
    beliefs.totals.fill(0)
    for word in words:
        weights[word] = _POWERS[min(best - weights[word], len(_POWERS) - 1)]
        for place in range(width):
            beliefs.totals[place, digits[word, place]] += weights[word]
    state.work[0] += len(words) * width


@inner_kernel
def quick_log16(number: int) -> int:
    """Nearly `log16`, from a number's first six bits."""
    log = 0
    while number >= _EXACT_BELOW:
        number, log = number >> 1, log + 16
    return int(log + _LOGS[number])
