"""Planning a download: which puzzles its file will hold, which are left out, and why.

A plan ends in a request that names just those puzzles. So the file is what was promised, and the
next part starts where this one ends, whatever is added to the bank in between.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field

from puzzlemill.bank import listing as listings
from puzzlemill.bank import puzzles as puzzle_rows
from puzzlemill.bank.banks import get_bank
from puzzlemill.bank.changes import as_ranges
from puzzlemill.bank.listing import Listing
from puzzlemill.core.results import result
from puzzlemill.core.sources import Sources
from puzzlemill.export.book import form as book_form
from puzzlemill.export.context import AddPuzzle
from puzzlemill.export.formats import DEFAULT_FORMAT, FORMATS, FormatOptions
from puzzlemill.export.printing import MAX_PUZZLES
from puzzlemill.export.rehearsal import Rehearsal
from puzzlemill.generation.conditions import Condition
from puzzlemill.generation.selection import MAX_VALUES, Ordered, Selection
from puzzlemill.services.browsing import RETIRED, Position
from puzzlemill.services.exports import try_to_add
from puzzlemill.services.store import Store

_IN_USE = Condition("retired", "=", (False,))


class PlanRequest(Ordered):
    format: str = Field(DEFAULT_FORMAT.name, description="An export format, or book.")
    options: dict[str, Any] = Field(default_factory=dict, description="The format's options.")
    after: Position | None = Field(
        None, description="Only those that the order puts after the puzzle at this position."
    )
    limit: Position | None = Field(None, description="At most this many, not counting retired.")


@result
@dataclass(frozen=True)
class Omitted:
    """The puzzles that are left out for one reason."""

    reason: str
    count: int
    positions: list[list[int]]
    """The first and last of each run."""


@result
@dataclass(frozen=True)
class Plan:
    count: int
    """How many puzzles the file will hold."""
    is_exact: bool
    """False for over 10,000, which are not tried one by one, so that the file may hold fewer."""
    left_out: list[Omitted]
    first: int | None
    last: int | None
    """The position of the part's last puzzle, held or skipped: the `after` of the next part."""
    passed: int
    """How many puzzles the earlier parts had."""
    remaining: int
    """How many are left for later parts."""
    size: int
    """The bank's last position."""
    body: dict[str, Any] | None
    """What to post to the bank's `export` or `book`, unless the file would be empty."""


class _ExportForm:
    """An export format's counterpart of `BookForm`."""

    def __init__(self, store: Store, request: PlanRequest) -> None:
        self._store, self._keys = store, request.options | {"format": request.format}
        self._options = FormatOptions.parse(self._keys, Sources())

    def rehearsal(self, sources: Sources) -> AbstractContextManager[AddPuzzle]:
        export = Rehearsal(self._store.database, Selection(), self._options, sources)
        return export.writer(FORMATS[self._options.format])

    def keys(self, where: Sequence[str], order: str | None) -> dict[str, Any]:
        return self._keys | {"where": list(where), "order": order}


def plan_download(store: Store, bank: str, request: PlanRequest) -> Plan:
    read = store.database.read
    form: _ExportForm | book_form.BookForm
    if request.format == book_form.NAME:
        form, most, keeps_retired = book_form.BookForm(bank, request.options), MAX_PUZZLES, False
    else:
        form, format = _ExportForm(store, request), FORMATS[request.format]
        most, keeps_retired = format.largest_download, format.keeps_retired

    selected = Listing(read(get_bank, bank), request.conditions, request.order, request.after)
    wanted = selected if keeps_retired else selected.narrowed(_IN_USE)
    waiting = read(listings.size, wanted)
    taken = min(waiting, most, request.limit or most)
    if request.order and (request.after or taken < waiting):
        taken = min(taken, MAX_VALUES)  # Such a part can only be named puzzle by puzzle.
    part = read(listings.positions, wanted, taken)

    left_out = {}
    if not keeps_retired:
        # Those between two parts go with the later one, which starts after this one's last.
        end = part[-1] if part and taken < waiting else None
        retired = replace(selected.narrowed(RETIRED), before=end)
        left_out["Retired."] = read(listings.positions, retired)
    is_exact = len(part) <= MAX_VALUES
    if is_exact:
        with form.rehearsal(store.sources) as add:
            held, skipped = _rehearse(store, selected, part, add)
        left_out |= skipped
        conditions = [Condition("position", "=", tuple(held))]
    else:
        held, conditions = part, [*wanted.conditions, *_span_of(part)]

    passed = read(listings.size, replace(wanted, after=None)) - waiting if request.after else 0
    return Plan(
        count=len(held),
        is_exact=is_exact,
        left_out=[_omitted(reason, found) for reason, found in left_out.items() if found],
        first=part[0] if part else None,
        last=part[-1] if part else None,
        passed=passed,
        remaining=waiting - len(part),
        size=selected.bank.size,
        body=form.keys(list(map(str, conditions)), request.order) if held else None,
    )


def _rehearse(
    store: Store, selected: Listing, part: Sequence[int], add: AddPuzzle
) -> tuple[Sequence[int], dict[str, Sequence[int]]]:
    """The positions that the writer takes and, by reason, those that it skips."""
    held, skipped = [], dict[str, list[int]]()
    for stored in puzzle_rows.puzzles_at(store.database, selected.bank, [part]):
        if reason := try_to_add(add, stored):
            skipped.setdefault(reason, []).append(stored.position)
        else:
            held.append(stored.position)
    return held, {**skipped}


def _span_of(part: Sequence[int]) -> list[Condition]:
    return [Condition("position", ">=", (min(part),)), Condition("position", "<=", (max(part),))]


def _omitted(reason: str, positions: Sequence[int]) -> Omitted:
    runs = as_ranges(sorted(positions))
    return Omitted(reason, len(positions), [[run[0], run[-1]] for run in runs])
