"""How a QTI 2.1 item marks what a pupil types.

Each box is marked twice over. A mapping lists the right spellings, and is all that many importers
read. A pattern lets a player that runs the item's rules also ignore stray spaces and punctuation.

A number is marked as text too: players read 14.5 as the integer 14, and 14,5 as the float 14.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from puzzlemill.core.question import Gap
from puzzlemill.core.text import escaped

# The standard's patterns are XML Schema's, but players in browsers run them as JavaScript's. These
# classes mean the same in both, which \p{P} and \W do not.
_SPACES = "\\s\u00a0\u202f\u3000"
_SPACES_AND_SIGNS = _SPACES + r"!-/:-@\[\\\]\^_`{-~¡¿«»·‐-‧、。！，？"
_FULL_WIDTH_OFFSET = ord("Ａ") - ord("A")


class TypedKey(NamedTuple):
    spellings: Sequence[str]
    """The usual one first."""
    letters: Sequence[Sequence[str]]
    """For each letter, the ways to type it. With none, only the spellings count."""
    ignored: str
    """The characters that may stand among the letters, as the inside of a pattern's class."""


def number_key(value: int) -> TypedKey:
    return TypedKey([str(value)], [[digit] for digit in str(value)], _SPACES)


def gap_key(gap: Gap) -> TypedKey:
    return TypedKey(gap.accepted, gap.letters, _SPACES_AND_SIGNS)


def mapping(key: TypedKey) -> str:
    """Each spelling, also with the space that a phone's keyboard adds after a word."""
    entries = "".join(
        f'<mapEntry mapKey="{escaped(typed)}" mappedValue="1" caseSensitive="false"/>'
        for spelling in key.spellings
        for typed in (spelling, f"{spelling} ")
    )
    return f'<mapping defaultValue="0" upperBound="1">{entries}</mapping>'


def rule(identifier: str, key: TypedKey) -> str:
    """Adds a mark to the score if this response is right."""
    response = f'<variable identifier="{identifier}"/>'
    # Some players fail on mapping a box that was left empty.
    is_filled = f"<not><isNull>{response}</isNull></not>"
    by_mapping = is_filled + _add_to_score(f'<mapResponse identifier="{identifier}"/>')
    branches = f"<responseIf>{by_mapping}</responseIf>"
    if key.letters:
        one_mark = _add_to_score('<baseValue baseType="float">1</baseValue>')
        branches = (
            f"<responseIf>{_has_only_the_letters(response, key)}{one_mark}</responseIf>"
            f"<responseElseIf>{by_mapping}</responseElseIf>"
        )
    return f"<responseCondition>{branches}</responseCondition>"


def _has_only_the_letters(response: str, key: TypedKey) -> str:
    """By the standard a pattern must match the whole response, but some players only search it.

    The standard's patterns have no anchors, so a second one refuses a response with more letters.
    """
    ignored = f"[{key.ignored}]*"
    spelt = ignored + "".join(_any_of(ways) + ignored for ways in key.letters)
    length = sum(min(map(len, ways)) for ways in key.letters)
    longer = f"({ignored}[^{key.ignored}]){{{length + 1}}}.*"
    return f"<and>{_matches(response, spelt)}<not>{_matches(response, longer)}</not></and>"


def _any_of(ways: Sequence[str]) -> str:
    """A keyboard that is set for Chinese or Japanese types Latin letters and digits full-width."""
    wide = (chr(ord(way) + _FULL_WIDTH_OFFSET) for way in ways if re.fullmatch("[0-9A-Za-z]", way))
    literals = (re.sub(r"[\\|.?*+(){}\[\]]", r"\\\g<0>", way) for way in ways)
    return f"({'|'.join([*literals, *wide])})"


def _matches(response: str, pattern: str) -> str:
    return f'<patternMatch pattern="{escaped(pattern)}">{response}</patternMatch>'


def _add_to_score(marks: str) -> str:
    total = f'<sum><variable identifier="SCORE"/>{marks}</sum>'
    return f'<setOutcomeValue identifier="SCORE">{total}</setOutcomeValue>'
