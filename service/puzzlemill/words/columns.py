"""Which lines of a table are its title and header, and which columns the word, clue and score."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Literal, TypeAlias

from puzzlemill.core.errors import InputError
from puzzlemill.words.spelling import Spelling
from puzzlemill.words.tables import Line, Table
from puzzlemill.words.word_list import USUAL_SCORE, Row

Role: TypeAlias = Literal["word", "clue", "score"]
_Columns: TypeAlias = dict[Role, int]

# Only these head a column alone: the others, such as "solution", could be a list's first word.
_SURE_HEADINGS = "WORD WORDLIST VOCABULARY 词语 单词 成语 詞語 單詞 成語"
_HEADINGS: dict[Role, str] = {
    "word": f"{_SURE_HEADINGS} ANSWER ENTRY TERM SOLUTION FRONT MOT PALABRA PALAVRA PAROLA "
    "WORT LOSUNG WOORD KELIME СЛОВО 词 词汇 答案 単語 מילה كلمة शब्द",
    "clue": "CLUE HINT DEFINITION QUESTION MEANING DESCRIPTION TRANSLATION BACK INDICE PISTA "
    "DICA DEFINICION DEFINIZIONE HINWEIS FRAGE IPUCU ПОДСКАЗКА ヒント רמז הגדרה تلميح تعريف "
    "संकेत 提示 释义 线索 解释 意思 含义 题目 釋義 線索",
    "score": "SCORE WEIGHT RATING POINT 分数",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_ROLES_AFTER_WORD: tuple[Role, ...] = ("clue", "score")

_MOST_TITLE_LINES = 10
_SAMPLE = 500
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?\s*")
_BULLET = re.compile(r"\s*(?:\d{1,4}[.)、](?!\d)|[-*•·](?=\s))\s*(?=\S)")

log = logging.getLogger(__name__)


def rows_of(table: Table, name: str) -> Iterator[Row]:
    lines = table.lines
    if len(lines) == 1 and len(lines[0].fields) > 2 and _count_texts(lines[0]) > 2:
        yield from (Row(lines[0].number, field) for field in lines[0].fields)
        return
    header, body = _header_and_body(lines, name)
    if not body:
        return
    columns = _columns(header, body[:_SAMPLE], table.delimiter, name)
    width = len(header.fields) if header else max(columns.values()) + 1
    # A clue in the last column runs on through any delimiters that nobody quoted.
    clue_runs_on = table.delimiter and columns.get("clue") == width - 1
    word_at, clue_at, score_at = (columns.get(role, -1) for role in _HEADINGS)
    for number, fields in body:
        if header and fields == header.fields:
            continue
        if clue_runs_on and len(fields) > width:
            fields = [*fields[:clue_at], table.delimiter.join(fields[clue_at:])]
        # The blanks stand for missing fields, and the last of them for a missing column.
        padded = fields + [""] * (width + 1)
        word = padded[word_at]
        if not word.isalpha() and (bullet := _BULLET.match(word)):
            word = word[bullet.end() :]
        try:
            yield Row(number, word, padded[clue_at], read_score(padded[score_at]))
        except InputError as error:
            raise InputError(f"{name} line {number}: {error}") from None


@lru_cache(maxsize=256)
def role_of(heading: str) -> Role | None:
    plain = _plain(heading)
    return _ROLES.get(plain) or _ROLES.get(plain.removesuffix("S"))


@lru_cache(maxsize=1024)
def read_score(text: str) -> int:
    if not text.strip():
        return USUAL_SCORE
    with suppress(ValueError):
        if (score := float(re.sub(",0{1,2}$", "", text.strip()))).is_integer():
            return int(score)
    raise InputError(f"the score {text.strip()!r:.40} is not a whole number.")


def _plain(heading: str) -> str:
    return Spelling(fold_accents=True).word(heading.partition("(")[0])


def _header_and_body(lines: Sequence[Line], name: str) -> tuple[Line | None, Sequence[Line]]:
    """Only the first row of the table can be its header, but a title may stand above that."""
    for place, line in enumerate(lines[:_MOST_TITLE_LINES]):
        roles = set(map(role_of, line.fields)) - {None}
        if "word" in roles and len(roles) > 1:
            return line, lines[place + 1 :]
    titles = _count_titles(lines)
    for title in lines[:titles]:
        log.warning("%s line %d is taken for a title: %.60s", name, title.number, _text(title))
    if not (body := lines[titles:]):
        return None, body
    first, second, *_ = *body[0].fields, ""
    if _plain(first).removesuffix("S") in _SURE_HEADINGS.split() and " " not in second.strip():
        return body[0], body[1:]
    if len(body) > 1 and any(role_of(field) in ("clue", "score") for field in body[0].fields[1:]):
        log.warning("%s line %d is taken for a header: %.60s", name, body[0].number, _text(body[0]))
        return body[0], body[1:]
    return None, body


def _count_titles(lines: Sequence[Line]) -> int:
    """How many lines at the top are set apart from the rest, or unlike all of them."""
    sample = lines[:_SAMPLE]
    if len(sample) < 3:
        return 0
    filled = [sum(map(bool, line.fields)) for line in sample]
    lone = next((place for place, count in enumerate(filled) if count > 1), 0)
    if 0 < lone <= 3 and len(sample) > 2 * lone and min(filled[lone:]) > 1:
        return lone
    gaps = [
        place
        for place in range(1, len(sample))
        if sample[place].number > sample[place - 1].number + 1
    ]
    spaces = [line.fields[0].strip().count(" ") for line in sample]
    if (
        len(gaps) == 1
        and gaps[0] <= 3
        and len(sample) > 2 * gaps[0]
        and max(filled[: gaps[0]]) == 1
        and (gaps[0] == 1 or spaces[0])
    ):
        return gaps[0]
    return int(
        filled[0] == 1
        and (_text(sample[0]).endswith((":", "：")) or spaces[0] > max(1, *spaces[1:]))
    )


def _columns(header: Line | None, sample: Sequence[Line], delimiter: str, name: str) -> _Columns:
    """By their headings where these are known, and otherwise by what is in them."""
    columns: _Columns = {}
    for place, heading in enumerate(header.fields if header else ()):
        if role := role_of(heading):
            columns.setdefault(role, place)
    if "word" in columns and len(columns) > 1:
        return columns
    texts: list[int] = []
    numbers: list[int] = []
    for place in range(max(len(line.fields) for line in sample)):
        if place not in columns.values() and (values := _column(sample, place)):
            is_numeric = 2 * sum(bool(_NUMBER.fullmatch(value)) for value in values) > len(values)
            (numbers if is_numeric and len(values) * 2 >= len(sample) else texts).append(place)
    if not header and len(texts) > 2 and not (delimiter and min(map(_count_texts, sample)) <= 2):
        raise InputError(
            f"{name} has {len(texts)} columns of text and no header, so it is unclear which hold "
            "the words and clues. Add a first row that names them word and clue."
        )
    if (
        not columns
        and len(texts) == 2
        and _wordiness(sample, texts[0]) > 2 * _wordiness(sample, texts[1])
    ):
        log.warning("%s seems to have its clues first, and its words after them.", name)
        texts.reverse()
    if "word" not in columns:
        columns["word"] = texts.pop(0) if texts else numbers.pop(0) if numbers else 0
    scores = [place for place in numbers if place > columns["word"]]
    for role, places in zip(_ROLES_AFTER_WORD, (texts, scores), strict=True):
        if places:
            columns.setdefault(role, places[0])
    return columns


def _column(lines: Sequence[Line], place: int) -> list[str]:
    return [field for line in lines for field in line.fields[place : place + 1] if field.strip()]


def _wordiness(lines: Sequence[Line], place: int) -> int:
    """The middle number of words in a column's fields."""
    counts = sorted(len(field.split()) for field in _column(lines, place))
    return counts[len(counts) // 2]


def _count_texts(line: Line) -> int:
    return sum(1 for field in line.fields if field.strip() and not _NUMBER.fullmatch(field))


def _text(line: Line) -> str:
    return " ".join(line.fields).strip()
