"""Reading a word list from a file's bytes, whatever its name says, or from words given inline.

One step turns any file into a table: see `workbooks`, `json_lists` and `text_files`. The next picks
the table's header and columns: see `rows`. Both write what they decide into an `Account`.
"""

import io
import re
from typing import NamedTuple

from puzzlemill.core.decoding import decode_as, detect, unwrapped
from puzzlemill.core.documents import documents
from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.record import canonical
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.words.account import Account, Finding
from puzzlemill.words.json_lists import json_table
from puzzlemill.words.options import ReadingOptions
from puzzlemill.words.rows import rows_of
from puzzlemill.words.spelling import Spelling
from puzzlemill.words.table import Table
from puzzlemill.words.text_files import text_table
from puzzlemill.words.word_list import MAX_ENTRIES, WordList
from puzzlemill.words.workbooks import is_workbook, sheet_table

_JSON_OPENING = re.compile(r"""\s*(?:(?://|#).*\n\s*)*[\[{]\s*["\[\]{}]""")
_MOST_LINES = 3 * MAX_ENTRIES
_CONTROL = re.compile("[\x01-\x08\x0e-\x19]")
_NO_LISTS = {
    "a PDF": rb"\s*%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*",
    "an RTF document": rb"\{\\rtf",
    "a web page or XML": rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|table|\?xml)\b",
    "a compressed archive": rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a",
    "a database": rb"SQLite format 3",
}


class Reading(NamedTuple):
    """A list, and all that its user should be told about how it was read."""

    words: WordList
    account: tuple[Finding, ...] = ()
    guesses: str | None = None
    """The account's guesses as one warning, for where the whole account is not shown."""
    warnings: tuple[str, ...] = ()

    @property
    def all_warnings(self) -> list[str]:
        return [warning for warning in (self.guesses, *self.warnings) if warning]


def read_list(data: bytes, name: str, spelling: Spelling, options: ReadingOptions) -> Reading:
    """The list in a file. A stored list's content keeps the spelling that it has."""
    return read_accounting(data, spelling, options, Account(name))


def read_accounting(
    data: bytes, spelling: Spelling, options: ReadingOptions, account: Account
) -> Reading:
    """Like `read_list`, into an account that the caller still has if the file is refused."""
    if is_workbook(data):
        return _read_table(sheet_table(data, options.sheet, account), spelling, options, account)
    if data.startswith(b'{"entries":') and b'"word_list":' in data[-64:]:
        return Reading(WordList.load(data, account.name))
    return _read_text(_decoded(data, options.encoding, account), spelling, options, account)


def read_inline(value: object, spelling: Spelling, options: ReadingOptions) -> Reading:
    """The list in a Python or JSON value. Text is read as a file with that text would be."""
    account = Account("words")
    if isinstance(value, str):
        if value != value.encode(errors="replace").decode():
            raise InputError("words is not valid Unicode text.")
        text = decode_as(value.encode(), account.name, "utf-8").text
        return _read_text(text, spelling, options, account)
    return _read_table(json_table(value, options, account), spelling, options, account)


def _decoded(data: bytes, encoding: str | None, account: Account) -> str:
    for kind, signature in _NO_LISTS.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(
                f"{account.name} is {kind}, not a word list. "
                "Copy its words into a text file or a spreadsheet."
            )
    decoded = decode_as(data, account.name, encoding) if encoding else detect(data)
    opening = decoded.text[:100_000] if decoded else ""
    if decoded is None or len(_CONTROL.findall(opening)) > len(opening) // 100:
        advice = with_options("If it is, name its {encoding}.")
        raise InputError(f"{account.name} is not a text file in a usual encoding. " + advice)
    advice = with_options("If letters are wrong, name the right one with {encoding}.")
    is_guess = not encoding and not decoded.is_unicode
    account.note("encoding", decoded.encoding_title, advice if is_guess else "")
    return decoded.text


def _read_text(text: str, spelling: Spelling, options: ReadingOptions, account: Account) -> Reading:
    text = unwrapped(text)
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"{account.name} has more than the limit of {_MOST_LINES:,} lines.")
    if not _JSON_OPENING.match(text):
        table = text_table(text, options.separator_text, account)
        return _read_table(table, spelling, options, account)
    account.note("format", "JSON")
    values = [value for _, value in documents(io.StringIO(text), account.name)]
    is_object = len(values) == 1 and isinstance(values[0], dict) and text.lstrip().startswith("{")
    if is_object and {"word_list", "entries"} <= values[0].keys():
        return Reading(WordList.load(canonical(values[0]), account.name))
    table = json_table(values[0] if is_object else values, options, account)
    return _read_table(table, spelling, options, account)


def _read_table(
    table: Table, spelling: Spelling, options: ReadingOptions, account: Account
) -> Reading:
    try:
        with collected_warnings() as warnings:
            rows = rows_of(table, options, account)
            words = WordList.spell(rows, spelling, account.name, table.unit)
    except InputError as error:
        if not account.summary:
            raise
        # A wrong guess may be the cause.
        raise InputError(error.message + " " + account.summary, error.field) from None
    return Reading(words, tuple(account.findings), account.summary, tuple(warnings))
