"""Text from users' files, and users' text on its way to a terminal or a page."""

import codecs
import html
import re
import reprlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from puzzlemill.core.errors import InputError

_NAMED_AT_MOST = 8
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def unicode_encoding(start: bytes) -> str:
    """The Unicode encoding of a file, judged by its first bytes."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Text has no zero bytes, except the upper halves of UTF-16's ASCII characters.
    if b"\0" in start[:256]:
        return "utf-16-le" if start[1:256:2].count(0) > start[:256:2].count(0) else "utf-16-be"
    return "utf-8-sig"


def decode(data: bytes, name: str) -> str:
    """A UTF-8 or UTF-16 file's text, with every kind of line end made `\\n`."""
    try:
        text = data.decode(unicode_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name} line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """One line with no control characters, which would steer a terminal or break XML."""
    return _UNPRINTABLE.sub(" ", text)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Put bad input down to a parameter. pydantic can carry the message only if it is printable."""
    try:
        yield
    except InputError as error:
        raise InputError(printable(str(error)), field) from None


def escaped(text: str) -> str:
    """Text for HTML or XML, in an element or an attribute."""
    return html.escape(printable(text))


def quoted(value: object) -> str:
    """Any value for a message, cut short however long or deeply nested it is."""
    return reprlib.repr(value)[:60]


def counted(number: int, noun: str) -> str:
    """Such as "1 puzzle" or "1,200 puzzles"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(names: Sequence[str], between: str = ", ") -> str:
    """The first few names, and how many more there are."""
    more = len(names) - _NAMED_AT_MOST
    return between.join(names[:_NAMED_AT_MOST]) + (f" and {more:,} more" if more > 0 else "")
