"""Telling a table's titles and header from its first words.

A row is passed over only on evidence: it has known headings, or it is unlike the rows below it.
A row that merely might be a header is kept as a word, and the account says so.
"""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzlemill.core.messages import with_options
from puzzlemill.words.account import Account, excerpt
from puzzlemill.words.headings import heads_a_list_alone, kind_of, likely_kind_of, role_of
from puzzlemill.words.options import NONE, ReadingOptions
from puzzlemill.words.separators import BULLET
from puzzlemill.words.table import SAMPLE, Line, Table, column_of, is_number, share, wordiness

MAX_COLUMNS = 100

_MOST_TITLE_LINES = 10
IF_A_WORD = with_options("If that is a word of the list, use {header}.", header=False)
_IF_A_HEADER = with_options("If that is a header, use {header}.", header=True)
_STYLES: Sequence[Callable[[str], bool]] = (
    is_number,
    str.isupper,
    lambda cell: cell[0].islower(),
    lambda cell: max(cell) > "\u036f",  # Beyond the Latin alphabet.
    lambda cell: len(cell.split()) > 2,
)


class Parts(NamedTuple):
    headings: Sequence[str]
    """Empty where the table has no header."""
    body: Sequence[Line]


class _Start(NamedTuple):
    """The first row below any titles."""

    place: int
    is_header: bool
    advice: str = ""


def split_header(table: Table, options: ReadingOptions, account: Account) -> Parts:
    lines = table.lines
    if table.headings is not None and (table.headings or not options.header):
        return Parts(table.headings, lines)
    if not lines:
        return Parts([], [])
    place, is_header, advice = _find_start(table, options)
    for title in lines[:place]:
        is_certain = is_header and not advice and len(title.filled) == 1
        advice_on_title = "" if is_certain else _advice_on(title, is_header)
        account.note("title", _described(title, table), advice_on_title)
    first = _described(lines[place], table)
    if is_header:
        account.note("header", first, "" if options.header else advice)
        return Parts(lines[place].cells, lines[place + 1 :])
    account.note("header", f"none, so the list starts with {first}", advice)
    return Parts([], lines[place:])


def _find_start(table: Table, options: ReadingOptions) -> _Start:
    sample = table.lines[:SAMPLE]
    if options.header is False:
        titles = _count_titles(sample)
        return _Start(titles if all(map(_is_surely_a_title, sample[:titles])) else 0, False)
    if table.has_header:
        return _Start(0, True)
    if (place := _named_header(sample, options)) is not None:
        return _Start(place, True)
    if (place := _known_header(sample)) is None:
        return _guess_header(sample, bool(options.header))
    header, below = sample[place], sample[place + 1 :]
    is_certain = _has_known_headings(header) and not _is_ordinary_pair(header, below)
    return _Start(place, True, "" if is_certain else IF_A_WORD)


