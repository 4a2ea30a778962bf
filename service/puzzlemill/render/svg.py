"""A scene as SVG: the picture, with its caption and listings set underneath."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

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
from puzzlemill.core.text import escaped

# DejaVu Sans Mono comes with typst, so a PNG has its letters even on a machine with no fonts.
_FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', 'DejaVu Sans Mono', sans-serif"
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


def as_svg(scene: Scene, padding: int = _PADDING) -> str:
    across, down = scene.cols + 2 * scene.margin, scene.rows + 2 * scene.margin
    cell = max(_SMALLEST_CELL, min(_LARGEST_CELL, _PICTURE_SIDE // max(across, down)))
    has_text = scene.caption or scene.listings
    width = round(max(across * cell, _NARROWEST_PAGE if has_text else 0)) + 2 * padding
    left, top = (width - scene.cols * cell) / 2, padding + scene.margin * cell
    text, bottom = _text_below(scene, width, padding + down * cell)
    height = round(bottom) + padding
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{_FONTS}" role="img">',
            f"<title>{escaped(scene.alt)}</title>",
            f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
            f'<g transform="translate({left:g} {top:g})" stroke-linecap="round" '
            'stroke-linejoin="round">',
            *(_shape(shape, cell, scene.frames) for shape in scene.shapes),
            "</g>",
            *text,
            "</svg>\n",
        ]
    )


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
        case Label((x, y), text, size, colour, anchor, bold):
            return _text(
                x * cell, (y + 0.36 * size) * cell, text, size * cell, colour, anchor, bold
            )
        case During(first, stop, shapes):
            return (
                f'<g visibility="{"hidden" if first else "visible"}">'
                '<animate attributeName="visibility" values="hidden;visible;hidden" '
                f'keyTimes="0;{first / frames:.7f};{min(stop / frames, 1):.7f}" '
                f'calcMode="discrete" dur="{frames / _FRAMES_PER_SECOND:g}s" '
                'repeatCount="indefinite"/>'
                f"{''.join(_shape(part, cell, frames) for part in shapes)}</g>"
            )


def _text_below(scene: Scene, width: float, top: float) -> tuple[list[str], float]:
    """The elements for the caption and for the listings, in two columns, and their bottom edge."""
    room = width - 2 * _PADDING
    elements = []
    for line in _wrapped(scene.caption, room):
        top += _LINE_HEIGHT
        elements.append(_text(width / 2, top, line, _FONT_SIZE, MUTED, "middle"))
    column = (room + _PADDING) / min(2, len(scene.listings) or 1)
    rtl = scene.writing == "rtl"

    def write(x: float, y: float, line: str, bold: bool = False) -> None:
        # With Unicode's right-to-left embedding marks, all viewers agree on what the anchor means.
        x, line, anchor = (width - x, f"\u202b{line}\u202c", "end") if rtl else (x, line, "start")
        elements.append(_text(x, y, line, _FONT_SIZE, INK, anchor, bold))

    bottom = top
    for number, listing in enumerate(scene.listings):
        if number % 2 == 0:
            top = bottom
        x, y = _PADDING + number % 2 * column, top + 1.6 * _LINE_HEIGHT
        write(x, y, listing.title, bold=True)
        for label, text in listing.items:
            write(x, y + _LINE_HEIGHT, label, bold=True)
            for line in list(_wrapped(text, column - _PADDING - _ITEM_INDENT)) or [""]:
                y += _LINE_HEIGHT
                write(x + _ITEM_INDENT, y, line)
        bottom = max(bottom, y)
    return elements, bottom


def _text(
    x: float, y: float, text: str, size: float, colour: str, anchor: str, bold: bool = False
) -> str:
    weight = ' font-weight="bold"' if bold else ""
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}" fill="{colour}" '
        f'text-anchor="{anchor}"{weight}>{escaped(text)}</text>'
    )


def _wrapped(text: str, room: float) -> Iterator[str]:
    """Lines that fit, broken at spaces or, in a word too long for a line, between characters."""
    line = ""
    for word in text.split():
        pieces = [word] if _width(word) <= room else regex.findall(r"\X\p{P}?", word)
        for number, piece in enumerate(pieces):
            longer = f"{line} {piece}" if line and number == 0 else line + piece
            if line and _width(longer) > room:
                yield line
                longer = piece
            line = longer
    if line:
        yield line


def _width(text: str) -> float:
    """An overestimate of the text's width in pixels, since the viewer chooses the font."""
    return _FONT_SIZE * sum(map(_ems, text))


def _ems(character: str) -> float:
    if unicodedata.category(character) == "Mn":
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@":
        return 1
    if character in " iljtfr.,:;'()!":
        return 0.36
    return 0.75 if character.isupper() else 0.62
