"""Text from users' files, and users' text on its way to a terminal or a page."""

import codecs
import html
import re
import reprlib
from collections.abc import Sequence

from puzzlemill.core.errors import InputError

_NAMED_AT_MOST = 8
_SAMPLE = 4096
_NOT_TEXT = re.compile("[\x01-\x08\x0b\x0e-\x19\x1c-\x1f\ufffd]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def unicode_encoding(start: bytes) -> str:
    """The Unicode encoding of a file, judged by its first bytes."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    sample = start[:_SAMPLE]
    if b"\0" not in sample or _has_only_stray_zeros(sample.rstrip(b"\0")):
        return "utf-8-sig"
    return "utf-16-le" if sample[1::2].count(0) > sample[::2].count(0) else "utf-16-be"


def _has_only_stray_zeros(sample: bytes) -> bool:
    """Whether the zero bytes are strays in UTF-8 text, rather than a sign of UTF-16.

    UTF-16 gives every ASCII character a zero byte, line ends included, always on the same side.
    """
    wide_line_ends = max(sample.count(b"\n\0"), sample.count(b"\0\n"))
    if sample[:-1].count(b"\n") > 3 * wide_line_ends + 1:
        return True
    if wide_line_ends > 1 and not (b"\0" in sample[::2] and b"\0" in sample[1::2]):
        return False
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(sample)
    return 5 * text.count("\0") < len(text) and not _NOT_TEXT.search(text)


def decode(data: bytes, name: str) -> str:
    """A UTF-8 or UTF-16 file's text, with every kind of line end made `\\n` and no NULs."""
    try:
        text = data.decode(unicode_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name} line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """The text on one line, without the control characters that steer terminals and break XML."""
    return _UNPRINTABLE.sub(" ", text)


def escaped(text: str) -> str:
    """Text for HTML or XML, in an element or an attribute."""
    return html.escape(printable(text))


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
    more = len(names) - _NAMED_AT_MOST
    return between.join(names[:_NAMED_AT_MOST]) + (f" and {more:,} more" if more > 0 else "")
