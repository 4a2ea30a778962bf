"""PDF, by typst. Users' text reaches it only as data, so none is ever read as markup."""

import json
import os
import shutil
import tempfile
import unicodedata
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, cast

from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.messages import with_options
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import printable
from puzzlemill.render.marks import THINNEST_LINE, Anchor, Box, Drawing, Face, Mark, flattened
from puzzlemill.render.svg import SANS_FONTS
from puzzlemill.render.wrapping import pieces, wrapped

_SPECIMEN_TEMPLATE = b"#sys.inputs.text"

_FAMILIES_ONLY = Sources()
_EXPECTED_UNASKED = (" ", *map(str, range(200)))
"""Pieces that are measured with the first text of each face, since most documents need them."""
_ANCHOR_SHARES = {"start": 0, "middle": 0.5, "end": 1}

_Style: TypeAlias = tuple[float, Face, Anchor, str, bool]
"""All of a `Text` but its place and its words."""


class Document(NamedTuple):
    width: float
    height: float
    pages: Sequence[Sequence[Mark]]
    title: str | None = None
    author: str | None = None


class _Widths(dict[str, float]):
    """The width in ems of each piece of text in one face, which is measured when first needed."""

    def __init__(self, measure: Callable[[list[str]], list[float]]) -> None:
        self._measure = measure

    def learn(self, wanted: Iterable[str]) -> None:
        if new := {piece for piece in wanted if piece not in self}:
            batch = [*new, *(() if self else _EXPECTED_UNASKED)]
            self.update(zip(batch, self._measure(batch), strict=True))

    def __missing__(self, piece: str) -> float:
        self.learn([piece])
        return self[piece]


