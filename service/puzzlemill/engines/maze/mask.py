"""Reading a mask, from text or a picture, into the rows that a recipe keeps.

Only those rows decide the maze, and they are read back as they stand. So no change in an image
library, or in the guesses made about typed text, can lose a seed.
"""

import base64
import io
import os
import re
import struct
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.decoding import detect, warn_unless_unicode
from puzzlemill.core.documents import located
from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import named, with_options
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import MAX_SIDE, Surface, SurfaceName
from puzzlemill.engines.maze.distances import breadth_first
from puzzlemill.engines.maze.graph.grid import INSIDE, OUTSIDE
from puzzlemill.engines.maze.model import BLOCKED, join_tiles
from puzzlemill.engines.maze.notations import read_grid_text
from puzzlemill.engines.maze.symbols import (
    BLANK,
    grid_of,
    in_usual_symbols,
    read_symbols,
    rows_of,
    without_notes,
)

if TYPE_CHECKING:
    from PIL.Image import Image

Bitmap: TypeAlias = NDArray[np.bool_]
"""True where the maze has a cell."""

MAX_PIXELS = 25_000_000

_PILLOW_ERRORS = (
    OSError,
    ValueError,
    SyntaxError,
    TypeError,
    RuntimeError,
    LookupError,
    struct.error,
)
_OTHER_PICTURES = re.compile(rb"\s*<(?:\?xml|svg|!DOCTYPE svg)|%PDF-|%!PS|....ftyphei", re.DOTALL)
_DATA_URL = re.compile("data:[^,]*;base64,(.*)")
_CONTROL = re.compile("[\x01-\x08]")


def read_mask(given: object, sources: Sources, rows: int | None, cols: int | None) -> list[str]:
    """A mask from a file's name, a data URL or its rows, scaled to the sides that are asked for."""
    return rows_of(np.where(_scaled(_bitmap(given, sources), rows, cols), INSIDE, OUTSIDE))


def read_uncut_mask(
    given: object,
    sources: Sources,
    rows: int | None,
    cols: int | None,
    surface: SurfaceName,
    invert_mask: bool,
) -> list[str]:
    """Like `read_mask`, but it refuses a size that cuts the shape in pieces."""
    shape = _bitmap(given, sources)
    scaled = _scaled(shape, rows, cols)
    if (
        scaled is not shape
        and not _is_one_piece(scaled != invert_mask, surface)
        and _is_one_piece(shape != invert_mask, surface)
    ):
        before, after = ("×".join(map(str, each.shape)) for each in (shape, scaled))
        raise InputError(
            f"The mask is whole, but scaling it from {before} to {after} cuts it in pieces where "
            + with_options("it is narrow. Give more {rows} or {cols}, or widen it there.")
        )
    return rows_of(np.where(scaled, INSIDE, OUTSIDE))


def _is_one_piece(shape: Bitmap, surface: SurfaceName) -> bool:
    """A picture that is larger than any board is judged at the size of the largest."""
    if max(shape.shape) > MAX_SIDE:
        is_tall = shape.shape[0] > shape.shape[1]
        shape = _scaled(shape, MAX_SIDE if is_tall else None, None if is_tall else MAX_SIDE)
    try:
        board = Surface(surface, *shape.shape)
    except InputError:  # It is too narrow to glue.
        board = Surface("plane", *shape.shape)
    if not shape.any():
        return False
    passages = np.where(shape.ravel(), 0, BLOCKED).astype(np.uint8)
    join_tiles(board.neighbours, passages)
    _, reached = breadth_first(board.neighbours, passages, int(shape.argmax()))
    return len(reached) == np.count_nonzero(shape)


