"""Turning the bytes of any user's file into text. charset-normalizer detects the encoding."""

import codecs
import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from puzzlemill.core.errors import InputError
from puzzlemill.core.text import quoted
from puzzlemill.core.warnings import warn

UNICODE = ("utf_8", "utf_16", "utf_32")
# Among all the encodings that the library knows, it misjudges most short Western lists.
DETECTED = (*UNICODE, "cp1252", "gb18030")

_TITLES = {"cp1252": "Windows-1252", "utf_8": "UTF-8", "utf_16": "UTF-16", "utf_32": "UTF-32"}
_LINE_END = re.compile("\r\n?")
# A terminal's colours, and the fences round text that was copied from Markdown.
_WRAPPING = re.compile(r"\x1b\[[0-9;]*m|^```\w*$", re.MULTILINE)


class Decoded(NamedTuple):
    text: str
    """With every kind of line end made `\\n`, and with no byte-order mark or NUL."""
    encoding: str

    @property
    def is_unicode(self) -> bool:
        return self.encoding in UNICODE

    @property
    def encoding_title(self) -> str:
        return _TITLES.get(self.encoding, self.encoding.upper())


def detect(data: bytes, candidates: Sequence[str] = DETECTED) -> Decoded | None:
    """The likeliest reading of the bytes, or None if none of the encodings can read them."""
    from charset_normalizer import from_bytes

    # A maze or a Hebrew list is not prose, so no reading is discarded for looking odd, and
    # valid UTF-8, which hardly arises by chance, outranks whatever looks more like prose.
    matches = from_bytes(data, cp_isolation=list(candidates), threshold=math.inf)
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    return None if best is None else Decoded(_plain(str(best)), best.encoding)


def decode(data: bytes, name: str, candidates: Sequence[str] = DETECTED) -> str:
    """The text of a file that has no option for its encoding, with a warning if that is a guess."""
    decoded = detect(data, candidates)
    if decoded is None:
        raise not_text(name)
    warn_unless_unicode(decoded, name)
    return decoded.text


def decode_as(data: bytes, name: str, encoding: str) -> Decoded:
    """The text of a file whose encoding the user has named."""
    try:
        return Decoded(_plain(data.decode(encoding)), encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"{name} line {line} is not {encoding} text.", "encoding") from None


def read_encoding(name: str) -> str:
    """Python's own name for an encoding that a user named."""
    try:
        "a".encode(name)  # This refuses the codecs that are not for text, such as zip.
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding {quoted(name)}. Give one such as utf-8, cp1254 or big5."
        ) from None


def warn_unless_unicode(decoded: Decoded, name: str) -> None:
    if not decoded.is_unicode:
        warn(f"{name} is read as {decoded.encoding_title}. If letters are wrong, save it as UTF-8.")


def not_text(name: str) -> InputError:
    return InputError(f"{name} is not UTF-8 text. Save it as UTF-8.")


def unwrapped(text: str) -> str:
    """Text without what it picked up when it was copied from a terminal or from Markdown."""
    return _WRAPPING.sub("", text) if "\x1b" in text or "```" in text else text


def _plain(text: str) -> str:
    return _LINE_END.sub("\n", text.removeprefix("\ufeff").replace("\0", ""))
