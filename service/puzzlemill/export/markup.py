"""A question as XHTML, which each quiz format embeds in its own XML."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from puzzlemill.core.question import Gap, Gaps
from puzzlemill.core.scene import Scene
from puzzlemill.core.text import escaped
from puzzlemill.export.context import Item, Picture

# Moodle marks gaps with { and files with @, Canvas marks them with [ and $, and MathJax looks for
# \ and $. Written as character references, these look the same but trigger none of that.
_RESERVED = re.compile(r"[{}\[\]@$\\]")

_WIDEST = 640


def question_markup(item: Item, folder: str, gap: Callable[[int, Gap], str]) -> str:
    """The rules, the picture and the question.

    `folder` is the prefix of a picture's URL. `gap` gives the format's markup for an input box,
    from a gap's number (counted from 1) and the gap.
    """
    question = item.question
    parts = [*map(_paragraph, question.rules), _image(item.picture, folder)]
    parts += [*_listings(question.picture), f"<p><strong>{_text(question.ask)}</strong></p>"]
    if isinstance(question.key, Gaps):
        numbered = enumerate(question.key.gaps, 1)
        for title, group in groupby(numbered, lambda pair: pair[1].group):
            lines = (
                f"{_item(each.label, each.clue, question.picture)} {gap(number, each)}"
                for number, each in group
            )
            parts.append(_list(title, lines))
    return "".join(parts)


def feedback_markup(item: Item, folder: str) -> str:
    question = item.question
    worked = _image(item.worked, folder), *_listings(question.worked)
    return "".join([_paragraph(question.feedback), *worked])


def option_markup(option: str) -> str:
    return f"<code>{_text(option)}</code>"


def _listings(scene: Scene) -> Iterator[str]:
    for listing in scene.listings:
        yield _list(listing.title, (_item(label, text, scene) for label, text in listing.items))


def _list(title: str, lines: Iterable[str]) -> str:
    return f"<h4>{_text(title)}</h4>" + "".join(f"<p>{line}</p>" for line in lines)


def _item(label: str, text: str, scene: Scene) -> str:
    # QTI has no `dir`, so right-to-left text is wrapped in Unicode's directional isolates.
    body = f"\u2067{_text(text)}\u2069" if scene.writing == "rtl" else _text(text)
    return f"<strong>{_text(label)}</strong> {body}" if label else body


def _paragraph(text: str) -> str:
    return f"<p>{_text(text)}</p>"


def _image(picture: Picture, folder: str) -> str:
    pixels = int.from_bytes(picture.png[16:20])  # The width, in the PNG's header.
    width = max(min(pixels // 2, _WIDEST), pixels // 3)
    return f'<p><img src="{folder}{picture.name}" alt="{_text(picture.alt)}" width="{width}"/></p>'


def _text(text: str) -> str:
    return _RESERVED.sub(lambda sign: f"&#{ord(sign[0])};", escaped(text))
