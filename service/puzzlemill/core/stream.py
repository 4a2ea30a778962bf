"""The only source of randomness: SplitMix64, whose output no library upgrade can change.

A stream is an array of one 64-bit word, so kernels and plain Python advance the same state.
Every stored seed depends on these functions' exact output.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import kernel

Stream: TypeAlias = NDArray[np.uint64]

SEED_LIMIT = 2**63

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIXER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIXER = np.uint64(0x94D049BB133111EB)
_LOW_HALF = np.uint64(0xFFFFFFFF)


def new_stream(seed: int) -> Stream:
    return np.array([seed], np.uint64)


@kernel
def next_word(stream: Stream) -> np.uint64:
    """The next 64 random bits."""
    stream[0] += _STRIDE
    word: np.uint64 = stream[0]
    word = (word ^ (word >> np.uint64(30))) * _FIRST_MIXER
    word = (word ^ (word >> np.uint64(27))) * _SECOND_MIXER
    return word ^ (word >> np.uint64(31))


@kernel
def below(stream: Stream, limit: int) -> int:
    """A uniform integer in 0 … limit - 1, for a limit from 1 to 2**32, by Lemire's method."""
    span = np.uint64(limit)
    while True:
        scaled = (next_word(stream) >> np.uint64(32)) * span
        fraction = scaled & _LOW_HALF
        # Rejecting the few smallest fractions removes the bias towards some results.
        if fraction >= span or fraction >= (_LOW_HALF + np.uint64(1)) % span:
            return int(np.int64(scaled >> np.uint64(32)))


@kernel
def shuffle(stream: Stream, items: NDArray[Any]) -> None:
    """Shuffle a one-dimensional array in place, by the Fisher–Yates algorithm."""
    for last in range(len(items) - 1, 0, -1):
        other = below(stream, last + 1)
        items[last], items[other] = items[other], items[last]
