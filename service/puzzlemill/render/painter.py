"""A scene as a PNG, laid out like its SVG.

Typst sets the text, as it does on paper, since it joins letters, orders right-to-left scripts and
finds a font for each character. That is slow, so a line is set once and then stamped where needed.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from puzzlemill.core.scene import PAPER, Disc, During, Label, Lines, Polygons, Scene, Shape
from puzzlemill.render.marks import Text
from puzzlemill.render.svg import as_line, sheet_for
from puzzlemill.render.typeset import Document, Typesetter

if TYPE_CHECKING:
    from puzzlemill.render.raster import Pixels, Stamp

_SHARPNESS = 1.5
_LONGEST_SIDE = 6000
_KEPT_PIXELS = 16_000_000
"""Of stamps, at four bytes each."""
_MIDDLE = 4096
"""A line is set in the middle of a page of its own, which is too large to wrap it."""


class Painter:
    """It draws one picture at a time."""

    def __init__(self, typesetter: Typesetter) -> None:
        self._typesetter = typesetter
        self._stamps: dict[Text, Stamp] = {}
        self._kept_pixels = 0
        self._pixels = np.empty((0, 0), np.uint32)

    def png(self, scene: Scene) -> bytes:
        # Imported here, since most commands draw nothing.
        from PIL import Image

        from puzzlemill.render import png, raster

        sheet, shapes = sheet_for(scene), list(_still(scene.shapes))
        scale = min(_SHARPNESS, _LONGEST_SIDE / max(sheet.width, sheet.height))
        width, height = (int(side * scale + 0.5) for side in (sheet.width, sheet.height))
        pixels = self._blank(width, height)
        outlines = [shape for shape in shapes if not isinstance(shape, Label)]
        raster.draw(pixels, outlines, sheet.cell * scale, (sheet.left * scale, sheet.top * scale))

        labels = [shape for shape in shapes if isinstance(shape, Label)]
        lines = [as_line(label, sheet.cell, sheet.left, sheet.top) for label in labels]
        lines += sheet.lines
        canvas = Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)
        canvas.readonly = False  # So that pasting changes `pixels`, and not a copy.
        stamps = self._stamps_for(lines, scale)
        for line, (image, left, top, _) in zip(lines, stamps, strict=True):
            corner = round(line.x * scale) + left - _MIDDLE, round(line.y * scale) + top - _MIDDLE
            canvas.paste(image, corner, image)
        inks = {each.colour for each in (*outlines, *lines)}
        return png.encoded(pixels, inks, any(stamp.is_colourful for stamp in stamps))

    def _blank(self, width: int, height: int) -> "Pixels":
        """The last picture's memory is used again, since fresh megabytes are slow to touch."""
        if self._pixels.shape != (height, width):
            self._pixels = np.empty((height, width), np.uint32)
        self._pixels[:] = np.frombuffer(bytes.fromhex(f"{PAPER[1:]}ff"), np.uint32)[0]
        return self._pixels

    def _stamps_for(self, lines: Sequence[Text], scale: float) -> list["Stamp"]:
        from puzzlemill.render import raster

        wanted = [Text(_MIDDLE, _MIDDLE, line.text, line.size * scale, *line[4:]) for line in lines]
        if self._kept_pixels > _KEPT_PIXELS:
            self._stamps, self._kept_pixels = {}, 0
        if new := [line for line in dict.fromkeys(wanted) if line not in self._stamps]:
            pdf = self._typesetter.pdf(Document(2 * _MIDDLE, 2 * _MIDDLE, [[line] for line in new]))
            for line, stamp in zip(new, raster.stamps(pdf), strict=True):
                self._stamps[line] = stamp
                self._kept_pixels += stamp.image.width * stamp.image.height
        return [self._stamps[line] for line in wanted]


def _still(shapes: Iterable[Shape]) -> Iterator[Lines | Polygons | Disc | Label]:
    """The shapes of an animation's first frame."""
    for shape in shapes:
        if not isinstance(shape, During):
            yield shape
        elif shape.first == 0:
            yield from _still(shape.shapes)
