"""Mixing scripts that run from left to right with those that run from right to left."""

import regex

LEFT_TO_RIGHT_ISOLATE, RIGHT_TO_LEFT_ISOLATE, END_OF_ISOLATE = "\u2066", "\u2067", "\u2069"
LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_STARTS_RIGHT_TO_LEFT = regex.compile(r"\P{Bidi_Class=L}*?" + _RIGHT_TO_LEFT.pattern)
_MARKS = regex.compile("[\u200f\u2066-\u2069]")


def is_right_to_left(text: str) -> bool:
    """Whether the text's first letter is, which is how Unicode finds a paragraph's direction."""
    return bool(_STARTS_RIGHT_TO_LEFT.match(text))


def isolated(text: str, among_right_to_left: bool) -> str:
    """The text, marked so that it keeps its own direction and does not reorder its neighbours."""
    if not text or not (among_right_to_left or _RIGHT_TO_LEFT.search(text)):
        return text
    # A Hebrew clue to a Hebrew word is Hebrew, even if it opens with a Latin abbreviation.
    is_reversed = _RIGHT_TO_LEFT.search(text) if among_right_to_left else is_right_to_left(text)
    return (RIGHT_TO_LEFT_ISOLATE if is_reversed else LEFT_TO_RIGHT_ISOLATE) + text + END_OF_ISOLATE


def without_marks(text: str) -> str:
    return _MARKS.sub("", text)
