"""Bitsets, as arrays of 64-bit limbs. The compiler turns each function into one instruction."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.kernel import inner_kernel

Bits: TypeAlias = NDArray[np.uint64]

LIMB = 64
ZERO, ONE = np.uint64(0), np.uint64(1)
ALL = ~ZERO

_ODD_BITS, _ODD_PAIRS, _ODD_FOURS, _BYTE_ENDS = (ALL // np.uint64(n) for n in (3, 5, 17, 255))


@inner_kernel
def bit(number: int) -> np.uint64:
    """A number's bit in whichever limb holds it."""
    return ONE << np.uint64(number & LIMB - 1)


@inner_kernel
def popcount(bits: np.uint64) -> int:
    bits -= bits >> ONE & _ODD_BITS
    bits = (bits & _ODD_PAIRS) + (bits >> np.uint64(2) & _ODD_PAIRS)
    bits = bits + (bits >> np.uint64(4)) & _ODD_FOURS
    return int(np.int64(bits * _BYTE_ENDS >> np.uint64(56)))


@inner_kernel
def trailing_zeros(bits: np.uint64) -> int:
    return popcount(~bits & bits - ONE)
