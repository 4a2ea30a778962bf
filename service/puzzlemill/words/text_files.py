"""A text file as a table. A format with marks of its own is recognised by those marks."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise, takewhile
from typing import TYPE_CHECKING

from puzzlemill.core.messages import with_options
from puzzlemill.core.text import counted, some_of
from puzzlemill.words.account import Account
from puzzlemill.words.options import SEPARATOR_NAMES
from puzzlemill.words.separators import (
    BULLET,
    DELIMITERS,
    cards_in,
    cut_at,
    cut_by_guess,
    title_of,
)
from puzzlemill.words.table import SAMPLE, Line, Table, is_comment, share, without_blanks
from puzzlemill.words.word_list import MAX_CLUE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_SAMPLED_CHARACTERS = 400
_EXCEL_SEPARATOR = re.compile(rf'"?sep=([{DELIMITERS}])"?')
_BARE_NUMBER = re.compile(r"^ *(\d{1,6}) +(?=[^\W\d])")
_RULE = re.compile(r"[\s|+:]*(?:[-=_─]{3}|-+:?\s*\|)[-=_─\s|+:]*")

_ANKI_SETTING = re.compile(
    r"#(separator|html|columns|tags|deck|notetype|if matches|(?:guid|notetype|deck|tags) column)"
    r":(.*)",
    re.IGNORECASE,
)
_ANKI_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
_ANKI_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}:]*)?\}\}")
_HTML_BREAK = re.compile(r"</?(?:br|div|p|li|ul|ol|tr|td|hr|h\d)\b[^<>]*>", re.IGNORECASE)
_HTML_TAG = re.compile(r"<(style|script)\b[^<]*</\1>|</?[a-z][^<>]*>", re.IGNORECASE)

_HUNSPELL_ENTRY = re.compile(r"((?:\\/|[^/\t,;|:])+?)(/\S*)?(?:\s+\w\w:\S.*|\t\d+)?\s*")
_HUNSPELL_FLAGS = re.compile(r"[^\s/]*[a-z][^\s/]*/[A-Z]+")

_MARKDOWN_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)]) +(?:\[[ xX]\] )?")
_MARKDOWN_TERM = re.compile(r"(\*\*|__|`|\*|_)(?=\w)(.+?)[:：]?\1[\s:：=–—-]*(.*)")
_MARKDOWN_SIGN = re.compile(r"[*_`\[\\~]")


def text_table(text: str, separator: str | None, account: Account) -> Table:
    """The table in a text. `separator` is the one that the user gave, if any."""
    lines = text.rstrip("\x1a").split("\n")
    if hint := _EXCEL_SEPARATOR.fullmatch(lines[0]):
        lines[0], separator = "", hint[1] if separator is None else separator
    if _ANKI_SETTING.match(lines[0]) or _ANKI_SOUND.search(text):
        return _anki_table(lines, separator, account)
    sample = _sample(lines)
    if _is_hunspell(sample) and separator is None:
        return _hunspell_table(lines, account)
    if separator in (None, "|") and any("|" in line and _RULE.fullmatch(line) for line in sample):
        return _markdown_table(lines, account)
    if _is_markdown_list(sample):
        return _markdown_list(lines, separator, account)
    only = len(sample) == 1 and next(line for line in lines if line.startswith(sample[0]))
    if only and (found := cards_in(only)) and found[0] != separator:
        advice = with_options("If it is one entry, use {separator}.", separator=found[0])
        account.note("format", f"one line, with entries separated by {title_of(found[0])}", advice)
        return replace(_plain_table(found[1], separator, account), unit="item")
    if separator in (None, " ") and _has_bare_numbers(sample):
        account.note("passed over", "the number that opens each line")
        lines = [_BARE_NUMBER.sub("", line) for line in lines]
    return _plain_table(lines, separator, account)


def _has_bare_numbers(sample: Sequence[str]) -> bool:
    """Whether the lines are numbered in order with no point or bracket, as in "1 wren"."""
    numbers = [int(found[1]) for found in map(_BARE_NUMBER.match, sample) if found]
    is_in_order = all(after == before + 1 for before, after in pairwise(numbers))
    return len(numbers) > max(1, len(sample) / 2) and is_in_order


def _sample(lines: Sequence[str]) -> list[str]:
    """The start of each of the first lines that are no comments."""
    starts = (line[:_SAMPLED_CHARACTERS] for line in lines)
    return list(islice((line for line in starts if line.strip() and not is_comment(line)), SAMPLE))


def _plain_table(lines: Sequence[str], separator: str | None, account: Account) -> Table:
    if separator is None:
        sample = [line for line in _sample(lines) if not _RULE.fullmatch(line)]
        cut = cut_by_guess(lines, sample, account)
    else:
        account.note("separator", title_of(separator))
        cut = cut_at(lines, separator)
    kept, skipped = [], []
    for line in without_blanks(cut.lines):
        source = lines[line.number - 1]
        if not source[:1].isalnum() and (is_comment(source) or _RULE.fullmatch(source)):
            skipped.append(line.number)
        else:
            kept.append(line)
    _note_skipped("comments and rules", skipped, account)
    return Table(kept, delimiter=cut.delimiter)


def _note_skipped(what: str, numbers: Sequence[int], account: Account, advice: str = "") -> None:
    if numbers:
        places = some_of([f"line {number}" for number in numbers])
        account.note("passed over", f"{what} ({places})", advice)


def _anki_table(lines: Sequence[str], separator: str | None, account: Account) -> Table:
    """Anki opens with lines such as `#separator:tab`. Its older exports have only sound tags."""
    found = list(takewhile(bool, map(_ANKI_SETTING.match, lines)))
    settings = {match[1].lower(): match[2] for match in found if match}
    lines = [""] * len(found) + [_ANKI_SOUND.sub("", line) for line in lines[len(found) :]]
    if separator is None and (named := settings.get("separator")):
        separator = SEPARATOR_NAMES.get(named.strip().lower(), named.strip() or named)
    if separator is None and share("\t" in line for line in _sample(lines)) > 0.5:
        separator = "\t"
    table = _plain_table(lines, separator, account)
    has_html = settings.get("html", "true").strip().lower() == "true"
    removed = "HTML and sound tags" if has_html else "sound tags"
    account.note("format", f"Anki, with {counted(len(found), 'setting')} and its {removed} removed")

    def plain(cell: str) -> str:
        cell = _ANKI_CLOZE.sub(r"\1", cell)
        return html.unescape(_HTML_TAG.sub("", _HTML_BREAK.sub(" ", cell))) if has_html else cell

    reserved = [
        int(value.strip()) - 1
        for key, value in settings.items()
        if key.endswith(" column") and re.fullmatch("[0-9]{1,3}", value.strip())
    ]
    headings: list[str] | None = [] if "separator" in settings else None
    if "columns" in settings:
        headings = settings["columns"].split(table.delimiter or "\t")
    return replace(_cleaned(table, plain), headings=headings, reserved=reserved)


def _is_hunspell(sample: Sequence[str]) -> bool:
    """A Hunspell dictionary opens with its number of words, and has flags after a slash."""
    if share(map(_HUNSPELL_FLAGS.fullmatch, sample)) > 0.5:
        return True
    entries = [_HUNSPELL_ENTRY.fullmatch(line) for line in sample[1:] if line[0] != "\t"]
    return (
        bool(entries and re.fullmatch(r"\d{1,9}\s*", sample[0]))
        and share(entries) > 0.9
        and (int(sample[0]) == len(entries) or any(entry and entry[2] for entry in entries))
        and share(line.strip().isdigit() for line in sample[1:]) < 0.5
    )


def _hunspell_table(lines: Sequence[str], account: Account) -> Table:
    account.note("format", "Hunspell, with its count and flags removed")
    words = [
        Line(number, [entry[1].replace("\\/", "/") if entry else line.partition("/")[0]])
        for number, line in enumerate(lines, 1)
        if line[:1].strip() and not is_comment(line)
        for entry in [_HUNSPELL_ENTRY.fullmatch(line[:_SAMPLED_CHARACTERS])]
    ]
    has_count = words and words[0].cells[0].strip().isdigit()
    return Table(without_blanks(words[1:] if has_count else words), headings=[])


def _markdown_table(lines: Sequence[str], account: Account) -> Table:
    """The rows of every table in the file. A header stands above a rule such as `|---|---|`."""
    account.note("format", "a Markdown table, with its markup removed")
    rows: list[Line] = []
    headers, prose = [], []
    for number, line in enumerate(lines, 1):
        if _RULE.fullmatch(line):
            if "|" in line and rows and rows[-1].number == number - 1:
                headers.append(rows.pop())
        elif "|" in line:
            cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
            rows.append(Line(number, [_without_markdown(cell.strip()) for cell in cells]))
        elif line.strip():
            prose.append(number)
    _note_skipped("text outside the table", prose, account)
    headings = next((header.cells for header in without_blanks(headers)), None)
    if headings:
        # It stays a row, so that the user can say that it is a word.
        rows.insert(0, Line(headers[0].number, headings))
    return Table(without_blanks(rows), has_header=bool(headings))


def _is_markdown_list(sample: Sequence[str]) -> bool:
    """Whether most lines open with a word in bold, or are bullets of which some have markup."""
    items = [line[bullet.end() :] for line in sample if (bullet := _MARKDOWN_BULLET.match(line))]
    if len(items) > len(sample) / 2:
        return any(_without_markdown(item) != item for item in items)
    return share(line.startswith("**") and _MARKDOWN_TERM.match(line) for line in sample) > 0.5


def _markdown_list(lines: Sequence[str], separator: str | None, account: Account) -> Table:
    account.note("format", "a Markdown list, with its markup removed")
    items, prose = [""] * len(lines), []
    for place, line in enumerate(lines):
        if bullet := _MARKDOWN_BULLET.match(line) or BULLET.match(line):
            items[place] = line[bullet.end() :]
        elif line.startswith("**"):
            items[place] = line
        elif line.strip() and not is_comment(line) and not _RULE.fullmatch(line):
            prose.append(place + 1)
    advice = "To keep such a line, start it with a bullet."
    _note_skipped("text outside the list", prose, account, advice)
    terms = [_MARKDOWN_TERM.fullmatch(item) for item in items]
    if separator is None and share(term and term[3] for term in terms if term) > 0.5:
        items = [
            f"{term[2]}\t{term[3]}" if term else item
            for term, item in zip(terms, items, strict=True)
        ]
    return _cleaned(_plain_table(items, separator, account), _without_markdown)


def _without_markdown(text: str) -> str:
    text = _HTML_BREAK.sub(" ", text)
    # The parser is slow on long text, which could be no word or clue anyway.
    if len(text) > 4 * MAX_CLUE or not _MARKDOWN_SIGN.search(text):
        return text
    tokens = _markdown_parser().parseInline(text)[0].children or []
    return "".join(token.content for token in tokens if token.type != "image")


@cache
def _markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("strikethrough")


def _cleaned(table: Table, clean: Callable[[str], str]) -> Table:
    lines = (Line(number, list(map(clean, cells))) for number, cells in table.lines)
    return replace(table, lines=without_blanks(lines))
