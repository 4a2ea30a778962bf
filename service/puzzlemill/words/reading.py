"""Reading a word list from a file's bytes, or from words given inline."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence

from puzzlemill.core.errors import InputError
from puzzlemill.core.text import decode
from puzzlemill.words.spelling import Spelling
from puzzlemill.words.word_list import Row, WordList


def read_list(data: bytes, name: str, spelling: Spelling) -> WordList:
    if data.startswith(b'{"entries":'):
        return WordList.load(data, name)
    lines = list(csv.reader(io.StringIO(decode(data, name))))
    rows = [Row(number, *line[:2]) for number, line in enumerate(lines, 1) if line]  # type: ignore[arg-type]
    return WordList.spell(rows[lines[:1] == [["word", "clue"]] :], spelling, name)


def read_inline(value: object, spelling: Spelling) -> WordList:
    return WordList.spell(_inline_rows(value), spelling, "words", "item")


def _inline_rows(value: object) -> Iterator[Row]:
    items = list(value.items()) if isinstance(value, Mapping) else value
    if not isinstance(items, Sequence):
        raise InputError("words must be a file, a list's name or hash, or the words themselves.")
    for number, item in enumerate(items, 1):
        yield Row(number, item) if isinstance(item, str) else Row(number, *item)