def same_heading(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def _named_header(sample: Sequence[Line], options: ReadingOptions) -> int | None:
    """The first row that has a heading by which the user chose a column."""
    given = (options.word_column, options.clue_column, options.score_column)
    names = [name for name in given if name and not name.isdecimal() and name.lower() != NONE]
    for place, line in enumerate(sample[:_MOST_TITLE_LINES]):
        if any(same_heading(name, cell) for name in names for cell in line.cells[:MAX_COLUMNS]):
            return place
    return None


def _known_header(sample: Sequence[Line]) -> int | None:
    """The first row of known or likely headings, unless it stands among the list's own rows."""
    for place, line in enumerate(sample[:_MOST_TITLE_LINES]):
        cells, below = line.filled[:MAX_COLUMNS], sample[place + 1 :]
        is_known = _has_known_headings(line)
        if not is_known and not _has_likely_headings(line, below):
            if heads_a_list_alone(cells[0]) and len(cells) > 1:
                break  # That may be the header, and it is no title.
            continue
        # Far down a list of opposites, "front, back" is no header.
        is_set_apart = line.number > sample[place - 1].number + 1
        is_below_titles = is_set_apart and bool(below) and below[0].number == line.number + 1
        is_below_titles |= all(len(above.filled) < len(cells) for above in sample[:place])
        if is_below_titles or (
            not _is_ordinary_pair(line, below) and (is_known or any(_contrasts(line, below)))
        ):
            return place
    return None


def _has_known_headings(line: Line) -> bool:
    roles = set(map(role_of, line.cells[:MAX_COLUMNS])) - {None}
    return "word" in roles and len(roles) > 1 and not _is_numbered(line)


def _has_likely_headings(line: Line, below: Sequence[Line]) -> bool:
    """As in "Key term | What it means" or "English | French", but not "French | français"."""
    cells = [cell.strip() for cell in line.filled[:MAX_COLUMNS]]
    kinds = set(map(likely_kind_of, cells))
    are_all_likely = None not in kinds and (len(kinds) > 1 or kinds == {"language"})
    names_clues = "clue" in map(kind_of, cells[1:]) and all(_contrasts(line, below))
    return (
        len(cells) > 1
        and (are_all_likely or names_clues)
        and (len(cells) > 2 or cells[0][0].islower() == cells[1][0].islower())
        and not _is_numbered(line)
        and not _is_list_of_headings(below)
    )


def _is_numbered(line: Line) -> bool:
    """Whether a row opens with a number or a bullet, as only the list's own rows do."""
    return bool(BULLET.match(line.filled[0])) or is_number(line.filled[0])


def _is_ordinary_pair(line: Line, below: Sequence[Line]) -> bool:
    """Whether known headings, such as "front, back", could as well be a word and its clue."""
    is_plain = any(map(heads_a_list_alone, line.cells[:MAX_COLUMNS])) or len(line.filled) > 2
    return not is_plain and not any(_contrasts(line, below))


def _guess_header(sample: Sequence[Line], is_promised: bool) -> _Start:
    """Where no row is plainly a header. `is_promised` means that the user says there is one."""
    place = _count_titles(sample)
    first, below = sample[place], sample[place + 1 :]
    cells = [cell.strip() for cell in first.filled[:MAX_COLUMNS]]
    if is_promised:
        # Above one column, the line that looks like a title is the header.
        is_title_the_header = place and len(cells) == 1 and not likely_kind_of(cells[0])
        return _Start(place - bool(is_title_the_header), True)
    if _is_numbered(first):
        return _Start(place, False)
    if not _is_header(first, cells, below):
        return _Start(place, False, _IF_A_HEADER if _might_be_header(first, cells, below) else "")
    if len(cells) == 1 and share(len(line.filled) > 1 for line in below) > 0.5:
        return _Start(place + 1, False)  # One heading over several columns is a title.
    is_certain = len(cells) == 1 and cells[0].lower() in ("word", "words")
    return _Start(place, True, "" if is_certain else IF_A_WORD)


def _is_header(line: Line, cells: Sequence[str], below: Sequence[Line]) -> bool:
    second = "".join(cells[1:2])
    if heads_a_list_alone(cells[0]) and " " not in second and not is_number(second):
        return True
    if not below or _is_list_of_headings(below):
        return False
    if len(cells) == 1:  # Such as "Spelling words" or "Week 3".
        is_numbered_label = cells[0][-1].isdigit() and likely_kind_of(cells[0])
        return bool(is_numbered_label) or heads_a_list_alone(cells[0].split()[-1])
    if any(kind_of(cell) in ("clue", "score") for cell in cells[1:]):
        return True
    if len(below) < 2 or not _are_short(cells) or any(cell[0].islower() for cell in cells):
        return False
    contrasts = _contrasts(line, below)
    return (
        (any(map(kind_of, cells[1:])) and any(contrasts))
        or (any(map(likely_kind_of, cells)) and all(contrasts))
        or _heads_numbers(line, below)
    )


def _might_be_header(line: Line, cells: Sequence[str], below: Sequence[Line]) -> bool:
    if not below or _is_list_of_headings(below):
        return False
    is_capitalised = len(cells) > 1 and all(c[0].isupper() and c.count(" ") < 2 for c in cells)
    is_wide = sum(not is_number(cell) for cell in cells) > 2
    stands_out = any(map(likely_kind_of, cells)) or (
        len(below) > 1 and any(_contrasts(line, below))
    )
    return any(map(kind_of, cells)) or (
        _are_short(cells) and (is_capitalised or is_wide or stands_out)
    )


def _are_short(cells: Sequence[str]) -> bool:
    """Whether each is a few words, and neither a sentence nor markup."""
    return all(len(cell.split()) <= 3 and not re.search(r" \w+\.$|<", cell) for cell in cells)


def _contrasts(line: Line, below: Sequence[Line]) -> list[bool]:
    """For each cell, whether it is in a style that nearly all the cells below it are not."""
    return [
        bool(column)
        and any(share(style(other) != style(cell) for other in column) >= 0.75 for style in _STYLES)
        for place, text in enumerate(line.cells[:MAX_COLUMNS])
        if (cell := text.strip())
        for column in [column_of(below[:50], place)]
    ]


def _heads_numbers(line: Line, below: Sequence[Line]) -> bool:
    return any(
        cell.strip() and not is_number(cell) and share(map(is_number, column_of(below, place))) == 1
        for place, cell in enumerate(line.cells[:MAX_COLUMNS])
    )


def _is_list_of_headings(lines: Sequence[Line]) -> bool:
    """Whether the words are themselves known headings, as in a list of languages."""
    return share(all(map(kind_of, line.filled[:1])) for line in lines[:20]) >= 0.5


def _count_titles(lines: Sequence[Line]) -> int:
    """How many lines at the top are set apart from the rest, or unlike all of them."""
    widths = [len(line.filled) for line in lines]
    lengths = [len(line.cells[0].split()) for line in lines]
    gaps = [after.number > before.number + 1 for before, after in pairwise(lines)]
    for count in range(1, min(3, (len(lines) - 1) // 2) + 1):
        if widths[count - 1] > 1 or all(map(_is_numbered, lines[count - 1 : count + 1])):
            break
        is_only_gap = gaps[count - 1] and sum(gaps) == 1 and (count == 1 or lengths[0] > 1)
        is_wordy = lengths[count - 1] > max(2, *lengths[count:])
        is_lead_in = lines[count - 1].cells[-1].rstrip().endswith((":", "："))
        if min(widths[count:]) > 1 or is_only_gap or is_wordy or is_lead_in:
            return count
    return 0


def _is_surely_a_title(line: Line) -> bool:
    """Whether a title stays one when the user says that the list has no header."""
    text = line.filled[0].strip()
    return wordiness([text]) > 2 or text.endswith((":", "：")) or text[-1].isdigit()


def _advice_on(title: Line, has_header: bool) -> str:
    if has_header or _is_surely_a_title(title):
        return "If that is a word of the list, move it further down."
    return IF_A_WORD


def _described(line: Line, table: Table) -> str:
    return f"{table.unit} {line.number} ({excerpt(*line.cells)})"
