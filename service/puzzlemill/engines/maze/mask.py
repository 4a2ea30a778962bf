"""Reading a mask, from text or a picture, into the rows that a recipe keeps.

Only those rows decide the maze, and they are read back as they stand. So no change in an image
library, or in the guesses made about typed text, can lose a seed.
"""

import io
import os
import warnings
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.decoding import decode
from puzzlemill.core.documents import located
from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import MAX_SIDE
from puzzlemill.engines.maze.symbols import (
    BLANK,
    OPEN,
    WALL,
    grid_of,
    lines_of,
    read_symbols,
    rows_of,
    without_notes,
)

if TYPE_CHECKING:
    from PIL.Image import Image

Silhouette: TypeAlias = NDArray[np.bool_]
"""True where the maze has a cell."""

INSIDE, OUTSIDE = OPEN, WALL
MAX_PIXELS = 25_000_000

_PICTURE_FORMATS = ("PNG", "GIF", "JPEG", "BMP", "WEBP", "TIFF", "PPM")


def read_mask(given: object, sources: Sources, rows: int | None, cols: int | None) -> list[str]:
    """A mask from a file's name or from its rows, scaled to whichever sides are asked for."""
    if isinstance(given, list | tuple) and all(isinstance(row, str) for row in given):
        given = "\n".join(given) + "\n"
    if not isinstance(given, str | os.PathLike):
        raise InputError("A mask is a file's name, or a list of rows such as '#..#'.")
    if isinstance(given, str) and "\n" in given:
        with located("mask"):
            shape = _typed(given)
    else:
        data = sources.read(given)
        with located(str(given)):
            pictured = _pictured(data)
            shape = _typed(decode(data, "It is no picture, and")) if pictured is None else pictured
    return rows_of(np.where(_scaled(shape, rows, cols), INSIDE, OUTSIDE))


def _typed(text: str) -> Silhouette:
    rows = text.splitlines()
    if set(text) <= {INSIDE, OUTSIDE, "\n"} and any(rows) and len(set(map(len, rows))) == 1:
        grid = grid_of(rows)
    else:
        grid = read_symbols(without_notes(lines_of(text)))
    # A shape drawn in one symbol on blank space is that symbol, whichever it is.
    shape: Silhouette = grid != BLANK if BLANK in grid else grid == INSIDE
    return shape


def _pictured(data: bytes) -> Silhouette | None:
    """The shape in a picture, or None if the data is in no picture's format."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = InputError(f"The picture has more than the limit of {MAX_PIXELS:,} pixels.")
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own limit is above ours.
            picture = Image.open(io.BytesIO(data), formats=_PICTURE_FORMATS)
        if picture.width * picture.height <= MAX_PIXELS:
            return _foreground(ImageOps.exif_transpose(picture))
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(f"The picture is damaged: {error}.") from None
    raise too_large


def _foreground(picture: "Image") -> Silhouette:
    """What is not background: that is clear if any part is, dark if every corner is, else light."""
    if picture.has_transparency_data:
        picture = picture.convert("RGBA")
        opaque = np.asarray(picture.getchannel("A")) >= 128
        if not opaque.all():
            return opaque
    lightness = np.asarray(picture.convert("F"))
    dark: Silhouette = lightness < (lightness.min() + lightness.max()) / 2
    if not dark.any():
        raise InputError("The picture is all one colour, so it has no shape.")
    return ~dark if dark[[0, 0, -1, -1], [0, -1, 0, -1]].all() else dark


def _scaled(shape: Silhouette, rows: int | None, cols: int | None) -> Silhouette:
    """A cell is inside if half of its area is. A side that is not asked for keeps in proportion."""
    height, width = shape.shape
    wanted, had = (rows, height) if rows else (cols or width, width)
    rows, cols = (
        asked or max(1, (2 * side * wanted + had) // (2 * had))
        for asked, side in ((rows, height), (cols, width))
    )
    if max(rows, cols) > MAX_SIDE:
        raise InputError(
            f"The mask would be {rows}×{cols}, and the limit is {MAX_SIDE} a side. "
            + with_options("Scale it with {rows} or {cols}.")
        )
    if (rows, cols) == shape.shape:
        return shape
    # The longer side goes first, so that nothing on the way is larger than the shape or the result.
    covered = (
        _in_bands(_in_bands(shape, rows).T, cols).T
        if height > width
        else _in_bands(_in_bands(shape.T, cols).T, rows)
    )
    scaled: Silhouette = 2 * covered >= height * width
    return scaled


def _in_bands(amounts: NDArray[Any], bands: int) -> NDArray[np.int64]:
    """Rows shared out exactly among equal bands. Each row weighs `bands`, so all stays whole."""
    sums = np.zeros((bands, amounts.shape[1]), np.int64)
    for difficulty, total in enumerate(sums):
        first, before = divmod(difficulty * len(amounts), bands)
        last, within = divmod((difficulty + 1) * len(amounts), bands)
        total += bands * amounts[first:last].sum(axis=0) - before * amounts[first]
        if within:
            total += within * amounts[last]
    return sums
