"""Reading a word list from a file's bytes, whatever its name says, or from words given inline."""

import re
from collections.abc import Iterator, Mapping, Sequence

from puzzlemill.core.documents import documents, located
from puzzlemill.core.errors import InputError
from puzzlemill.core.record import canonical
from puzzlemill.core.text import quoted
from puzzlemill.words.columns import read_score, role_of, rows_of
from puzzlemill.words.decoding import decode_text
from puzzlemill.words.spelling import Spelling
from puzzlemill.words.tables import is_workbook, sheet_table, text_table
from puzzlemill.words.word_list import MAX_ENTRIES, Row, WordList

_JSON_OPENING = re.compile(r"""\s*(?:(?://|#).*\n\s*)*[\[{]\s*["\[\]{}]""")
_MOST_LINES = 3 * MAX_ENTRIES
_FORMS = "a word, [word, clue], or an object with a word and perhaps a clue and a score"


def read_list(data: bytes, name: str, spelling: Spelling) -> WordList:
    """The list in a file. A stored list's content keeps the spelling that it has."""
    if is_workbook(data):
        return WordList.spell(rows_of(sheet_table(data, name), name), spelling, name, "row")
    if data.startswith(b'{"entries":') and b'"word_list":' in data[-64:]:
        return WordList.load(data, name)
    text = decode_text(data, name)
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"{name} has more than the limit of {_MOST_LINES:,} lines.")
    if not _JSON_OPENING.match(text):
        return WordList.spell(rows_of(text_table(text), name), spelling, name)
    values = [value for _, value in documents(text.split("\n"), name)]
    if len(values) == 1 and isinstance(values[0], dict) and text.lstrip().startswith("{"):
        if {"word_list", "entries"} <= values[0].keys():
            return WordList.load(canonical(values[0]), name)
        return read_inline(values[0], spelling, name)
    return read_inline(values, spelling, name)


def read_inline(value: object, spelling: Spelling, name: str = "words") -> WordList:
    rows = (_row(number, item, name) for number, item in enumerate(_items(value, name), 1))
    return WordList.spell(rows, spelling, name, "item")


def _items(value: object, name: str) -> Iterator[object]:
    if isinstance(value, Mapping):
        lists = [part for part in value.values() if isinstance(part, list)]
        if len(lists) == 1:
            # A wrapper, such as {"title": "Pets", "words": [...]}.
            yield from _items(lists[0], name)
        elif {"word", "clue"} <= {role_of(str(key)) for key in value} and len(value) <= 3:
            yield value
        else:
            for word, rest in value.items():
                yield {**rest, "word": word} if isinstance(rest, Mapping) else (word, rest)
    elif isinstance(value, Sequence | set | frozenset) and not isinstance(value, bytes):
        # A set's order changes from run to run, and would decide which of two spellings is kept.
        items = list(value) if isinstance(value, Sequence) else sorted(value, key=repr)
        has_header = items[:1] in ([["word", "clue"]], [["word", "clue", "score"]])
        yield from items[1:] if has_header else items
    else:
        raise InputError(f"{name} must be a file, a list's name or hash, or the words themselves.")


def _row(number: int, item: object, name: str) -> Row:
    if isinstance(item, str):
        return Row(number, item)
    parts: dict[str | None, object] = {}
    if isinstance(item, Mapping):
        parts = {role_of(str(key)): part for key, part in reversed(list(item.items()))}
    elif isinstance(item, list | tuple) and len(item) <= 3:
        is_scored = len(item) == 2 and isinstance(item[1], int | float)
        roles = ("word", "score") if is_scored else ("word", "clue", "score")
        parts = dict(zip(roles, item, strict=False))
    word, clue, score = parts.get("word"), parts.get("clue") or "", parts.get("score")
    if not isinstance(word, str) or not isinstance(clue, str) or isinstance(score, list | dict):
        raise InputError(f"{name} item {number} is {quoted(item)}, not {_FORMS}.")
    with located(f"{name} item {number}"):
        return Row(number, word, clue, read_score("" if score is None else str(score)))
