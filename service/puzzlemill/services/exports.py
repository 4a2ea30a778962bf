"""Exporting a bank: whole or not at all, and the same bytes each time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from puzzlemill.bank import puzzles as puzzle_rows
from puzzlemill.bank.banks import BankSnapshot, get_bank
from puzzlemill.bank.feeds import Feed
from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.errors import InputError
from puzzlemill.core.results import result
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import counted, some_of
from puzzlemill.export.context import AddPuzzle, ExportContext, SkippedError
from puzzlemill.export.destination import Destination, Out, read_destination, writing
from puzzlemill.export.formats import FORMATS, ExportOptions, Format, format_of
from puzzlemill.generation.selection import Selection
from puzzlemill.services.steps import Progress, Steps
from puzzlemill.services.store import Store


@result
@dataclass
class Report:
    exported: int = 0
    retired: int = 0
    """Withdrawn puzzles that were left out."""
    skipped: dict[str, list[str]] = field(default_factory=dict)
    """For each reason, the ids of the puzzles that the format could not take."""
    next: int = 0
    """The cursor: the `after` of an export that is to take only later puzzles."""

    @property
    def is_all_skipped(self) -> bool:
        return bool(self.skipped) and not self.exported


@dataclass(frozen=True)
class Exported:
    report: Report
    warnings: list[str]


@dataclass(frozen=True)
class ExportRequest:
    destination: Destination
    selection: Selection
    options: ExportOptions

    @classmethod
    def read(cls, out: Out, given: Mapping[str, Any]) -> Self:
        """From `export`'s flags. With no format among them, the file's name gives it."""
        values = dict(given)
        selection = Selection.take(values)
        options = ExportOptions.parse(values, Sources())
        destination = read_destination(out, options)
        if isinstance(destination.out, Path) and "format" not in values and not options.word_lists:
            options = options.model_copy(update={"format": format_of(destination.out).name})
        return cls(destination, selection, options)

    @property
    def format(self) -> Format:
        return FORMATS[self.options.format]


def export_bank(store: Store, bank: str, request: ExportRequest) -> Steps[Progress, Exported]:
    """Write the selected puzzles, and then move the request's feed, if it has one."""
    database, selection = store.database, request.selection
    snapshot = database.read(get_bank, bank)
    name = request.options.feed
    feed = Feed(snapshot.id, name, _feed_filters(request)) if name else None
    cursor = database.read(feed.position) if feed else 0
    if "after" not in selection.model_fields_set:
        selection = selection.model_copy(update={"after": cursor})
    if feed and selection.after > snapshot.size:
        raise InputError(
            f"The bank ends at {snapshot.size:,}. A feed set beyond would skip some.", "after"
        )
    export = ExportContext(database, selection, request.options, store.sources)
    with writing(export, request.format, request.destination) as add:
        report = yield from _add_all(export, snapshot, add, request.format.keeps_retired)
        export.covered = range(selection.after + 1, report.next + 1)
    if feed and report.is_all_skipped:
        report.next = selection.after  # More likely a wrong flag than puzzles to pass over.
    elif feed:
        database.write(feed.move, cursor, report.next)
    return Exported(report, [*export.warnings, *_closing_warnings(export, report)])


def check_download_size(store: Store, bank: str, request: ExportRequest) -> None:
    """A download is made whole before its first byte is sent, so it must be done in minutes."""
    snapshot, format = store.database.read(get_bank, bank), request.format
    most = format.largest_download
    if store.database.read(puzzle_rows.holds_more_than, snapshot, request.selection, most):
        raise InputError(
            f"A download of {format.name} holds at most {most:,} puzzles. Take them in parts, with "
            "limit and after, or use `puzzlemill export`, which has no such bound.",
            "limit",
        )


def _add_all(
    export: ExportContext, snapshot: BankSnapshot, add: AddPuzzle, keeps_retired: bool
) -> Steps[Progress, Report]:
    selection = export.selection
    report, taken = Report(next=selection.after), 0
    ahead, limit = snapshot.size - selection.after, selection.limit
    for stored in puzzle_rows.stored_puzzles(export.database, snapshot, selection):
        if stored.retired and not keeps_retired:
            report.retired += 1
        else:
            _add_or_skip(add, stored, report)
        taken, report.next = taken + 1, stored.position
        if limit and limit < ahead:
            yield Progress(taken, limit)
        else:
            yield Progress(stored.position - selection.after, ahead)
    if taken != limit:
        report.next = max(report.next, snapshot.size)
    return report


def _add_or_skip(add: AddPuzzle, stored: StoredPuzzle, report: Report) -> None:
    try:
        add(stored)
    except SkippedError as reason:
        report.skipped.setdefault(str(reason), []).append(stored.id)
    else:
        report.exported += 1


def _closing_warnings(export: ExportContext, report: Report) -> Iterable[str]:
    for reason, ids in report.skipped.items():
        yield f"Skipped {counted(len(ids), 'puzzle')}. {reason} They are: {some_of(ids)}."
    if unused := export.unused_corrections():
        yield f"No exported puzzle has these corrected words: {some_of(unused)}."


def _feed_filters(request: ExportRequest) -> str:
    """What a feed is bound to. Databases hold this text, so its form must never change."""
    kind, difficulty = request.selection.kind, request.selection.difficulty
    chosen = {"format": request.format.name, "kind": kind, "difficulty": difficulty}
    return " ".join(f"--{flag} {value}" for flag, value in chosen.items() if value)
