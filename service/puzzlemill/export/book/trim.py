"""A book's page size and margins, by the figures of Amazon KDP. Lengths are in points."""

import re
from dataclasses import dataclass
from typing import Self

from puzzlemill.core.errors import InputError
from puzzlemill.export.printing import MILLIMETRE, PAPERS
from puzzlemill.render.marks import INCH
from puzzlemill.render.pagination import Area

FEWEST_PAGES, MOST_PAGES = 24, 828

_NAMED = PAPERS | {"a5": (148 * MILLIMETRE, 210 * MILLIMETRE)}
_SIZE = re.compile(r"(\d{1,3}(?:\.\d{1,3})?)[x×](\d{1,3}(?:\.\d{1,3})?)(in|mm)?")
_LEAST_WIDTH, _LEAST_HEIGHT, _LONGEST_SIDE = 4, 6, 17

# In inches. The side margins always have the same sum, so a thicker book only moves its text
# outward, and no page has to be laid out again once the pages have been counted.
_SIDE_MARGINS, _TOP, _BOTTOM = 1.25, 0.6, 0.7
_GUTTERS = {150: 0.65, 300: 0.7, 500: 0.75, 700: 0.825, MOST_PAGES: 0.9}
"""By the most pages that each suits. KDP asks for 0.375, 0.5, 0.625, 0.75 and 0.875."""


@dataclass(frozen=True)
class Trim:
    name: str
    width: float
    height: float

    @classmethod
    def parse(cls, name: str) -> Self:
        plain = "".join(name.lower().split())
        if plain in _NAMED:
            return cls(plain, *_NAMED[plain])
        if not (size := _SIZE.fullmatch(plain)):
            raise InputError(
                f"trim cannot be {name!r:.40}. Give inches, such as 6x9 or 8.5x11, millimetres, "
                f"such as 170x240mm, or one of: {', '.join(_NAMED)}.",
                "trim",
            )
        unit = MILLIMETRE if size[3] == "mm" else INCH
        width, height = float(size[1]) * unit, float(size[2]) * unit
        is_too_small = width < _LEAST_WIDTH * INCH or height < _LEAST_HEIGHT * INCH
        if is_too_small or max(width, height) > _LONGEST_SIDE * INCH:
            raise InputError(
                f"trim must be from {_LEAST_WIDTH}x{_LEAST_HEIGHT} to {_LONGEST_SIDE}x"
                f"{_LONGEST_SIDE} inches, not {name}.",
                "trim",
            )
        return cls(plain, width, height)

    @property
    def area(self) -> Area:
        return Area(self.width - _SIDE_MARGINS * INCH, self.height - (_TOP + _BOTTOM) * INCH)

    def corner(self, page: int, pages: int) -> tuple[float, float]:
        """Where a page's area starts. An odd page is on the right, with its gutter at the left."""
        gutter = next(each for most, each in _GUTTERS.items() if min(pages, MOST_PAGES) <= most)
        return (gutter if page % 2 else _SIDE_MARGINS - gutter) * INCH, _TOP * INCH