def _bitmap(given: object, sources: Sources) -> Bitmap:
    if isinstance(given, list | tuple) and all(isinstance(row, str) for row in given):
        given = "\n".join(given) + "\n"
    if not isinstance(given, str | os.PathLike):
        raise InputError("A mask is a file's name, or a list of rows such as '#..#'.")
    if isinstance(given, str) and "\n" in given:
        with located(named("mask")):
            return _from_text(given)
    carried = _DATA_URL.fullmatch(given) if isinstance(given, str) else None
    name = named("mask") if carried else str(given)
    data = _decoded(carried[1]) if carried else sources.read(given)
    with located(name):
        if (shape := _from_picture(data)) is not None:
            return shape
        if _OTHER_PICTURES.match(data):
            raise InputError("A drawing in SVG, PDF, EPS or HEIC cannot be read. Save it as PNG.")
        if (decoded := detect(data)) is None or _CONTROL.search(decoded.text):
            raise InputError("It is neither text nor a picture that can be opened.")
        warn_unless_unicode(decoded, name)
        return _from_text(decoded.text)


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise InputError(named("mask") + " is a data URL, but its base64 is damaged.") from None


def _from_text(text: str) -> Bitmap:
    rows = text.splitlines()
    if set(text) <= {INSIDE, OUTSIDE, "\n"} and any(rows) and len(set(map(len, rows))) == 1:
        grid = grid_of(rows)
    else:
        written = read_grid_text(text)
        grid = read_symbols(without_notes(in_usual_symbols(written.lines, is_mask=True)))
        written.check_size(*grid.shape)
    # A shape drawn in one symbol on blank space is that symbol, whichever it is.
    shape: Bitmap = grid != BLANK if BLANK in grid else grid == INSIDE
    return shape


def _from_picture(data: bytes) -> Bitmap | None:
    """The shape in a picture, or None if the data is in no picture's format."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = InputError(f"The picture has more than the limit of {MAX_PIXELS:,} pixels.")
    Image.init()
    # An EPS file is a program, which Pillow would have Ghostscript run.
    formats = [name for name in Image.ID if name != "EPS"]
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own limit is above ours.
            picture = Image.open(io.BytesIO(data), formats=formats)
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            picture.load()
            with suppress(*_PILLOW_ERRORS):  # A camera's notes may be broken and its pixels sound.
                ImageOps.exif_transpose(picture, in_place=True)
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise too_large from None
    except _PILLOW_ERRORS as error:
        raise InputError(f"The picture is damaged: {error}.") from None
    return _foreground(picture)


def _foreground(picture: "Image") -> Bitmap:
    """The shape against its background.

    The background is the transparent part, if there is one. Otherwise it is the dark part if all
    four corners are dark, and the light part if not.
    """
    if picture.has_transparency_data:
        opaque = np.asarray(picture.convert("RGBA").getchannel("A")) >= 128
        if not opaque.all():
            return opaque
    lightness = _lightness(picture)
    dark: Bitmap = lightness < (lightness.min() + lightness.max()) / 2
    if not dark.any():
        raise InputError("The picture is all one colour, so it has no shape.")
    return ~dark if dark[[0, 0, -1, -1], [0, -1, 0, -1]].all() else dark


def _lightness(picture: "Image") -> NDArray[np.float32]:
    """Pillow cannot convert every mode to grey, but in these the first band is the lightness."""
    if picture.mode.startswith(("I", "F")):
        return np.nan_to_num(np.asarray(picture, np.float32))
    if picture.mode in ("LAB", "LA"):
        return np.asarray(picture.getchannel(0), np.float32)
    return np.asarray(picture.convert("RGB").convert("F"))


def _scaled(shape: Bitmap, rows: int | None, cols: int | None) -> Bitmap:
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
        _summed_in_bands(_summed_in_bands(shape, rows).T, cols).T
        if height > width
        else _summed_in_bands(_summed_in_bands(shape.T, cols).T, rows)
    )
    scaled: Bitmap = 2 * covered >= height * width
    return scaled


def _summed_in_bands(amounts: NDArray[Any], bands: int) -> NDArray[np.int64]:
    """Sum the rows into equal bands. Each row counts `bands` times, so that sums stay whole."""
    sums = np.zeros((bands, amounts.shape[1]), np.int64)
    for band, total in enumerate(sums):
        first, before = divmod(band * len(amounts), bands)
        last, within = divmod((band + 1) * len(amounts), bands)
        total += bands * amounts[first:last].sum(axis=0) - before * amounts[first]
        if within:
            total += within * amounts[last]
    return sums
