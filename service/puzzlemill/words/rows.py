"""From a table to the rows of a word list, with warnings about doubtful cells."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.text import some_of
from puzzlemill.core.warnings import warn
from puzzlemill.words.account import Account, excerpt, shortened
from puzzlemill.words.annotations import bare_word
from puzzlemill.words.columns import Layout, pick_columns
from puzzlemill.words.header import IF_A_WORD, MAX_COLUMNS, Parts, split_header
from puzzlemill.words.headings import heads_a_list_alone, role_of
from puzzlemill.words.options import NONE, ReadingOptions
from puzzlemill.words.separators import BULLET
from puzzlemill.words.table import Line, Table, is_number
from puzzlemill.words.word_list import USUAL_SCORE, Row

_OUTLINED_ROWS = 6
_HTML = re.compile(r"&(?:[a-zA-Z]{2,8}\d?|#\d+|#[xX][0-9a-fA-F]+);|</?[a-zA-Z]\w*(?: [^<>]*)?/?>")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|REF|VALUE|NUM|NULL|SPILL)!)|Err:\d{3}")


def rows_of(table: Table, options: ReadingOptions, account: Account) -> Iterable[Row]:
    outline = account.outline
    outline.rows = [
        list(map(shortened, line.cells[:MAX_COLUMNS])) for line in table.lines[:_OUTLINED_ROWS]
    ]
    outline.headings = [""] * max(map(len, outline.rows), default=0)
    if _is_one_line_of_words(table, options):
        advice = with_options("If it is a word and its clue, use {word_column}.", word_column=1)
        account.note("words", f"every cell of the only {table.unit}", advice)
        return [Row(table.lines[0].number, cell) for cell in table.lines[0].cells]
    parts = split_header(table, options, account)
    outline.header = bool(parts.headings)
    if not parts.body:
        return []
    layout = pick_columns(table, parts, options, account)
    outline.word_column, outline.clue_column, outline.score_column = (
        None if place is None else place + 1 for place in (layout.word, layout.clue, layout.score)
    )
    has_header_row = parts.headings and table.headings is None
    body = _without_repeats(parts, table, account) if has_header_row else parts.body
    table = replace(table, lines=body)
    _warn_of_clues(table, layout, account.name)
    _warn_of_formats(table, layout, account.name)
    return _rows(table, layout, account)


def _is_one_line_of_words(table: Table, options: ReadingOptions) -> bool:
    """Whether the whole file is a line such as `cat, dog, owl`."""
    if len(table.lines) != 1 or table.headings is not None:
        return False
    texts = [cell for cell in table.lines[0].filled if not is_number(cell)]
    roles = set(map(role_of, texts[:MAX_COLUMNS]))
    is_header = options.header is None and roles >= {"word", "clue"}
    is_header &= None not in roles or any(map(heads_a_list_alone, texts[:1]))
    is_settled = options.header or options.word_column or options.clue_column
    return len(texts) > 2 and not is_header and not is_settled


def _without_repeats(parts: Parts, table: Table, account: Account) -> Sequence[Line]:
    """Tables that were pasted together repeat their header."""
    repeats = [f"{table.unit} {line.number}" for line in parts.body if line.cells == parts.headings]
    if not repeats:
        return parts.body
    text = f"the header again ({some_of(repeats)})"
    account.note("passed over", text, IF_A_WORD if len(parts.headings) == 1 else "")
    return [line for line in parts.body if line.cells != parts.headings]


def _rows(table: Table, layout: Layout, account: Account) -> Iterator[Row]:
    annotated = []
    for line in table.lines:
        word, score = line.cell(layout.word), USUAL_SCORE
        # An item of JSON is a word just as it stands.
        if not word.isalpha() and table.unit != "item":
            bullet = BULLET.match(word)
            word = word[bullet.end() :] if bullet else word
            if (bare := bare_word(word)) != word:
                annotated.append(excerpt(word))
                word = bare
        if layout.score is not None:
            if (score_read := _read_score(text := line.cell(layout.score))) is None:
                raise InputError(
                    f"{account.name} {table.unit} {line.number}: "
                    f"the score {text.strip()!r:.40} is not a whole number. "
                    + with_options("If there are no scores, use {score_column}.", score_column=NONE)
                )
            score = score_read
        yield Row(line.number, word, _clue(line, table, layout), score)
    if annotated:
        text = f"the pronunciation or part of speech in {some_of(annotated)}"
        account.note("passed over", text, "To keep one in its answer, remove the signs round it.")


@lru_cache(maxsize=1024)
def _read_score(text: str) -> int | None:
    if not text.strip():
        return USUAL_SCORE
    with suppress(ValueError):
        if (score := float(re.sub(",0{1,2}$", "", text.strip()))).is_integer():
            return int(score)
    return None


def _clue(line: Line, table: Table, layout: Layout) -> str:
    if layout.clue is None:
        return ""
    end = None if layout.clue_runs_on else layout.clue + 1
    return table.delimiter.join(line.cells[layout.clue : end])


def _warn_of_clues(table: Table, layout: Layout, name: str) -> None:
    def places(is_doubtful: Callable[[str], object]) -> str:
        """The words whose clues are doubtful."""
        return some_of(
            [
                f"{excerpt(word)} ({table.unit} {line.number})"
                for line in table.lines
                if is_doubtful(_clue(line, table, layout).strip())
                and (word := line.cell(layout.word).strip())
            ]
        )

    if not any(_clue(line, table, layout) for line in table.lines):
        return
    if marked := places(_HTML.search):
        advice = " To have it removed, add a first line #html:true." * (table.unit == "line")
        warn(f"{name} has HTML, which is printed as it stands, in clues: {marked}.{advice}")
    if failed := places(_SPREADSHEET_ERROR.fullmatch):
        warn(f"{name} has a spreadsheet's error as the clue of {failed}.")
    # Among clued words, one without a clue is often a subheading.
    if table.unit == "line" and (unclued := places(lambda clue: not clue)):
        warn(f"{name} has no clue for {unclued}.")


def _warn_of_formats(table: Table, layout: Layout, name: str) -> None:
    """A workbook's reader gives values without their formats, and an error as an empty cell."""
    if table.unit != "row":
        return
    used = [column for column in (layout.word, layout.clue) if column is not None]
    formatted, empty = [], []
    for line in table.lines:
        for column in used:
            if column in table.formatted.get(line.number, ()):
                formatted.append(f"{_address(line, column)} as {line.cell(column)}")
            elif not line.cell(column):
                empty.append(_address(line, column))
    if formatted:
        warn(
            f"{name} has numbers, dates or percentages, which are read without their format: "
            f"{some_of(formatted)}. To keep what the sheet shows, enter them as text."
        )
    if empty:
        warn(f"{name} has cells that are empty, or errors such as #N/A: {some_of(empty)}.")


def _address(line: Line, column: int) -> str:
    """A cell's name in a spreadsheet, such as B7."""
    high, low = divmod(column, 26)
    return f"{chr(ord('@') + high) if high else ''}{chr(ord('A') + low)}{line.number}"
