"""Pixels as a PNG with a palette, which keeps a quiz's files small.

A puzzle is mostly long runs of one colour, so the palette is consulted once for each run. Pillow's
own writer takes several times as long, and cannot filter the rows of a picture with a palette.
"""

import struct
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from zlib_ng import zlib_ng

from puzzlemill.core.scene import PAPER, Colour
from puzzlemill.render.raster import Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3
_NO_FILTER, _UP_FILTER = 0, 2
_COMPRESSION = 5
_MOST_COLOURS = 256
_CUBE_LEVELS = (0, 64, 128, 192, 255)
_MATCHED_BITS = 0b11111100
"""Pillow looks only at these bits of a pixel's red, green and blue."""


class _Palette(NamedTuple):
    colours: bytes
    for_matching: Image.Image

    def indices(self, pixels: Pixels) -> NDArray[np.uint8]:
        row = Image.frombytes("RGB", (len(pixels), 1), pixels.tobytes(), "raw", "RGBX")
        nearest = row.quantize(palette=self.for_matching, dither=Image.Dither.NONE)
        return np.frombuffer(nearest.tobytes(), np.uint8)


def encoded(pixels: Pixels, inks: Iterable[Colour]) -> bytes:
    """The paper and the `inks` keep their exact colours, and blends get the nearest."""
    height, width = pixels.shape
    palette, flat = _palette(frozenset(inks)), pixels.ravel()
    starts = np.append(0, np.flatnonzero(flat[1:] != flat[:-1]) + 1)
    indices = palette.indices(flat[starts]).repeat(np.diff(starts, append=flat.size))
    rows = _filtered(indices.reshape(height, width), len(starts))
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", width, height, _BITS, _INDEXED),
        b"PLTE": palette.colours,
        b"IDAT": zlib_ng.compress(rows.data, _COMPRESSION),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(map(_chunk, chunks, chunks.values()))


def _filtered(indices: NDArray[np.uint8], runs: int) -> NDArray[np.uint8]:
    """Each row after its filter's number. Differences from the row above suit upright lines."""
    rows = np.empty((indices.shape[0], 1 + indices.shape[1]), np.uint8)
    rows[:, 0], rows[0, 1:] = _UP_FILTER, indices[0]
    differences = np.subtract(indices[1:], indices[:-1], out=rows[1:, 1:])
    if np.count_nonzero(differences[:, 1:] != differences[:, :-1]) > runs:
        rows[:, 0], rows[:, 1:] = _NO_FILTER, indices
    return rows


def _chunk(name: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + name + data + zlib_ng.crc32(name + data).to_bytes(4)


@lru_cache(32)
def _palette(inks: frozenset[Colour]) -> _Palette:
    """The inks, the blends that smooth their edges, and a coarse cube for such things as emoji."""
    paper, *solids = (bytes.fromhex(colour[1:]) for colour in (PAPER, *sorted(inks - {PAPER})))
    blends = [_blend(ink, paper, sixths / 6) for sixths in (3, 1, 5, 2, 4) for ink in solids]
    blends += [
        _blend(*pair, share) for share in (0.5, 0.25, 0.75) for pair in combinations(solids, 2)
    ]
    cube = list(map(bytes, product(_CUBE_LEVELS, repeat=3)))
    room = max(0, _MOST_COLOURS - 1 - len(solids) - len(cube))
    by_match: dict[bytes, bytes] = {}
    for colour in [paper, *solids, *blends[:room], *cube][:_MOST_COLOURS]:
        by_match.setdefault(bytes(level & _MATCHED_BITS for level in colour), colour)
    for_matching = Image.new("P", (1, 1))
    for_matching.putpalette(b"".join(by_match))
    return _Palette(b"".join(by_match.values()), for_matching)


def _blend(one: bytes, other: bytes, share: float) -> bytes:
    return bytes(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
