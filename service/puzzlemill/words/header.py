"""Telling a table's titles and header from its first words.

A row is passed over only on evidence: it has known headings, or it is unlike the rows below it.
A row that merely might be a header is kept as a word, and the account says so.
"""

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
_IF_A_WORD = with_options("If that is a word of the list, use {header}.", header=False)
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


def split_header(table: Table, options: ReadingOptions, account: Account) -> Parts:
    lines = table.lines
    if table.headings is not None and (table.headings or not options.header):
        return Parts(table.headings, lines)
    if not lines:
        return Parts([], [])
    sample, advice = lines[:SAMPLE], ""
    if options.header is False:
        place, is_header = _count_titles(sample), False
        place *= all(map(_is_surely_a_title, sample[:place]))
    elif table.has_header:
        place, is_header = 0, True
    elif (found := _known_header(sample, options)) is not None:
        place, is_header = found, True
        header, below = sample[place], sample[place + 1 :]
        is_plain = _has_known_headings(header) and not _is_ordinary_pair(header, below)
        advice = "" if is_plain or _names(options) else _IF_A_WORD
    else:
        place, is_header, advice = _guess_header(sample, bool(options.header))
    for title in lines[:place]:
        is_certain = is_header and not advice and len(title.filled) == 1
        _note_title(title, table, is_certain, is_header, account)
    first = lines[place]
    text = f"{table.unit} {first.number} ({excerpt(*first.cells)})"
    if is_header:
        account.note("header", text, "" if options.header else advice)
        return Parts(first.cells, lines[place + 1 :])
    account.note("header", f"none, so the list starts with {text}", advice)
    return Parts([], lines[place:])


def same_heading(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def _names(options: ReadingOptions) -> list[str]:
    """The headings by which the user chose columns."""
    given = (options.word_column, options.clue_column, options.score_column)
    return [name for name in given if name and not name.isdecimal() and name.lower() != NONE]


def _known_header(sample: Sequence[Line], options: ReadingOptions) -> int | None:
    """The first row that has a heading which the user gave, or headings for words and more."""
    names = _names(options)
    for place, line in enumerate(sample[:_MOST_TITLE_LINES]):
        if any(same_heading(name, cell) for name in names for cell in line.cells[:MAX_COLUMNS]):
            return place
    for place, line in enumerate(sample[:_MOST_TITLE_LINES]):
        cells, below = line.filled[:MAX_COLUMNS], sample[place + 1 :]
        is_known = _has_known_headings(line)
        if not is_known and not _has_likely_headings(line, below):
            if heads_a_list_alone(cells[0]) and len(cells) > 1:
                break  # That may be the header, and it is no title.
            continue
        # Far down a list of opposites, "front, back" is no header.
        is_below_titles = place == 0 or line.number > sample[place - 1].number + 1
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
    return (
        len(cells) > 1
        and None not in kinds
        and (len(kinds) > 1 or kinds == {"language"})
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


def _guess_header(sample: Sequence[Line], is_promised: bool) -> tuple[int, bool, str]:
    """The place of the first row after any titles, whether it is a header, and the advice."""
    place = _count_titles(sample)
    first, below = sample[place], sample[place + 1 :]
    cells = first.filled[:MAX_COLUMNS]
    if is_promised:
        # Above one column, the line that looks like a title is the header.
        is_title_the_header = place and len(cells) == 1 and not likely_kind_of(cells[0])
        return place - bool(is_title_the_header), True, ""
    contrasts = _contrasts(first, below)
    is_short = all(len(cell.split()) <= 3 for cell in cells)
    second = "".join(cells[1:2]).strip()
    if _is_numbered(first):
        return place, False, ""
    if heads_a_list_alone(cells[0]) and " " not in second and not is_number(second):
        is_header = True
    elif not below or _is_list_of_headings(below):
        return place, False, ""
    elif len(cells) == 1:
        is_header = " " in cells[0].strip() and heads_a_list_alone(cells[0].split()[-1])
        is_header |= bool(likely_kind_of(cells[0]) and cells[0][-1].isdigit())
    else:
        is_header = any(kind_of(cell) in ("clue", "score") for cell in cells[1:])
        if is_short and len(below) > 1 and not any(cell.strip()[0].islower() for cell in cells):
            is_header |= any(map(kind_of, cells[1:])) and any(contrasts)
            is_header |= any(map(likely_kind_of, cells)) and all(contrasts)
            is_header |= _heads_numbers(first, below)
    if is_header:
        is_certain = len(cells) == 1 and cells[0].strip().lower() in ("word", "words")
        return place, True, "" if is_certain else _IF_A_WORD
    is_named = any(map(kind_of, cells)) or (is_short and any(map(likely_kind_of, cells)))
    is_labelled = len(cells) > 1 and all(c[0].isupper() and c.count(" ") < 2 for c in cells)
    might_be = is_named or is_labelled or (is_short and any(contrasts) and len(below) > 1)
    advice = with_options("If that is a header, use {header}.", header=True)
    return place, False, advice if might_be else ""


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


def _note_title(
    title: Line, table: Table, is_certain: bool, has_header: bool, account: Account
) -> None:
    if is_certain:
        advice = ""
    elif has_header or _is_surely_a_title(title):
        advice = "If that is a word of the list, move it further down."
    else:
        advice = _IF_A_WORD
    account.note("title", f"{table.unit} {title.number} ({excerpt(*title.cells)})", advice)
