"""Pixels as a PNG with a palette, which keeps a quiz's files small.

A puzzle is mostly repeated rows, and long runs of one colour within them, so the palette is
consulted once for each run of each new row. Pillow's own writer takes several times as long, and
cannot filter the rows of a picture with a palette.
"""

import struct
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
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
_MOST_NEW_TO_FILTER = 0.9
"""As a share of the rows that are not blank. Slanted and curved lines leave few repeated."""
_COMPRESSION = 5
_MOST_COLOURS = 256
_PICTURE_COLOURS = 128
_MATCHED_BITS = 0b11111100
"""Pillow looks only at these bits of a pixel's red, green and blue."""


class _Palette(NamedTuple):
    colours: bytes
    for_matching: Image.Image

    def indices(self, pixels: Pixels) -> NDArray[np.uint8]:
        nearest = _in_a_row(pixels).quantize(palette=self.for_matching, dither=Image.Dither.NONE)
        return np.frombuffer(nearest.tobytes(), np.uint8)


def encoded(pixels: Pixels, inks: Iterable[Colour], has_pictures: bool = False) -> bytes:
    """The paper and the `inks` keep their exact colours, and blends get the nearest.

    With `has_pictures`, such as emoji, the pixels are searched for other colours too.
    """
    height, width = pixels.shape
    palette = _palette(frozenset(inks), _main_colours(pixels) if has_pictures else ())
    is_new = np.append(True, (pixels[1:] != pixels[:-1]).any(axis=1))
    flat = pixels[is_new].ravel()
    starts = np.append(0, np.flatnonzero(flat[1:] != flat[:-1]) + 1)
    indices = palette.indices(flat[starts]).repeat(np.diff(starts, append=flat.size))
    rows = _filtered(indices.reshape(-1, width), is_new)
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", width, height, _BITS, _INDEXED),
        b"PLTE": palette.colours,
        b"IDAT": zlib_ng.compress(rows.data, _COMPRESSION),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(map(_chunk, chunks, chunks.values()))


def _filtered(new_rows: NDArray[np.uint8], is_new: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Every row, after its filter's number. If some repeat, each is its change from above."""
    rows = np.zeros((len(is_new), 1 + new_rows.shape[1]), np.uint8)
    sources = is_new.cumsum() - 1
    is_drawn_on = new_rows.max(axis=1)[sources] > 0  # The paper is first in the palette.
    if (is_new & is_drawn_on).sum() < _MOST_NEW_TO_FILTER * is_drawn_on.sum():
        rows[:, 0], rows[is_new, 1:] = _UP_FILTER, np.diff(new_rows, axis=0, prepend=np.uint8(0))
    else:
        rows[:, 0], rows[:, 1:] = _NO_FILTER, new_rows[sources]
    return rows


def _chunk(name: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + name + data + zlib_ng.crc32(name + data).to_bytes(4)


def _in_a_row(pixels: Pixels) -> Image.Image:
    return Image.frombytes("RGB", (pixels.size, 1), pixels.tobytes(), "raw", "RGBX")


def _main_colours(pixels: Pixels) -> tuple[bytes, ...]:
    reduced = _in_a_row(pixels).quantize(_PICTURE_COLOURS, Image.Quantize.FASTOCTREE)
    levels = bytes(reduced.getpalette() or ())
    return tuple(levels[first : first + 3] for first in range(0, len(levels), 3))


@lru_cache(32)
def _palette(inks: frozenset[Colour], others: tuple[bytes, ...]) -> _Palette:
    """The inks, the `others`, and as many as fit of the blends that smooth the inks' edges."""
    paper, *solids = (bytes.fromhex(colour[1:]) for colour in (PAPER, *sorted(inks - {PAPER})))
    blends = [_blend(ink, paper, sixths / 6) for sixths in (3, 1, 5, 2, 4) for ink in solids]
    blends += [
        _blend(*pair, share) for share in (0.5, 0.25, 0.75) for pair in combinations(solids, 2)
    ]
    by_match: dict[bytes, bytes] = {}
    for colour in [paper, *solids, *others, *blends][:_MOST_COLOURS]:
        by_match.setdefault(bytes(level & _MATCHED_BITS for level in colour), colour)
    for_matching = Image.new("P", (1, 1))
    for_matching.putpalette(b"".join(by_match))
    return _Palette(b"".join(by_match.values()), for_matching)


def _blend(one: bytes, other: bytes, share: float) -> bytes:
    return bytes(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
