"""Stored puzzles: listing them, finding one, and replaying it.

A list passes over a damaged record, and names it in a warning.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypedDict, TypeVar

from puzzlemill.bank import banks as bank_rows
from puzzlemill.bank import puzzles as puzzle_rows
from puzzlemill.bank.puzzles import StoredPuzzle as StoredPuzzle
from puzzlemill.bank.small_pages import read_small_page
from puzzlemill.core.errors import DamagedRecordError, NotFoundError, reported_as_damage
from puzzlemill.core.record import Difficulty, Record, shaped
from puzzlemill.core.results import MessageText, result
from puzzlemill.core.warnings import collected_warnings, warn
from puzzlemill.generation.measurements import Measurements
from puzzlemill.generation.replay import Replayer
from puzzlemill.generation.selection import Selection
from puzzlemill.services.store import Store

_Form = TypeVar("_Form")

_MEASURED_AT_ONCE = 1000


class _Board(TypedDict):
    """What the puzzles of every kind have."""

    surface: str
    rows: int
    cols: int


@dataclass(frozen=True)
class LinePage:
    lines: list[bytes]
    """Export lines. Only an empty page means that there are no more for now."""
    next: int
    """The `after` of the next page."""
    warnings: list[str]


@result
@dataclass(frozen=True)
class PuzzleSummary:
    position: int
    id: str
    kind: str
    generator: str
    surface: str
    rows: int
    cols: int
    difficulty: Difficulty
    score: int
    retired: bool
    job: int
    measures: dict[str, int]


@result
@dataclass(frozen=True)
class SummaryPage:
    puzzles: list[PuzzleSummary]
    more: bool
    """Whether the limit left any out."""
    next: int | None
    """The `after` that lists those, unless the list has an order of its own."""
    warnings: list[MessageText]


def list_records(store: Store, bank: str, selection: Selection) -> Iterator[Record]:
    """Those that the bank holds now, read a page at a time. A bank with no job yet has none."""
    snapshot = store.database.read(bank_rows.find_bank, bank)
    found = puzzle_rows.stored_puzzles(store.database, snapshot, selection) if snapshot else ()
    return intact(found, StoredPuzzle.record)


def list_summaries(store: Store, bank: str, selection: Selection) -> SummaryPage:
    snapshot, limit = store.database.read(bank_rows.get_bank, bank), selection.limit
    one_more = selection.model_copy(update={"limit": None if limit is None else limit + 1})
    found = puzzle_rows.stored_puzzles(store.database, snapshot, one_more)
    wanted, reached, summaries = islice(found, limit), selection.after, list[PuzzleSummary]()
    with collected_warnings() as warnings:
        while some := list(islice(wanted, _MEASURED_AT_ONCE)):
            summaries += summaries_of(store, snapshot, some)
            reached = some[-1].position
    more = next(found, None) is not None
    return SummaryPage(summaries, more, reached if more and not selection.order else None, warnings)


def summaries_of(
    store: Store, snapshot: bank_rows.BankSnapshot, puzzles: Sequence[StoredPuzzle]
) -> list[PuzzleSummary]:
    positions = [stored.position for stored in puzzles]
    measured = store.database.read(puzzle_rows.read_measurements, snapshot, positions)
    return list(intact(puzzles, partial(_summary, measured)))


def page_of_lines(store: Store, bank: str, selection: Selection, most: int) -> LinePage:
    """The first few of the selection: up to `most`, and fewer if they are large."""
    database = store.database
    snapshot = database.look_up(bank_rows.get_bank, bank)
    with collected_warnings() as warnings:
        while positions := database.look_up(
            puzzle_rows.select_positions, snapshot, selection, most
        ):
            lines, covered = database.look_up(read_small_page, snapshot, positions), len(positions)
            if lines is None:
                found, covered = database.read(puzzle_rows.read_page, snapshot, positions)
                lines = list(intact(found, StoredPuzzle.line))
            if selection.order:
                return LinePage(lines, 0, warnings)
            selection = selection.model_copy(update={"after": positions[covered - 1]})
            if lines:
                return LinePage(lines, selection.after, warnings)
    return LinePage([], max(selection.after, snapshot.size), warnings)


def intact(found: Iterable[StoredPuzzle], read: Callable[[StoredPuzzle], _Form]) -> Iterator[_Form]:
    """Each puzzle as `read` gives it, with a warning in place of any that is damaged."""
    for stored in found:
        try:
            form = read(stored)
        except DamagedRecordError as error:
            warn(error.as_warning)
        else:
            yield form


def find_puzzle(store: Store, bank: str | None, puzzle_id: str) -> StoredPuzzle | None:
    """With no bank named, from the oldest bank that holds it."""
    return store.database.look_up(puzzle_rows.find_puzzle, bank, puzzle_id)


def get_puzzle(store: Store, bank: str | None, puzzle_id: str) -> StoredPuzzle:
    """Like `find_puzzle`, but its error names any other bank that holds the puzzle."""
    if stored := find_puzzle(store, bank, puzzle_id):
        return stored
    if bank is None:
        raise NotFoundError(f"There is no puzzle {puzzle_id!r:.60}.", "id")
    others = list(filter(store.reaches, store.database.read(puzzle_rows.banks_holding, puzzle_id)))
    elsewhere = f" It is in the bank {others[0]!r}." if others else ""
    raise NotFoundError(f"The bank {bank!r} has no puzzle {puzzle_id!r:.60}.{elsewhere}", "id")


def replay_puzzle(store: Store, stored: StoredPuzzle) -> Record:
    """Make it again from its recipe. Raises `MismatchError` if the two differ."""
    return Replayer(store.sources).confirm(stored.record())


def _summary(
    by_position: Mapping[int, tuple[Difficulty, Measurements | None]], stored: StoredPuzzle
) -> PuzzleSummary:
    record = stored.record()
    with reported_as_damage(stored.id):
        puzzle, grade = shaped(record["puzzle"], _Board, "a puzzle"), record["grade"]
    _, measured = by_position.get(stored.position, (None, None))
    return PuzzleSummary(
        position=stored.position,
        id=stored.id,
        kind=record["kind"],
        generator=record["recipe"]["generator"],
        surface=puzzle["surface"],
        rows=puzzle["rows"],
        cols=puzzle["cols"],
        difficulty=grade["difficulty"],
        score=grade["score"],
        retired=stored.retired,
        job=stored.job_id,
        measures=measured.measures if measured else {},
    )
