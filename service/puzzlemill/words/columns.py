"""Which lines of a table are its title and header, and which columns the word, clue and score."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Literal, TypeAlias

from puzzlemill.core.errors import InputError
from puzzlemill.core.warnings import warn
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

_MOST_TITLE_LINES = 10
_MOST_COLUMNS = 100
_SAMPLE = 500
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?\s*")
_BULLET = re.compile(r"\s*(?:\d{1,4}[.)、](?!\d)|[-*•·](?=\s))\s*(?=\S)")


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
            _warn_of([above for above in lines[:place] if len(above.fields) > 1], "title", name)
            return line, lines[place + 1 :]
    titles = _count_titles(lines[:_SAMPLE])
    _warn_of(lines[:titles], "title", name)
    if not (body := lines[titles:]):
        return None, body
    first, second, *_ = *body[0].fields, ""
    if _plain(first).removesuffix("S") in _SURE_HEADINGS.split() and " " not in second.strip():
        return body[0], body[1:]
    if len(body) > 1 and any(role_of(field) in ("clue", "score") for field in body[0].fields[1:]):
        _warn_of(body[:1], "header", name)
        return body[0], body[1:]
    return None, body


def _warn_of(lines: Sequence[Line], what: str, name: str) -> None:
    for number, fields in lines:
        warn(f"{name} line {number} is taken for a {what}: {' '.join(fields):.60}")


def _count_titles(lines: Sequence[Line]) -> int:
    """How many lines at the top are set apart from the rest, or unlike all of them."""
    widths = [sum(map(bool, line.fields)) for line in lines]
    lengths = [len(line.fields[0].split()) for line in lines]
    gaps = [after.number > before.number + 1 for before, after in pairwise(lines)]
    for count in range(1, min(3, (len(lines) - 1) // 2) + 1):
        if widths[count - 1] > 1:
            break
        is_only_gap = gaps[count - 1] and sum(gaps) == 1 and (count == 1 or lengths[0] > 1)
        is_wordy = lengths[count - 1] > max(2, *lengths[count:])
        is_lead_in = lines[count - 1].fields[-1].rstrip().endswith((":", "："))
        if min(widths[count:]) > 1 or is_only_gap or is_wordy or is_lead_in:
            return count
    return 0


def _columns(header: Line | None, sample: Sequence[Line], delimiter: str, name: str) -> _Columns:
    """By their headings where these are known, and otherwise by what is in them."""
    columns: _Columns = {}
    for place, heading in enumerate(header.fields if header else ()):
        if role := role_of(heading):
            columns.setdefault(role, place)
    width = min(_MOST_COLUMNS, max(len(line.fields) for line in sample))
    unnamed = [at for at in range(width) if at not in columns.values() and _column(sample, at)]
    numbers = [place for place in unnamed if _is_numeric(sample, place)]
    texts = [place for place in unnamed if place not in numbers]
    if not header and len(texts) > 2 and not (delimiter and min(map(_count_texts, sample)) <= 2):
        raise InputError(
            f"{name} has {len(texts)} columns of text and no header, so it is unclear which hold "
            "the words and clues. Add a first row that names them word and clue."
        )
    wordiness = [_wordiness(sample, place) for place in texts]
    if not columns and len(texts) == 2 and wordiness[0] > 2 * wordiness[1]:
        warn(f"{name} seems to have its clues first, and its words after them.")
        texts.reverse()
    if "word" not in columns:
        columns["word"] = (texts or numbers or [0]).pop(0)
    if texts:
        columns.setdefault("clue", texts[0])
    # Numbers before the word count the rows, and under another heading they could be anything.
    if not header and (scores := [place for place in numbers if place > columns["word"]]):
        columns["score"] = scores[0]
    return columns


def _is_numeric(lines: Sequence[Line], place: int) -> bool:
    return 2 * sum(bool(_NUMBER.fullmatch(field)) for field in _column(lines, place)) >= len(lines)


def _column(lines: Sequence[Line], place: int) -> list[str]:
    return [field for line in lines for field in line.fields[place : place + 1] if field.strip()]


def _wordiness(lines: Sequence[Line], place: int) -> int:
    """The middle number of words in a column's fields."""
    counts = sorted(len(field.split()) for field in _column(lines, place))
    return counts[len(counts) // 2]


def _count_texts(line: Line) -> int:
    return sum(1 for field in line.fields if field.strip() and not _NUMBER.fullmatch(field))
