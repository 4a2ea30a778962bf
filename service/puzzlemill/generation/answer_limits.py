"""Limits on a player's answer, which keep the cost of marking in step with the puzzle's size.

They are worked out from the record alone, so they hold for every kind and cost no engine's time.
"""

import json
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress

import msgspec
import regex

from puzzlemill.core.errors import InputError
from puzzlemill.core.record import Record

_LEAST_ALLOWANCE = 10_000
# Room for a route that wanders over the whole grid many times, with separators between its moves.
_CHARACTERS_A_CELL = 32

# Normalising a run of combining marks takes quadratic time. This is the longest run that Unicode's
# Stream-Safe Text Format allows, and far more than any language needs.
_MOST_MARKS = 30
_MARK = r"\p{M}\p{Grapheme_Extend}"
# Spelling drops punctuation and invisible characters, which would join the runs on either side.
_DROPPED = regex.compile(
    rf"(?:[^{_MARK}\p{{Lu}}\p{{Ll}}\p{{Lt}}\p{{Lo}}\p{{N}}]|\p{{Default_Ignorable_Code_Point}})+"
)
_TOO_MANY_MARKS = regex.compile(rf"(?<![{_MARK}])[{_MARK}]{{{_MOST_MARKS + 1}}}")


def longest_answer(record: Record) -> int:
    """In characters. An answer key is made of the puzzle and the solution, so it is far shorter."""
    puzzle = record["puzzle"]
    rows, cols = puzzle.get("rows"), puzzle.get("cols")
    cells = rows * cols if isinstance(rows, int) and isinstance(cols, int) else 0
    stated, solved = (len(msgspec.json.encode(part)) for part in (puzzle, record["solution"]))
    return _LEAST_ALLOWANCE + stated + _CHARACTERS_A_CELL * max(cells, solved)


def too_long(limit: int) -> InputError:
    return InputError(
        f"The answer is too long. One to this puzzle has at most {limit:,} characters.", "answer"
    )


def require_markable(answer: object, limit: int) -> None:
    """Refuse an answer of over `limit` characters, or with a heap of accents on one letter."""
    texts = _texts_within(answer, limit)
    if isinstance(answer, str) and "\\u" in answer:
        # An engine may read the text as JSON, whose escapes would hide the marks.
        with suppress(json.JSONDecodeError, RecursionError):
            texts = _texts_within(json.loads(answer, parse_int=str), limit)
    for text in texts:
        if not text.isascii() and _TOO_MANY_MARKS.search(_DROPPED.sub("", text)):
            raise InputError(
                f"The answer is too long: it has over {_MOST_MARKS} accents on one letter.",
                "answer",
            )
    # One ligature can stand for 18 letters.
    _texts_within(
        [unicodedata.normalize("NFKC", text) for text in texts if not text.isascii()], limit
    )


def _texts_within(answer: object, limit: int) -> list[str]:
    texts, length = [], 0
    for part in _parts_of(answer):
        length += max(1, len(part)) if isinstance(part, str) else 1
        if length > limit:
            raise too_long(limit)
        if isinstance(part, str):
            texts.append(part)
    return texts


def _parts_of(answer: object) -> Iterator[object]:
    """The answer and all that is nested in it. It is lazy, so a vast answer is never walked."""
    levels: list[Iterator[object]] = [iter([answer])]
    while levels:
        for part in levels.pop():
            yield part
            if isinstance(part, Mapping):
                levels += [iter(part), iter(part.values())]
            elif isinstance(part, list | tuple):
                levels.append(iter(part))
