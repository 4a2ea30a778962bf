"""Making users' text safe for a terminal or a page, and short enough for a message."""

import html
import re
import reprlib
from collections.abc import Sequence

NAMED_AT_MOST = 8
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text on one line, without the control characters that steer terminals and break XML."""
    return _UNPRINTABLE.sub(" ", text)


def escaped(text: str) -> str:
    """Text for HTML or XML, in an element or an attribute."""
    return html.escape(printable(text))


def escaped_content(text: str) -> str:
    """Text for an HTML element. Quotes stay, so most of it is right even if shown as plain text."""
    return html.escape(printable(text), quote=False)


def quoted(value: object) -> str:
    """A value's `repr` for a message, cut short however long or deeply nested the value is."""
    return reprlib.repr(value)[:60]


def counted(number: int, noun: str) -> str:
    """Such as "1 puzzle" or "1,200 puzzles"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], last: str = "and") -> str:
    """Such as "jsonl, csv and pdf"."""
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def some_of(names: Sequence[str], between: str = ", ") -> str:
    """The first few names, and how many more there are."""
    more = len(names) - NAMED_AT_MOST
    return between.join(names[:NAMED_AT_MOST]) + (f" and {more:,} more" if more > 0 else "")