class Typesetter:
    def __init__(
        self, font: str | None = None, sources: Sources = _FAMILIES_ONLY, language: str = "en"
    ) -> None:
        """`font` is the name of an installed family, or a file among `sources`."""
        try:
            import typst
        except ImportError:
            raise InputError(
                "Pictures and PDFs need the extra puzzlemill[print]. Run: pip install typst"
            ) from None
        self._error = typst.TypstError
        self._families = [font] if font else []
        folders = []
        if font and (file := sources.path_of(font)) and os.path.isfile(file):  # noqa: PTH113
            # Typst loads fonts from folders, and lazily, so the copy must outlive this call.
            folders = [Path(tempfile.mkdtemp(prefix="puzzlemill-"))]
            weakref.finalize(self, shutil.rmtree, folders[0], ignore_errors=True)
            shutil.copy(file, folders[0])
            self._families = typst.Fonts(False, False, folders).families()
            if not self._families:
                raise InputError(f"{font} is not a font. Give a .ttf, .otf or .ttc file.", "font")
        fonts = typst.Fonts(font_paths=folders)
        if font and self._families[0].lower() not in map(str.lower, fonts.families()):
            raise unknown("font file or installed font", font, fonts.families(), "font")
        # The root is this package's folder, so a document cannot read the user's files.
        self._compiler = typst.Compiler(root=Path(__file__).parent, font_paths=fonts)
        self._query: Callable[..., str] = partial(
            typst.query, root=Path(__file__).parent, font_paths=fonts
        )
        self._printable = set(map(chr, range(128)))
        self._template = files(__package__).joinpath("pages.typ").read_bytes()
        self._language = language
        self._widths: dict[Face, _Widths] = {}

    def pdf(self, document: Document) -> bytes:
        inputs = self._inputs(document)
        return self._compile(self._template, format="pdf", sys_inputs=inputs, pdf_tags=False)

    def width(self, text: str, size: float, face: Face = "roman") -> float:
        widths = self._widths_of(face)
        widths.learn(pieces(text))
        return size * sum(widths[piece] for piece in pieces(text))

    def wrapped(self, text: str, room: float, size: float, face: Face = "roman") -> list[str]:
        widths = self._widths_of(face)
        widths.learn(pieces(text))
        return wrapped(text, room / size, widths.__getitem__)

    def expect(self, texts: Iterable[str]) -> None:
        """Measure these texts at once, which is much quicker than as each is set."""
        self._widths_of("roman").learn(piece for text in texts for piece in pieces(printable(text)))

    def require_glyphs(self, texts: Iterable[str]) -> None:
        """Raise an `InputError` if no font has one of the characters.

        Typst silently draws a missing glyph as a box, except in PDF/A, where it is an error. So
        each new character is set once in a PDF/A document.
        """
        for character in sorted(set().union(*texts) - self._printable):
            try:
                specimen = {"text": character}
                self._compile(
                    _SPECIMEN_TEMPLATE, pdf_standards="a-2b", timestamp=0, sys_inputs=specimen
                )
            except self._error as error:
                if "could not be displayed" in error.message:
                    raise InputError(_missing_glyph_message(character), "font") from None
            self._printable.add(character)

    def _widths_of(self, face: Face) -> _Widths:
        def measure(batch: list[str]) -> list[float]:
            inputs = self._as_inputs({"pieces": batch, "face": face})
            found = self._query(self._template, "<widths>", "value", one=True, sys_inputs=inputs)
            return cast(list[float], json.loads(found))

        if face not in self._widths:
            self._widths[face] = _Widths(measure)
        return self._widths[face]

    def _inputs(self, document: Document) -> dict[str, str]:
        data = document._asdict() | {"pages": list(map(self._page, document.pages))}
        return self._as_inputs(
            data | {"author": document.author or [], "line_width": THINNEST_LINE}
        )

    def _page(self, marks: Iterable[Mark]) -> dict[str, Any]:
        """Typst needs kilobytes for each thing that it places, so a grid's labels go by the row."""
        drawings, boxes = [], []
        lines: dict[_Style, list[tuple[float, float, object]]] = defaultdict(list)
        rows: dict[tuple[_Style, float], list[tuple[float, float, str]]] = defaultdict(list)
        for mark in flattened(marks):
            if isinstance(mark, Drawing):
                drawings.append(mark)
            elif isinstance(mark, Box):
                boxes.append(mark)
            elif mark.face == "sans" and mark.text.isascii() and mark.text.isalnum():
                width = mark.size * self._widths_of("sans")[mark.text]
                left = mark.x - _ANCHOR_SHARES[mark.anchor] * width
                style: _Style = (mark.size, mark.face, "start", mark.colour, False)
                rows[style, mark.y].append((left, left + width, mark.text))
            else:
                self.require_glyphs([mark.text])
                lines[mark[3:]].append(mark[:3])
        for (style, y), row in rows.items():
            row.sort()
            gaps = [0, *(round(after[0] - before[1], 3) for before, after in pairwise(row))]
            spaced = [(gap, text) for gap, (_, _, text) in zip(gaps, row, strict=True)]
            lines[style].append((round(row[0][0], 2), y, spaced))
        return {"drawings": drawings, "boxes": boxes, "texts": list(lines.items())}

    def _as_inputs(self, data: dict[str, Any]) -> dict[str, str]:
        fonts = {"fonts": self._families, "sans": [*SANS_FONTS, *self._families]}
        return {"data": json.dumps(data | fonts | {"lang": self._language}, ensure_ascii=False)}

    def _compile(self, source: bytes, **options: Any) -> bytes:
        made = self._compiler.compile(source, **options)
        return made[0] if isinstance(made, list) else cast(bytes, made)


def _missing_glyph_message(character: str) -> str:
    name = unicodedata.name(character, "unnamed")
    package = "fonts-noto-core"
    if unicodedata.category(character) == "So" and ord(character) >= 0x2600:
        package = "fonts-noto-color-emoji"
    elif unicodedata.east_asian_width(character) in "WF":
        package = "fonts-wqy-microhei or fonts-noto-cjk"
    return (
        f"No font here has {character} (U+{ord(character):04X}, {name}). Install one that does, "
        f"such as Debian's {package}, " + with_options("or export with {font} and a font file.")
    )
