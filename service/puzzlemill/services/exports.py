"""Exporting a bank: whole or not at all, and the same bytes each time."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from puzzlemill.bank import puzzles as puzzle_rows
from puzzlemill.bank.banks import BankSnapshot, get_bank
from puzzlemill.bank.feeds import Feed
from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.errors import DamagedRecordError, InputError
from puzzlemill.core.messages import with_options
from puzzlemill.core.results import result
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import counted, some_of
from puzzlemill.export.context import AddPuzzle, ExportContext, SkippedError
from puzzlemill.export.destination import Destination, Out, destination_for, path_or_stream, writing
from puzzlemill.export.files import require_apart
from puzzlemill.export.formats import FORMATS, ExportOptions, Format, format_of
from puzzlemill.generation.selection import Selection
from puzzlemill.services.steps import Progress, Steps
from puzzlemill.services.store import Store

_DAMAGED = "The record is damaged. `puzzlemill verify --repair` makes it again from its seed."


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


@dataclass
class Exported:
    report: Report
    warnings: list[str] = field(default_factory=list)
    has_met_damage: bool = False
    """Whether any puzzle was skipped because its record is damaged."""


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
        if options.feed and selection.order:
            clash = "A {feed} keeps to the order of position, so it cannot go with {order}."
            raise InputError(with_options(clash), "order")
        place = path_or_stream(out)
        if isinstance(place, Path) and options.clues:
            require_apart(place, options.clues, "the list of clues")
        if isinstance(place, Path) and "format" not in values:
            format = format_of(place, options.word_lists)
            options = options.model_copy(update={"format": format.name})
        return cls(destination_for(place, options), selection, options)

    @property
    def format(self) -> Format:
        return FORMATS[self.options.format]


def export_bank(store: Store, bank: str, request: ExportRequest) -> Steps[Progress, Exported]:
    """Write the selected puzzles, and then move the request's feed, if it has one."""
    snapshot = store.database.read(get_bank, bank)
    if request.options.feed is None:
        return (yield from _export(store, snapshot, request))
    flags = f"--format {request.format.name} {request.selection.as_flags}".strip()
    feed = Feed(snapshot.id, request.options.feed, flags)
    with feed.locked(store.database):
        return (yield from _export_feed(store, bank, request, feed))


def check_download_size(store: Store, bank: str, request: ExportRequest) -> None:
    """A download is made whole before its first byte is sent, so it must be done in minutes."""
    snapshot, format = store.database.read(get_bank, bank), request.format
    most = format.largest_download
    if store.database.read(puzzle_rows.holds_more_than, snapshot, request.selection, most):
        raise InputError(
            f"A download of {format.name} holds at most {most:,} puzzles. Take them in parts, with "
            "limit and after. In most formats, `puzzlemill export` takes more.",
            "limit",
        )


def _export_feed(
    store: Store, bank: str, request: ExportRequest, feed: Feed
) -> Steps[Progress, Exported]:
    database, selection = store.database, request.selection
    cursor, snapshot = database.read(feed.position), database.read(get_bank, bank)
    if "after" not in selection.model_fields_set:
        selection = selection.model_copy(update={"after": cursor})
    if selection.after > snapshot.size:
        raise InputError(
            f"The bank ends at {snapshot.size:,}. A feed set beyond would skip some.", "after"
        )
    still_ours = partial(database.read, feed.require_at, cursor)
    exported = yield from _export(
        store, snapshot, replace(request, selection=selection), still_ours
    )
    if exported.report.is_all_skipped:
        exported.report.next = selection.after  # More likely a wrong flag than puzzles to pass.
    else:
        database.write(feed.move, cursor, exported.report.next)
    return exported


def _export(
    store: Store,
    snapshot: BankSnapshot,
    request: ExportRequest,
    before_files_appear: Callable[[], None] = lambda: None,
) -> Steps[Progress, Exported]:
    export = ExportContext(store.database, request.selection, request.options, store.sources)
    exported = Exported(Report(next=request.selection.after))
    with writing(export, request.format, request.destination) as add:
        yield from _add_all(store, snapshot, request, add, exported)
        export.covered = range(request.selection.after + 1, exported.report.next + 1)
        before_files_appear()
    exported.warnings += [*export.warnings, *_closing_warnings(export, exported.report)]
    return exported


def _add_all(
    store: Store, snapshot: BankSnapshot, request: ExportRequest, add: AddPuzzle, exported: Exported
) -> Iterator[Progress]:
    selection, report, limit = request.selection, exported.report, request.selection.limit
    # A feed's limit does not count skipped puzzles, or it could never get past that many of them.
    is_feed = request.options.feed is not None
    to_read = selection.model_copy(update={"limit": None}) if is_feed and limit else selection
    taken, ahead = 0, snapshot.size - selection.after
    for stored in puzzle_rows.stored_puzzles(store.database, snapshot, to_read):
        was_skipped = False
        if stored.retired and not request.format.keeps_retired:
            report.retired += 1
        else:
            was_skipped = not _add_and_report(add, stored, exported)
        taken += not (was_skipped and is_feed)
        if not selection.order:
            report.next = stored.position
        if selection.order or (limit and limit < ahead):
            yield Progress(taken, min(limit or ahead, ahead))
        else:
            yield Progress(stored.position - selection.after, ahead)
        if taken == limit:
            break
    if taken != limit:
        report.next = max(report.next, snapshot.size)


def try_to_add(add: AddPuzzle, stored: StoredPuzzle) -> str | None:
    """Returns the reason if the puzzle had to be skipped."""
    try:
        add(stored)
    except SkippedError as error:
        return str(error)
    except DamagedRecordError:
        return _DAMAGED
    return None


def _add_and_report(add: AddPuzzle, stored: StoredPuzzle, exported: Exported) -> bool:
    reason = try_to_add(add, stored)
    if reason is None:
        exported.report.exported += 1
    else:
        exported.report.skipped.setdefault(reason, []).append(stored.id)
        exported.has_met_damage |= reason == _DAMAGED
    return reason is None


def _closing_warnings(export: ExportContext, report: Report) -> Iterable[str]:
    for reason, ids in report.skipped.items():
        yield f"Skipped {counted(len(ids), 'puzzle')}. {reason} They are: {some_of(ids)}."
    if unused := export.unused_corrections():
        yield f"No exported puzzle has these corrected words: {some_of(unused)}."
