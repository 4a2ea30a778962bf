"""A scene as SVG: the picture, with its caption and listings set underneath."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from puzzlemill.core.scene import (
    INK,
    MUTED,
    PAPER,
    Arc,
    Disc,
    During,
    Label,
    Lines,
    Point,
    Polygons,
    Scene,
    Shape,
)
from puzzlemill.core.text import escaped, printable
from puzzlemill.render.marks import Text
from puzzlemill.render.wrapping import wrapped

# DejaVu Sans Mono comes with typst, so a PNG has its letters even on a machine with no fonts.
SANS_FONTS = ("Helvetica", "Arial", "Liberation Sans", "DejaVu Sans", "DejaVu Sans Mono")
_FONTS = ", ".join(f"'{name}'" if " " in name else name for name in (*SANS_FONTS, "sans-serif"))
_FRAMES_PER_SECOND = 8

# Lengths in pixels.
_PICTURE_SIDE = 720
_SMALLEST_CELL, _LARGEST_CELL = 4, 48
_NARROWEST_PAGE = 480
_PADDING = 16
_FONT_SIZE, _LINE_HEIGHT = 14, 20
_ITEM_INDENT = 30


def bare(scene: Scene) -> Scene:
    """The scene without its caption and listings, for a page that lays out that text itself."""
    return replace(scene, caption="", listings=())


class Sheet(NamedTuple):
    """Where a scene's parts go, in pixels."""

    width: int
    height: int
    cell: float
    left: float
    top: float
    lines: list[Text]
    """The caption and the listings."""


def as_svg(scene: Scene, padding: int = _PADDING) -> str:
    sheet = sheet_for(scene, padding)
    width, height = sheet.width, sheet.height
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{_FONTS}" role="img">',
            f"<title>{escaped(scene.alt)}</title>",
            f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
            drawn(scene.shapes, sheet.cell, sheet.left, sheet.top, scene.frames),
            *map(_text, sheet.lines),
            "</svg>\n",
        ]
    )


def sheet_for(scene: Scene, padding: int = _PADDING) -> Sheet:
    across, down = scene.cols + 2 * scene.margin, scene.rows + 2 * scene.margin
    cell = max(_SMALLEST_CELL, min(_LARGEST_CELL, _PICTURE_SIDE // max(across, down)))
    has_text = scene.caption or scene.listings
    width = round(max(across * cell, _NARROWEST_PAGE if has_text else 0)) + 2 * padding
    left, top = (width - scene.cols * cell) / 2, padding + scene.margin * cell
    lines, bottom = _text_below(scene, width, padding + down * cell)
    return Sheet(width, round(bottom) + padding, cell, left, top, lines)


def drawn(shapes: Iterable[Shape], cell: float, left: float, top: float, frames: int = 0) -> str:
    """The shapes as one element."""
    return "\n".join(
        [
            f'<g transform="translate({left:g} {top:g})" stroke-linecap="round" '
            'stroke-linejoin="round">',
            *(_shape(shape, cell, frames) for shape in shapes),
            "</g>",
        ]
    )


def as_line(label: Label, cell: float, left: float = 0, top: float = 0) -> Text:
    x, y = left + label.at[0] * cell, top + (label.at[1] + 0.36 * label.size) * cell
    text, size = printable(label.text), round(label.size * cell, 2)
    return Text(x, y, text, size, "sans-bold" if label.bold else "sans", label.anchor, label.colour)


def _shape(shape: Shape, cell: float, frames: int) -> str:
    """Shapes are scaled here, not by a transform, since some viewers distort very small text."""

    def px(length: float) -> str:
        return f"{round(length * cell, 2):g}"

    def path(lines: Sequence[Sequence[Point]], end: str = "") -> str:
        return "".join("M" + " ".join(f"{px(x)} {px(y)}" for x, y in line) + end for line in lines)

    def curve(arc: Arc) -> str:
        radius, (x, y) = px(arc.radius), arc.end
        return f"{path([[arc.begin]])}A{radius} {radius} 0 0 {arc.is_clockwise:d} {px(x)} {px(y)}"

    match shape:
        case Lines(strokes, width, colour, dash, arcs):
            curves = "".join(map(curve, arcs))
            dashes = f' stroke-dasharray="{px(dash)}"' if dash else ""
            return (
                f'<path d="{path(strokes)}{curves}" fill="none" stroke="{colour}" '
                f'stroke-width="{px(width)}"{dashes}/>'
            )
        case Polygons(outlines, colour):
            return f'<path d="{path(outlines, "Z")}" fill="{colour}"/>'
        case Disc((x, y), radius, colour):
            return f'<circle cx="{px(x)}" cy="{px(y)}" r="{px(radius)}" fill="{colour}"/>'
        case Label():
            return _text(as_line(shape, cell))
        case During(first, stop, shapes):
            return (
                f'<g visibility="{"hidden" if first else "visible"}">'
                '<animate attributeName="visibility" values="hidden;visible;hidden" '
                f'keyTimes="0;{first / frames:.7f};{min(stop / frames, 1):.7f}" '
                f'calcMode="discrete" dur="{frames / _FRAMES_PER_SECOND:g}s" '
                'repeatCount="indefinite"/>'
                f"{''.join(_shape(part, cell, frames) for part in shapes)}</g>"
            )


def _text_below(scene: Scene, width: float, top: float) -> tuple[list[Text], float]:
    """The lines of the caption and of the listings, in two columns, and their bottom edge."""
    room = width - 2 * _PADDING
    lines = []
    for line in wrapped(printable(scene.caption), room, _width):
        top += _LINE_HEIGHT
        lines.append(Text(width / 2, top, line, _FONT_SIZE, "sans", "middle", MUTED))
    column = (room + _PADDING) / min(2, len(scene.listings) or 1)
    rtl = scene.writing == "rtl"

    def write(x: float, y: float, text: str, bold: bool = False) -> None:
        line = Text(x, y, printable(text), _FONT_SIZE, "sans-bold" if bold else "sans", colour=INK)
        lines.append(
            line._replace(x=width - x, anchor="end", is_right_to_left=True) if rtl else line
        )

    bottom = top
    for number, listing in enumerate(scene.listings):
        if number % 2 == 0:
            top = bottom
        x, y = _PADDING + number % 2 * column, top + 1.6 * _LINE_HEIGHT
        write(x, y, listing.title, bold=True)
        for label, text in listing.items:
            write(x, y + _LINE_HEIGHT, label, bold=True)
            for line in wrapped(printable(text), column - _PADDING - _ITEM_INDENT, _width) or [""]:
                y += _LINE_HEIGHT
                write(x + _ITEM_INDENT, y, line)
        bottom = max(bottom, y)
    return lines, bottom


def _text(line: Text) -> str:
    weight = ' font-weight="bold"' if line.face == "sans-bold" else ""
    # With Unicode's right-to-left embedding marks, all viewers agree on what the anchor means.
    text = f"\u202b{line.text}\u202c" if line.is_right_to_left else line.text
    return (
        f'<text x="{line.x:.1f}" y="{line.y:.1f}" font-size="{line.size:.1f}" '
        f'fill="{line.colour}" text-anchor="{line.anchor}"{weight}>{escaped(text)}</text>'
    )


def _width(text: str) -> float:
    """An overestimate of the text's width in pixels, since the viewer chooses the font."""
    return _FONT_SIZE * sum(map(_ems, text))


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@":
        return 1
    if character in " iljtfr.,:;'()!":
        return 0.36
    return 0.75 if character.isupper() else 0.62
