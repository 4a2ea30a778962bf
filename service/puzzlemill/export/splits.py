"""A data set's splits. A puzzle's split follows from its fingerprint and from nothing else."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, BeforeValidator

from puzzlemill.core.errors import InputError

MOST_SPLITS = 20

_PART = re.compile(r"([a-z][a-z0-9_]{0,39}) *[=:] *([0-9]{1,3}(?:\.[0-9]{1,9})?) *%?")
_FINGERPRINT_BYTES = 8


class Splits:
    """The fingerprints, in order, are cut into one range a split, in the order of their names."""

    def __init__(self, written: str) -> None:
        shares = _read_shares(written)
        self.names = sorted(shares)
        total = sum(shares.values())
        bounds = accumulate(shares[name] / total for name in self.names)
        self._bounds = [int(bound * 256**_FINGERPRINT_BYTES) for bound in bounds]

    def of(self, fingerprint: bytes) -> str:
        place = int.from_bytes(fingerprint[:_FINGERPRINT_BYTES])
        return self.names[bisect_right(self._bounds, place)]


def _read_shares(written: str) -> dict[str, Fraction]:
    parts = written.lower().split(",", MOST_SPLITS)
    if len(parts) > MOST_SPLITS:
        raise InputError(f"A data set has at most {MOST_SPLITS} splits.", "split")
    shares: dict[str, Fraction] = {}
    for part in map(str.strip, parts):
        if not (found := _PART.fullmatch(part)):
            advice = "Give names and percentages, as in train=90,test=10."
            raise InputError(f"{part!r:.50} is not a split. {advice}", "split")
        name, share = found[1], Fraction(found[2])
        if name == "all":
            raise InputError("No split may be named all, which means every split.", "split")
        if name in shares:
            raise InputError(f"The split {name} is named twice.", "split")
        if not share:
            raise InputError(f"The split {name} has a share of 0. Leave it out.", "split")
        shares[name] = share
    if (total := sum(shares.values())) not in (1, 100):
        raise InputError(f"The splits add up to {float(total):.12g}, not to 100.", "split")
    return shares


def _as_text(value: object) -> object:
    if isinstance(value, Mapping):
        return ",".join(f"{name}={_rounded(share)}" for name, share in value.items())
    return value


def _rounded(share: object) -> object:
    """In floats, 1 - 0.7 is 0.30000000000000004."""
    return round(share, 9) if isinstance(share, float) else share


def _valid(written: str) -> str:
    _read_shares(written)
    return written


WrittenSplits: TypeAlias = Annotated[str, BeforeValidator(_as_text), AfterValidator(_valid)]
"""Such as `train=90,test=10`. Python may give a dictionary instead."""
