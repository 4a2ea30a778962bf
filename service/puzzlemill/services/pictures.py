"""Drawing one record, as text, SVG or PNG."""

from functools import cache
from typing import Literal, TypeAlias

from pydantic import Field

from puzzlemill.core.errors import InputError, attributed_to
from puzzlemill.core.language import ENGLISH, LanguageOption
from puzzlemill.core.params import Options
from puzzlemill.core.record import Record
from puzzlemill.core.scene import Scene
from puzzlemill.core.sources import Sources
from puzzlemill.generation.checked import MAX_SHOWN_SIDE, CheckedPuzzle
from puzzlemill.render.painter import Painter
from puzzlemill.render.svg import as_svg, bare
from puzzlemill.render.text import as_text
from puzzlemill.render.typeset import Typesetter

PictureFormat: TypeAlias = Literal["text", "svg", "png"]

TOO_LARGE_TO_SHOW = (
    f"A picture of over {MAX_SHOWN_SIDE} cells a side would be too fine to make out."
)


class PictureOptions(Options):
    solution: bool = Field(False, description="Draw the solution too.")
    animate: bool = Field(False, description="For svg: play the solution.")
    bare: bool = Field(False, description="Leave out the caption and the lists.")
    lang: LanguageOption = ENGLISH
    font: str | None = Field(None, description="For png: a font file or family for other scripts.")

    def check_suits(self, format: str) -> None:
        if self.animate and format != "svg":
            raise InputError("Only the format svg can be animated.", "animate")


def draw(record: Record, format: PictureFormat, options: PictureOptions, sources: Sources) -> bytes:
    """A picture of any size. Text and SVG are in UTF-8."""
    scene = _scene(CheckedPuzzle(record), format, options)
    if format == "png":
        return Painter(Typesetter(options.font, sources)).png(scene)
    return (as_svg(scene) if format == "svg" else as_text(scene)).encode()


def draw_for_a_page(record: Record, format: PictureFormat, options: PictureOptions) -> bytes:
    """The same picture, for a server: it refuses a puzzle that is too large for a page."""
    checked = CheckedPuzzle(record)
    if not checked.is_showable:
        raise InputError(TOO_LARGE_TO_SHOW, "id")
    scene = _scene(checked, format, options)
    with attributed_to("format"):
        return _shared_painter().png(scene) if format == "png" else as_svg(scene).encode()


@cache
def _shared_painter() -> Painter:
    """Finding the installed fonts takes longer than drawing, so a server's process does it once."""
    return Painter(Typesetter())


def _scene(checked: CheckedPuzzle, format: PictureFormat, options: PictureOptions) -> Scene:
    options.check_suits(format)
    if options.animate:
        with attributed_to("animate"):
            scene = checked.animation(options.lang)
    else:
        scene = checked.scene(options.solution, options.lang)
    return bare(scene) if options.bare else scene
