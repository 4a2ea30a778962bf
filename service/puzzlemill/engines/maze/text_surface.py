"""Finding a text maze's surface in the words around its grid."""

import re
import unicodedata
from itertools import product

from puzzlemill.core.language import Language
from puzzlemill.core.messages import with_options
from puzzlemill.core.surface import MIN_GLUED_SIDE, SURFACES, TITLES, Surface, SurfaceName
from puzzlemill.core.warnings import warn
from puzzlemill.engines.maze.drawing import caption

_SURFACES_BY_TITLE = {title: name for name, title in TITLES.items()}
_TITLE = f"({'|'.join(_SURFACES_BY_TITLE)})"
_STATED = re.compile(rf"\b[Oo]n (?:a|the|this) {_TITLE}\b")
_MENTIONED = re.compile(rf" {_TITLE}\b")
# X and O are symbols of grids.
_PROSE = re.compile(r"[^\W\d_XxOo]{4}")


def noted_surface(text: str) -> SurfaceName:
    """The surface that a note or a caption states, or else that a title mentions, or the plane."""
    if stated := _STATED.findall(text):
        return _SURFACES_BY_TITLE[stated[-1]]  # A note stands below the grid, and a title above.
    if _PROSE.search(text) and (captioned := _captioned_surface(text)):
        return captioned
    mentioned = _MENTIONED.search(text)
    name = _SURFACES_BY_TITLE[mentioned[1]] if mentioned else "plane"
    if name != "plane":
        advice = with_options("If it is flat, use {surface}.", surface="plane")
        warn(f"The maze is read as lying on a {TITLES[name]}, which its text mentions. " + advice)
    return name


def _captioned_surface(text: str) -> SurfaceName | None:
    """The glued surface whose caption is there, as it is printed in any language, solved or not."""
    for name, language, moves in product(SURFACES, Language, ("", "RR")):
        surface = Surface(name, MIN_GLUED_SIDE, MIN_GLUED_SIDE)
        printed = unicodedata.normalize("NFKC", caption(surface, moves, len(moves), language))
        before_the_count = re.split(r"\d", printed)[0]
        if surface.wraps_across and before_the_count in text:
            return name
    return None
