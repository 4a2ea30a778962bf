"""Shapes and typeset lines as smooth pixels, by PDFium. Places are from the top left."""

import cmath
import math
import threading
from collections.abc import Iterable, Sequence
from contextlib import closing
from ctypes import c_float
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from PIL import Image
from pypdfium2 import raw as pdfium

from puzzlemill.core.scene import Disc, Lines, Point, Polygons

Outline: TypeAlias = Lines | Polygons | Disc
Pixels: TypeAlias = NDArray[np.uint32]
"""Rows of pixels, whose bytes are red, green, blue and opacity."""

# PDFium silently drops the rest of a path whose edges cross about four million pixels. So a large
# picture is drawn in bands.
_BAND_PIXELS = 2_000_000

_MOST_PLAIN_COLOURS = 32
_THINNEST_ALIGNED = 2
"""In pixels. Rounding the width of a finer line would change its weight too much."""

_one_thread = threading.Lock()
"""PDFium is not thread-safe."""


class Stamp(NamedTuple):
    """A picture on a clear ground, and the place of its corner."""

    image: Image.Image
    left: int
    top: int
    is_colourful: bool
    """Whether it has more than letters in one colour, such as an emoji."""


def draw(pixels: Pixels, shapes: Iterable[Outline], cell: float, origin: Point) -> None:
    """Draw shapes in order, at `cell` pixels to their unit."""
    height, width = pixels.shape
    with _one_thread, closing(pypdfium2.PdfDocument.new()) as document:
        page = document.new_page(width, height)
        for shape in shapes:
            path = _path(_aligned(shape, cell, origin) if isinstance(shape, Lines) else shape, cell)
            pdfium.FPDFPageObj_Transform(path, cell, 0, 0, -cell, origin[0], height - origin[1])
            pdfium.FPDFPage_InsertObject(page, path)
        band = max(1, _BAND_PIXELS // width)
        for top in range(0, height, band):
            _render(page, pixels[top : top + band], 0, top, pdfium.FPDFBitmap_BGRx)


def stamps(pdf: bytes) -> list[Stamp]:
    """What is on each page of a PDF, at a pixel to the point."""
    with _one_thread, closing(pypdfium2.PdfDocument(pdf)) as document:
        return [_stamp(page) for page in document]


def _stamp(page: Any) -> Stamp:
    bounds = [each.get_bounds() for each in page.get_objects(max_depth=1)] or [(0, 0, 0, 0)]
    lefts, bottoms, rights, tops = zip(*bounds, strict=True)
    # A PDF is measured from the bottom, and smoothing spreads a glyph by a pixel.
    left, top = math.floor(min(lefts)) - 1, math.floor(page.get_height() - max(tops)) - 1
    right, bottom = math.ceil(max(rights)) + 1, math.ceil(page.get_height() - min(bottoms)) + 1
    pixels = np.zeros((bottom - top, right - left), np.uint32)
    _render(page, pixels, left, top, pdfium.FPDFBitmap_BGRA)
    image = Image.frombytes("RGBA", pixels.shape[::-1], pixels.tobytes())
    return Stamp(image, left, top, image.convert("RGB").getcolors(_MOST_PLAIN_COLOURS) is None)


def _render(page: Any, pixels: Pixels, left: int, top: int, format: int) -> None:
    """Draw the part of a page that `pixels` cover when their corner is at `left` and `top`."""
    height, width = pixels.shape
    bitmap = pdfium.FPDFBitmap_CreateEx(width, height, format, pixels.ctypes.data, 4 * width)
    size, flags = map(round, page.get_size()), pdfium.FPDF_REVERSE_BYTE_ORDER
    pdfium.FPDF_RenderPageBitmap(bitmap, page, -left, -top, *size, 0, flags)
    pdfium.FPDFBitmap_Destroy(bitmap)


def _aligned(lines: Lines, cell: float, origin: Point) -> Lines:
    """Lines that are all level or upright, moved onto whole pixels. Others are left as they are.

    PDFium adds up the smoothing of strokes that overlap, which would show as bumps on such edges.
    """
    segments = (pair for stroke in lines.strokes for pair in pairwise(stroke))
    is_slanted = (x != to_x and y != to_y for (x, y), (to_x, to_y) in segments)
    if lines.arcs or lines.width * cell < _THINNEST_ALIGNED or any(is_slanted):
        return lines
    width = round(lines.width * cell)
    left, top = (side - width / 2 for side in origin)
    strokes = [
        [
            ((round(left + x * cell) - left) / cell, (round(top + y * cell) - top) / cell)
            for x, y in stroke
        ]
        for stroke in lines.strokes
    ]
    return replace(lines, strokes=strokes, width=width / cell)


def _path(shape: Outline, cell: float) -> Any:
    path, colour = pdfium.FPDFPageObj_CreateNewPath(0, 0), bytes.fromhex(shape.colour[1:])
    match shape:
        case Lines(strokes, width, _, dash, arcs):
            _add_polylines(path, strokes)
            for arc in arcs:
                _add_curve(path, (arc.begin, arc.middle, arc.end), arc.radius, arc.is_clockwise)
            pdfium.FPDFPath_SetDrawMode(path, pdfium.FPDF_FILLMODE_NONE, True)
            pdfium.FPDFPageObj_SetStrokeWidth(path, width)
            pdfium.FPDFPageObj_SetLineCap(path, pdfium.FPDF_LINECAP_ROUND)
            pdfium.FPDFPageObj_SetLineJoin(path, pdfium.FPDF_LINEJOIN_ROUND)
            if dash:
                pdfium.FPDFPageObj_SetDashArray(path, (c_float * 2)(dash, dash), 2, 0)
            # PDFium widens a finer line to one pixel, so that is made fainter to match.
            pdfium.FPDFPageObj_SetStrokeColor(path, *colour, round(255 * min(1, width * cell)))
            return path
        case Polygons(outlines):
            _add_polylines(path, outlines)
        case Disc((x, y), radius):
            compass = [(x + radius, y), (x, y + radius), (x - radius, y), (x, y - radius)]
            _add_curve(path, [*compass, compass[0]], radius, is_clockwise=True)
    pdfium.FPDFPath_SetDrawMode(path, pdfium.FPDF_FILLMODE_WINDING, False)
    pdfium.FPDFPageObj_SetFillColor(path, *colour, 255)
    return path


def _add_polylines(path: Any, polylines: Iterable[Sequence[Point]]) -> None:
    for points in polylines:
        go_to = pdfium.FPDFPath_MoveTo
        for x, y in points:
            go_to(path, x, y)
            go_to = pdfium.FPDFPath_LineTo


def _add_curve(path: Any, points: Sequence[Point], radius: float, is_clockwise: bool) -> None:
    """Join points of a circle, at most a quarter turn apart, by cubic Bézier curves."""
    pdfium.FPDFPath_MoveTo(path, *points[0])
    for begin, end in pairwise(complex(*point) for point in points):
        if chord := abs(end - begin):
            half_angle = math.asin(min(1, chord / 2 / radius))
            handle = (end - begin) / chord * 4 / 3 * radius * math.tan(half_angle / 2)
            turn = cmath.rect(1, half_angle if is_clockwise else -half_angle)
            one, two = begin + handle / turn, end - handle * turn
            pdfium.FPDFPath_BezierTo(
                path, one.real, one.imag, two.real, two.imag, end.real, end.imag
            )
