"""Breaking a paragraph into lines."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import regex

from puzzlemill.core.direction import END_OF_ISOLATE, LEFT_TO_RIGHT_ISOLATE, RIGHT_TO_LEFT_ISOLATE

_IDEOGRAPH = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_OPENING, _CLOSING = r"[\p{Ps}\p{Pi}\u2066\u2067]", r"(?![\p{Ps}\p{Pi}])[\p{P}ー\u2069]"
# Chinese and Japanese may break between any two characters, but not away from their punctuation.
_PIECE = regex.compile(
    rf"{_OPENING}*{_IDEOGRAPH}\p{{M}}*(?:{_CLOSING})*|(?:(?!{_OPENING}*{_IDEOGRAPH})[^ ])+| "
)
_LENGTH = regex.compile(r" \(\d\S*\)")
"""It ends a clue, and is never left alone on a line."""
_CHARACTER = regex.compile(r"\X")
_ISOLATES = regex.compile(f"[{LEFT_TO_RIGHT_ISOLATE}{RIGHT_TO_LEFT_ISOLATE}{END_OF_ISOLATE}]")


@lru_cache(maxsize=4096)
def pieces(text: str) -> tuple[str, ...]:
    """The spaces of a text, and the runs between the places where a line may end."""
    found = _PIECE.findall(text)
    if len(found) > 2 and _LENGTH.fullmatch("".join(found[-2:])):
        found[-3:] = ["".join(found[-3:])]
    return tuple(found)


def wrapped(text: str, room: float, width_of: Callable[[str], float]) -> list[str]:
    """Lines that fit. A word that is too long for any line is broken between characters."""
    lines, line, used = [], "", 0.0
    for piece in pieces(text):
        is_too_long = (width := width_of(piece)) > room
        for part in _CHARACTER.findall(piece) if is_too_long else (piece,):
            width = width_of(part) if is_too_long else width
            if line and used + width > room:
                lines.append(line.rstrip(" "))
                line, used = "", 0.0
            if line or part != " ":
                line, used = line + part, used + width
    lines += [line.rstrip(" ")] if line else []
    return list(_with_isolates_carried_over(lines)) if END_OF_ISOLATE in text else lines


def _with_isolates_carried_over(lines: list[str]) -> Iterator[str]:
    """Each line is set alone, so one that starts inside an isolate has to open it again."""
    still_open = ""
    for line in lines:
        yield still_open + line
        for mark in _ISOLATES.findall(line):
            still_open = still_open[:-1] if mark == END_OF_ISOLATE else still_open + mark
