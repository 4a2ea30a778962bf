"""PNG and PDF, by typst. Users' text reaches it only as data, so none is ever read as markup."""

import io
import json
import os
import re
import shutil
import tempfile
import unicodedata
import weakref
from collections.abc import Iterable
from html import unescape
from importlib.resources import files
from pathlib import Path
from typing import Any, cast

from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.messages import with_options
from puzzlemill.core.scene import Scene
from puzzlemill.core.sources import Sources
from puzzlemill.render.svg import as_svg

_PICTURE_TEMPLATE = b"""
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.picture), format: "svg")
"""
_SPECIMEN_TEMPLATE = b"#sys.inputs.text"

_SVG_PIXELS_PER_INCH = 96
_SHARPNESS = 1.5
_LONGEST_SIDE = 6000
_COLOURS = 64
_FAMILIES_ONLY = Sources()


class Typesetter:
    def __init__(self, font: str | None = None, sources: Sources = _FAMILIES_ONLY) -> None:
        """`font` is the name of an installed family, or a file among `sources`."""
        try:
            import typst
        except ImportError:
            raise InputError(
                "Pictures and booklets need the extra puzzlemill[print]. Run: pip install typst"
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
        self._printable = set(map(chr, range(128)))

    def png(self, scene: Scene) -> bytes:
        from PIL import Image

        svg = as_svg(scene)
        self.require_glyphs(map(unescape, re.findall(r">([^<]*)</text>", svg)))
        sides = cast(re.Match[str], re.search(r'width="(\d+)" height="(\d+)"', svg)).groups()
        ppi = _SVG_PIXELS_PER_INCH * min(_SHARPNESS, _LONGEST_SIDE / max(map(int, sides)))
        drawn = self._compile(_PICTURE_TEMPLATE, format="png", ppi=ppi, sys_inputs={"picture": svg})
        # A palette makes the file a fifth of the size, which matters inside a quiz.
        with Image.open(io.BytesIO(drawn)) as image:
            indexed = image.convert("RGB").quantize(_COLOURS, Image.Quantize.FASTOCTREE)
        # Quantizing leaves the background slightly off white, which would show on a page.
        indexed.putpalette([255 if level > 250 else level for level in indexed.getpalette() or ()])
        indexed.save(small := io.BytesIO(), "PNG")
        return small.getvalue()

    def booklet(self, content: dict[str, Any]) -> bytes:
        """A PDF of the data that `booklet.typ` describes. Check its text by `require_glyphs`."""
        template = files(__package__).joinpath("booklet.typ").read_bytes()
        data = json.dumps(content | {"fonts": self._families}, ensure_ascii=False)
        return self._compile(template, format="pdf", sys_inputs={"booklet": data}, pdf_tags=False)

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
