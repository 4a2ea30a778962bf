"""Picking the columns that hold the words, the clues and the scores.

An option decides first, then a known heading, and last what the column holds:

- A column of few distinct values, parts of speech or pronunciations is neither words nor clues.
- The words are the first column that is not much wordier than another.
- The clues are the wordiest column left.
- In a table with no header, whole numbers after the words are their scores.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple, get_args

from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.messages import option, with_options
from puzzlemill.core.text import some_of
from puzzlemill.words.account import Account, Topic, excerpt, shortened
from puzzlemill.words.annotations import is_annotation, is_pinyin
from puzzlemill.words.header import MAX_COLUMNS, Parts, same_heading
from puzzlemill.words.headings import Kind, Role, kind_of, likely_kind_of
from puzzlemill.words.options import NONE, ReadingOptions
from puzzlemill.words.table import SAMPLE, Line, Table, column_of, is_number, share, wordiness

_CLUE_KINDS: Sequence[Kind | None] = ("clue", "explanation", "language", "example", None)
"""The headings that suit clues, from the best to an unknown one."""
_LINK = re.compile(r"https?://\S+|\S+\.(?:png|jpe?g|gif|svg|mp3|ogg|wav)")
_FRACTION = re.compile(r"[.,]\d*[1-9]\d*$")


class Layout(NamedTuple):
    word: int
    clue: int | None
    score: int | None
    clue_runs_on: bool
    """Whether the cells after the clue are its own rest, cut at delimiters that nobody quoted."""


@dataclass(frozen=True, eq=False)
class Column:
    place: int
    heading: str
    cells: Sequence[str]
    """Those of the sample that are not empty."""
    is_numeric: bool

    @cached_property
    def kind(self) -> Kind | None:
        return likely_kind_of(self.heading)

    @cached_property
    def distinct(self) -> int:
        return len({cell.casefold() for cell in self.cells})

    @cached_property
    def wordiness(self) -> int:
        return wordiness(self.cells)

    @cached_property
    def ideographs(self) -> float:
        """The median length of cells in Chinese or Japanese, which have no spaces between words."""
        return median([len(cell) * (max(cell) >= "\u2e80") for cell in self.cells] or [0])

    @cached_property
    def is_annotation(self) -> bool:
        """Whether it holds parts of speech, pronunciations, links, or labels such as "Unit 1"."""
        stems = {re.sub(r"\d+", "", cell) for cell in self.cells}
        is_numbered = len(stems) == 1 < self.distinct and not self.is_numeric
        notes = share(is_annotation(cell) or _LINK.fullmatch(cell) for cell in self.cells)
        return is_numbered or notes > 0.6

    @property
    def title(self) -> str:
        number = f"column {self.place + 1}"
        if self.heading.strip():
            return f"{number} ({excerpt(self.heading)})"
        return f"{number} (such as {excerpt(self.cells[0])})" if self.cells else number


def pick_columns(table: Table, parts: Parts, options: ReadingOptions, account: Account) -> Layout:
    sample = parts.body[:SAMPLE]
    columns = _columns(parts.headings, sample)
    account.outline.headings = [shortened(column.heading) for column in columns]
    given = _given(options, columns, account.name)
    free = [c for c in columns if c not in given.values() and c.place not in table.reserved]
    spill = _spill(table.delimiter, parts, columns, given)
    free = [column for column in free if column.place < spill]

    def take(column: Column | None) -> Column | None:
        if column in free:
            free.remove(column)
        return column

    word = take(given.get("word") or _word_column(free)) or columns[0]
    score = given["score"] if "score" in given else take(_headed(free, "score"))
    clue = given["clue"] if "clue" in given else take(_clue_column(free, word))
    if "score" not in given and not parts.headings:
        score = take(_score_column(free, word))
    if "clue" not in given and not clue and not parts.headings:
        clue = take(next((c for c in free if c.is_numeric and c.place > word.place), None))
    runs_on = clue is not None and clue.place == spill - 1
    if not runs_on:
        free += [c for c in columns[spill:] if c not in (word, clue, score)]
    layout = _Choice(word, clue, score, [column for column in free if column.cells], given)
    layout.explain(account)
    if runs_on and (cut := next((line for line in sample if _is_cut(line, spill)), None)):
        text = f"{table.unit} {cut.number} has more cells, which are joined to its clue"
        advice = with_options("If they are columns, use {clue_column}.", clue_column=spill)
        account.note("clues", text, advice)
    return Layout(word.place, clue.place if clue else None, score.place if score else None, runs_on)


def _columns(headings: Sequence[str], sample: Sequence[Line]) -> list[Column]:
    width = min(MAX_COLUMNS, max(len(headings), *(len(line.cells) for line in sample)))
    return [
        Column(place, heading, cells, 2 * sum(map(is_number, cells)) >= max(1, len(cells)))
        for place in range(width)
        for heading, cells in [(Line(0, list(headings)).cell(place), column_of(sample, place))]
    ]


def _given(
    options: ReadingOptions, columns: Sequence[Column], name: str
) -> dict[Role, Column | None]:
    """The columns that the user chose, with None for a role that the user says no column has."""
    given: dict[Role, Column | None] = {}
    for role in get_args(Role):
        field = f"{role}_column"
        if (value := getattr(options, field)) is None:
            continue
        numbered = [column for column in columns if str(column.place + 1) == value.strip()]
        headed = [column for column in columns if same_heading(column.heading, value)]
        if found := numbered or headed:
            if found[0] in given.values():
                raise InputError(option(field) + " names a column that is already in use.", field)
            given[role] = found[0]
        elif value.lower() == NONE and role != "word":
            given[role] = None
        elif (headings := [c.heading for c in columns if c.heading]) and not is_number(value):
            raise unknown(f"column in {name} called", value, headings, field)
        else:
            titles = some_of([column.title for column in columns])
            raise InputError(f"{name} has no column {excerpt(value)}. It has: {titles}.", field)
    return given


def _spill(
    delimiter: str, parts: Parts, columns: Sequence[Column], given: dict[Role, Column | None]
) -> int:
    """The place from which cells are not columns, but the rest of a clue that holds the delimiter.

    True columns fill every row alike, while prose has a space after each comma.
    """
    sample, none = parts.body[:SAMPLE], MAX_COLUMNS + 1
    texts = [column for column in columns if column.cells and not column.is_numeric]
    if not delimiter or not (parts.headings or len(texts) > 1):
        return none
    spill = max(len(parts.headings), *(column.place + 1 for column in texts[:2]), 1)
    extra = [cell for line in sample for cell in line.cells[spill:]]
    if not extra:
        return spill
    is_prose = share(cell.startswith(" ") for cell in extra) > 0.5
    is_padded = share(line.cell(spill - 1).startswith(" ") for line in sample) > 0.5
    is_even = len({len(line.cells) for line in sample}) == 1
    last = columns[min(spill, len(columns)) - 1]
    is_scored = not parts.headings and columns[-1].is_numeric and len(columns) == spill + 1
    if (
        any(column and column.place >= spill for column in given.values())
        or (given.get("clue") and not is_prose)
        or (last.is_annotation and last.kind != "clue")
        or (is_scored and 2 * len(columns[-1].cells) >= len(sample))
        or (delimiter == "\t" and not parts.headings)
        or (is_even and len(sample) > 1 and (is_padded or not is_prose))
    ):
        return none
    return spill


def _is_cut(line: Line, spill: int) -> bool:
    """Whether a row runs past its clue with no space, as another column would."""
    return len(line.cells) > spill and line.cells[spill][:1].isalpha()


def _headed(columns: Sequence[Column], kind: Kind) -> Column | None:
    return next((column for column in columns if kind_of(column.heading) == kind), None)


def _varied(columns: Sequence[Column]) -> list[Column]:
    """Without the columns that have far fewer distinct values than another, such as topics."""
    most = max((column.distinct for column in columns), default=0)
    least = 0.6 if len(columns) == 2 else 0.75
    return [column for column in columns if column.distinct > least * most]


def _word_column(columns: Sequence[Column]) -> Column | None:
    headed = [column for column in columns if kind_of(column.heading) == "word"]
    if headed:
        return (_varied(headed) or headed)[0]  # A school's "Term" is autumn, spring or summer.
    filled = [c for c in columns if c.cells and kind_of(c.heading) not in ("clue", "score")]
    texts = [column for column in filled if not column.is_numeric] or filled
    texts = [column for column in texts if column.kind == "word"] or texts
    texts = [column for column in texts if column.kind in (None, "language")] or texts
    if len(texts) > 2:  # Of only two, the parts of speech may be a glossary's words.
        texts = [column for column in texts if not column.is_annotation] or texts
    if not texts:
        return None
    least = min(column.wordiness for column in texts)
    return _varied([column for column in texts if column.wordiness <= 2 * least])[0]


def _clue_column(columns: Sequence[Column], word: Column) -> Column | None:
    if headed := _headed(columns, "clue"):
        return headed
    # Such as "Unit" before the words, or "Type" over noun and verb.
    labels = [c for c in columns if c.kind == "other" and (c.is_annotation or c.place < word.place)]
    columns = [column for column in columns if column not in labels]
    named = [c for c in columns if c.cells and c.kind in ("clue", "explanation")]
    texts = named or [column for column in columns if column.cells and not column.is_numeric]
    texts = [c for c in texts if c.kind in _CLUE_KINDS and not c.is_annotation] or texts
    texts = [column for column in texts if share(map(is_pinyin, column.cells)) < 0.75] or texts

    def suitability(column: Column) -> tuple[int, bool, int, float]:
        rank = _CLUE_KINDS.index(column.kind) if column.kind in _CLUE_KINDS else len(_CLUE_KINDS)
        return -rank, column in _varied(texts), column.wordiness, column.ideographs

    return max(texts, key=suitability, default=None)


def _score_column(columns: Sequence[Column], word: Column) -> Column | None:
    """Numbers before the word count the rows, and fractions are never scores."""
    numbers = (column for column in columns if column.is_numeric and column.place > word.place)
    return next((c for c in numbers if share(map(_FRACTION.search, c.cells)) < 0.5), None)


class _Choice(NamedTuple):
    word: Column
    clue: Column | None
    score: Column | None
    unused: Sequence[Column]
    given: dict[Role, Column | None]

    def explain(self, account: Account) -> None:
        """Note which column is what, with advice wherever another column might be meant."""
        notes: list[tuple[Topic, Role, Column | None, str]] = [
            ("words", "word", self.word, self._word_advice()),
            ("clues", "clue", self.clue, self._clue_advice()),
            ("scores", "score", self.score, self._score_advice()),
        ]
        for topic, role, column, advice in notes:
            title = column.title if column else "none"
            account.note(topic, title, "" if role in self.given else advice)
        if self.unused:
            account.note("passed over", some_of([column.title for column in self.unused]))

    def _word_advice(self) -> str:
        others = [c for c in (*self.unused, self.clue) if c and c not in self.given.values()]
        if kind_of(self.word.heading) == "word":
            rivals = [column for column in others if kind_of(column.heading) == "word"]
        else:
            rivals = [c for c in others if not c.is_numeric and kind_of(c.heading) != "clue"]
            if rivals == [self.clue] and _are_in_usual_order(self.word, rivals[0]):
                return ""
        return _for_another("word", rivals)

    def _clue_advice(self) -> str:
        if not self.clue:
            return _for_another("clue", [c for c in self.unused if c.place or not c.is_numeric])
        if kind_of(self.clue.heading) == "clue":
            unheaded = [c for c in self.unused if not c.heading and c.place > self.clue.place]
            return _for_another("clue", [c for c in self.unused if c.kind == "clue"] + unheaded)
        if rivals := [column for column in self.unused if not column.is_numeric]:
            return _for_another("clue", rivals)
        if self.clue.is_annotation or self.clue.kind == "other":
            return with_options("If those are no clues, use {clue_column}.", clue_column=NONE)
        return ""

    def _score_advice(self) -> str:
        """A dictionary's scores repeat. Numbers that all differ may be the clues."""
        score = self.score
        if not score or score.heading or self.clue or 2 * score.distinct <= len(score.cells):
            return ""
        advice = "If those numbers are the clues, use {clue_column}."
        return with_options(advice, clue_column=score.place + 1)


def _are_in_usual_order(word: Column, clue: Column) -> bool:
    """Whether nothing suggests that the only two columns of text should change places."""
    is_longer = word.wordiness > clue.wordiness or word.ideographs > 2 * clue.ideographs > 0
    return word.place < clue.place and not is_longer and not word.kind == clue.kind == "language"


def _for_another(role: Role, rivals: Sequence[Column]) -> str:
    if not rivals:
        return ""
    likely = [column for column in rivals if not column.is_annotation and column.kind != "other"]
    if not likely:
        return "For another, use " + option(f"{role}_column") + "."
    return f"For {likely[0].title}, use " + option(f"{role}_column", likely[0].place + 1) + "."
