"""Reading JSON from a file that is one document, a list of them, or JSON Lines."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from puzzlemill.core.decoding import detect, not_text, warn_unless_unicode
from puzzlemill.core.errors import InputError
from puzzlemill.core.sources import MAX_FILE_BYTES, unreadable

_HEAD_BYTES = 2**20
_WHOLE_CHARACTERS = re.compile(rb"(?:..)+(?=[\x00-/])", re.DOTALL)
"""Ends at an even offset before a space, comma or the like, so it cuts no character in two."""


@contextmanager
def open_text(path: Path) -> Iterator[io.TextIOWrapper]:
    """A file of any size, to read a line at a time. `-` is standard input."""
    piped = str(path) == "-"
    try:
        file = io.FileIO(sys.stdin.fileno() if piped else path, closefd=not piped)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    with io.BufferedReader(file, _HEAD_BYTES) as buffered:
        head = buffered.peek()
        sample = _WHOLE_CHARACTERS.match(head)
        if (decoded := detect(sample[0] if sample else head)) is None:
            raise not_text(str(path))
        warn_unless_unicode(decoded, str(path))
        with io.TextIOWrapper(buffered, decoded.encoding.replace("utf_8", "utf_8_sig")) as text:
            try:
                yield text
            except UnicodeError:
                raise not_text(str(path)) from None


def documents(lines: Iterable[str], name: str) -> Iterator[tuple[str, Any]]:
    """Each JSON value, after its location, such as "bank.jsonl line 3".

    JSON Lines are parsed one at a time, so such a file has no size limit.
    """
    rest = iter(lines)
    numbered = ((number, line) for number, line in enumerate(rest, 1) if line.strip())
    first = next(numbered, None)
    if first is None:
        return
    if _is_whole_object(first[1]):
        for number, line in chain([first], numbered):
            yield f"{name} line {number}", parse_json(line, f"{name} line {number}")
        return
    whole = parse_json("\n" * (first[0] - 1) + gathered(chain([first[1]], rest), name), name)
    if isinstance(whole, list):
        yield from ((f"{name} item {number}", item) for number, item in enumerate(whole, 1))
    else:
        yield name, whole


def gathered(lines: Iterable[str], name: str) -> str:
    """The lines as one text, which is refused as soon as it passes the limit on a file's size."""
    text = io.StringIO()
    for line in lines:
        text.write(line)
        if text.tell() > MAX_FILE_BYTES:
            raise InputError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    return text.getvalue()


def parse_json(text: str, where: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        cause = str(error).removeprefix("JSON is malformed: ")
    if "\n" in text.strip() and (offset := re.search(r"\(byte (\d+)\)", cause)):
        line = text.encode()[: int(offset[1])].count(b"\n") + 1
        cause = cause.replace(offset[0], f"on line {line}")
    raise InputError(f"{where} is not JSON: {cause}.")


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put a location in a file before the message of any `InputError` raised in the block."""
    try:
        yield
    except InputError as error:
        placed = InputError(where + ": " + error.message, error.field)
        placed.warnings = error.warnings
        raise placed from None


def _is_whole_object(line: str) -> bool:
    try:
        return isinstance(parse_json(line, ""), dict)
    except InputError:
        return False
