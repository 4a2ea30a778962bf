"""A question as XHTML, which each quiz format embeds in its own XML."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from puzzlemill.core.question import Gap, Gaps
from puzzlemill.core.scene import Scene
from puzzlemill.core.text import escaped
from puzzlemill.export.context import Item, Picture

# Moodle marks gaps with { or five underscores and files with @, and Canvas marks them with [ and $.
# Moodle loads MathJax where it sees \ or $. Written as character references, these look the same
# but trigger none of that.
_RESERVED = re.compile(r"[{}\[\]@$\\]|_(?=____)")
# MathJax reads the finished page, where it finds $$, \( and \[ unless they span two elements.
_WITHIN_MATH_DELIMITER = re.compile(r"(?<=\$)(?=\$)|(?<=\\)(?=[()\[\]]|begin)")

_WIDEST = 640


@dataclass(frozen=True, kw_only=True)
class Markup:
    """One format's way to write a question."""

    image_attributes: str = ""
    """What makes a picture shrink to fit a phone."""
    unfiltered_class: str | None = None
    """The class of a span that the system's text filters leave alone, if it has such filters."""

    def question(self, item: Item, address: str, gap: Callable[[int, Gap], str]) -> str:
        """The rules, the picture and the question.

        `address` is the picture's URL. `gap` gives the format's markup for an input box, from a
        gap's number (counted from 1) and the gap.
        """
        question = item.question
        parts = [*map(self._paragraph, question.rules), self._image(item.picture, address)]
        parts += self._listings(question.picture)
        parts.append(f"<p><strong>{self._text(question.ask)}</strong></p>")
        if isinstance(question.key, Gaps):
            numbered = enumerate(question.key.gaps, 1)
            for title, group in groupby(numbered, lambda pair: pair[1].group):
                lines = (
                    f"{self._item(each.label, each.clue, question.picture)} {gap(number, each)}"
                    for number, each in group
                )
                parts.append(self._list(title, lines))
        return "".join(parts)

    def feedback(self, item: Item, address: str) -> str:
        """The worked solution, whose picture is at `address`."""
        question = item.question
        worked = self._image(item.worked, address), *self._listings(question.worked)
        return "".join([self._paragraph(question.feedback), *worked])

    def option(self, option: str) -> str:
        return f"<code>{self._text(option)}</code>"

    def _listings(self, scene: Scene) -> Iterator[str]:
        for listing in scene.listings:
            lines = (self._item(label, text, scene) for label, text in listing.items)
            yield self._list(listing.title, lines)

    def _list(self, title: str, lines: Iterable[str]) -> str:
        return f"<h4>{self._text(title)}</h4>" + "".join(f"<p>{line}</p>" for line in lines)

    def _item(self, label: str, text: str, scene: Scene) -> str:
        # QTI has no `dir`, so right-to-left text is wrapped in Unicode's directional isolates.
        body = self._text(f"\u2067{text}\u2069" if scene.writing == "rtl" else text)
        return f"<strong>{self._text(label)}</strong> {body}" if label else body

    def _paragraph(self, text: str) -> str:
        return f"<p>{self._text(text)}</p>"

    def _image(self, picture: Picture, address: str) -> str:
        pixels = int.from_bytes(picture.png[16:20])  # The width, in the PNG's header.
        width = max(min(pixels // 2, _WIDEST), pixels // 3)
        attributes = f'alt="{_inert(picture.alt)}" width="{width}" {self.image_attributes}'
        image = f'<img src="{address}" {attributes.rstrip()}/>'
        return f"<p>{self._span(image) if self.unfiltered_class else image}</p>"

    def _text(self, text: str) -> str:
        """Text that is shown as it stands."""
        parts = [_inert(part) for part in _WITHIN_MATH_DELIMITER.split(text)]
        is_bare = len(parts) == 1 and not self.unfiltered_class
        return parts[0] if is_bare else "".join(map(self._span, parts))

    def _span(self, markup: str) -> str:
        opening = f'<span class="{self.unfiltered_class}">' if self.unfiltered_class else "<span>"
        return f"{opening}{markup}</span>"


def _inert(text: str) -> str:
    return _RESERVED.sub(lambda sign: f"&#{ord(sign[0])};", escaped(text))
