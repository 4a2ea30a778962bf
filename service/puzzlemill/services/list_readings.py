"""Showing how a word list's file is read, so that its user can correct that before storing it."""

from dataclasses import dataclass, field
from pathlib import Path

from puzzlemill.core.errors import InputError
from puzzlemill.core.results import MessageText, result
from puzzlemill.services.store import Store
from puzzlemill.words.account import Account, Outline, Topic
from puzzlemill.words.finding import ListOptions, Upload
from puzzlemill.words.options import ReadingOptions
from puzzlemill.words.reading import read_accounting
from puzzlemill.words.spelling import Spelling
from puzzlemill.words.workbooks import is_workbook, sheet_names

_SHOWN_ENTRIES = 200


@result
@dataclass(frozen=True)
class ShownEntry:
    word: str
    """As it fills the grid's cells."""
    answer: str
    clue: str
    score: int


@result
@dataclass(frozen=True)
class ShownFinding:
    topic: Topic
    text: str
    advice: MessageText
    """For a guess, the option that settles it. Otherwise it is empty."""


@result
@dataclass(frozen=True)
class ListReading:
    outline: Outline
    account: list[ShownFinding]
    refusal: MessageText | None = None
    """Why the file gives no list when it is read in this way."""
    words: int = 0
    entries: list[ShownEntry] = field(default_factory=list)
    """The first 200, in the list's own order, which is by spelling."""
    warnings: list[MessageText] = field(default_factory=list)


def show_reading(store: Store, file: Upload | Path, options: ListOptions) -> ListReading:
    """Nothing is stored. A refusal is part of the result, since other options may overcome it."""
    upload = file if isinstance(file, Upload) else Upload(store.sources.read(file), file.name)
    account, spelling = Account(upload.name), options.over(Spelling())
    try:
        reading = read_accounting(upload.data, spelling, ReadingOptions.among(options), account)
    except InputError as error:
        if is_workbook(upload.data) and account.outline.sheets is None:
            account.outline.sheets = sheet_names(upload.data)
        return ListReading(account.outline, _findings(account), error.message)
    entries = reading.words.entries
    shown = [ShownEntry(e.word, e.answer, e.clue, e.score) for e in entries[:_SHOWN_ENTRIES]]
    warnings = list(reading.warnings)
    return ListReading(account.outline, _findings(account), None, len(entries), shown, warnings)


def _findings(account: Account) -> list[ShownFinding]:
    return [ShownFinding(*finding) for finding in account.findings]
