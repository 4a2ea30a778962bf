"""A picture of one record."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, overload

from pydantic import Field

from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.language import ENGLISH, LanguageOption
from puzzlemill.core.params import Options
from puzzlemill.core.record import read_record
from puzzlemill.core.sources import Sources
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.render.svg import as_svg
from puzzlemill.render.text import as_text
from puzzlemill.render.typeset import Typesetter

FORMATS = ("text", "svg", "png")


class PictureOptions(Options):
    solution: bool = Field(False, description="Draw the solution too.")
    animate: bool = Field(False, description="For svg: play the solution.")
    lang: LanguageOption = ENGLISH
    font: str | None = Field(None, description="For png: a font file for other scripts.")

    def check_suits(self, format: str) -> None:
        if self.animate and format != "svg":
            raise InputError("Only the format svg can be animated.", "animate")


@overload
def draw(record: Mapping[str, Any], format: Literal["text", "svg"] = ..., **look: Any) -> str: ...
@overload
def draw(record: Mapping[str, Any], format: Literal["png"], **look: Any) -> bytes: ...
def draw(record: Mapping[str, Any], format: str = "svg", **look: Any) -> str | bytes:
    """What `show` prints. The keywords are its flags: solution, animate, lang and font."""
    if format not in FORMATS:
        raise unknown("picture format", format, FORMATS, "format")
    wanted, checked = PictureOptions.parse(look, Sources()), CheckedPuzzle(read_record(record))
    wanted.check_suits(format)
    language = wanted.lang
    scene = (
        checked.animation(language) if wanted.animate else checked.scene(wanted.solution, language)
    )
    if format == "png":
        return Typesetter(wanted.font, Sources(Path())).png(scene)
    return as_svg(scene) if format == "svg" else as_text(scene)
