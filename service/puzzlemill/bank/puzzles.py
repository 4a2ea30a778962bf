"""Reading a bank's puzzles: one by its id, or a selection a page at a time."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Select, Text, bindparam, cast, select

from puzzlemill.bank.banks import BankSnapshot, same_bank
from puzzlemill.bank.database import Database
from puzzlemill.bank.selecting import matching, ordering
from puzzlemill.bank.tables import MEASURE_COLUMNS, banks, measurements, puzzles
from puzzlemill.core.documents import parse_json
from puzzlemill.core.errors import InputError, reported_as_damage
from puzzlemill.core.record import Difficulty, Record, read_record
from puzzlemill.core.text import printable
from puzzlemill.generation.measurements import Measurements
from puzzlemill.generation.selection import LAST_POSITION, Selection

_PAGE_BYTES = 8 * 2**20
MOST_PAGE_BYTES = 2 * _PAGE_BYTES
_PAGE_ROWS = 5000

# Building a query costs more than running it, so those that a server makes most are built once.
_STORED: Select[*tuple[Any, ...]] = select(
    *puzzles.c["position", "id", "job_id", "retired", "fingerprint", "corrected_clues"],
    cast(puzzles.c.record, Text),
)
_HOLDERS = (
    _STORED.add_columns(banks.c.name)
    .join_from(puzzles, banks)
    .where(puzzles.c.id == bindparam("id"))
    .order_by(puzzles.c.bank_id)
)
_IN_THE_OLDEST_BANK = _HOLDERS.limit(1)
_IN_THE_NAMED_BANK = _HOLDERS.where(banks.c.name == bindparam("bank"))


class _Outline(msgspec.Struct, gc=False):
    """The parts of every record. Decoding checks the syntax of those it keeps as raw text."""

    id: str
    recipe: msgspec.Raw
    puzzle: msgspec.Raw
    solution: msgspec.Raw
    grade: msgspec.Raw


read_outline = msgspec.json.Decoder(_Outline).decode


class StoredPuzzle(NamedTuple):
    """A puzzle's row, with its record still as text."""

    bank: str
    position: int
    id: str
    job_id: int
    retired: bool
    fingerprint: bytes
    corrected_clues: dict[str, str] | None
    text: str

    def intact_text(self) -> bytes:
        """The record as one line. Raises `DamagedRecordError` unless it is this puzzle's, whole."""
        try:
            text = self.text.strip().encode()
            holds = read_outline(text).id
        except UnicodeError:
            fault = "It is not UTF-8 text."
        except (msgspec.DecodeError, RecursionError) as error:
            fault = f"It is not a whole record: {error}."
        else:
            if holds == self.id:
                return text.replace(b"\n", b"").replace(b"\r", b"")
            fault = f"It holds the record of {holds:.60}."
        with reported_as_damage(self.id):
            raise InputError(fault)

    def line(self) -> bytes:
        edits = self.retired, self.corrected_clues
        return export_line(self.intact_text(), self.bank, self.position, *edits)

    def record(self) -> Record:
        line = self.line().decode()
        with reported_as_damage(self.id):
            return read_record(parse_json(line, "It"))


def export_line(
    record: bytes, bank: str, position: int, retired: bool, clues: dict[str, str] | None
) -> bytes:
    """A sound record, with its place in the bank and what editors have done to it."""
    added: dict[str, object] = {"bank": bank, "position": position}
    if retired:
        added["retired"] = True
    if clues:
        added["corrected_clues"] = clues
    return b"%s,%s\n" % (record[:-1], msgspec.json.encode(added)[1:])


def find_puzzle(connection: Connection, bank: str | None, puzzle_id: str) -> StoredPuzzle | None:
    """From the bank that is named, or else from the oldest that holds the puzzle."""
    query = _IN_THE_OLDEST_BANK if bank is None else _IN_THE_NAMED_BANK
    row = connection.execute(query, {"id": _as_stored(puzzle_id), "bank": bank}).first()
    return StoredPuzzle(row[-1], *row[:-1]) if row else None


def id_at(connection: Connection, snapshot: BankSnapshot, position: int) -> str | None:
    query: Select[str] = select(puzzles.c.id).filter_by(bank_id=snapshot.id, position=position)
    return connection.scalar(query)


def banks_holding(connection: Connection, puzzle_id: str) -> list[str]:
    """The names of the banks that have a puzzle, oldest first."""
    query = _HOLDERS.with_only_columns(banks.c.name)
    return list(connection.scalars(query, {"id": _as_stored(puzzle_id)}))


def stored_puzzles(
    database: Database, snapshot: BankSnapshot, selection: Selection
) -> Iterator[StoredPuzzle]:
    """The selected puzzles among those that the snapshot had. No transaction is kept open."""
    return puzzles_at(database, snapshot, _selected_positions(database, snapshot, selection))


def puzzles_at(
    database: Database, snapshot: BankSnapshot, batches: Iterable[Sequence[int]]
) -> Iterator[StoredPuzzle]:
    """The puzzles at each batch of positions in turn, read a page at a time."""
    rows = 1  # It grows once the size of the records is known.
    for positions in batches:
        done = 0
        while done < len(positions):
            page = database.read(read_page, snapshot, positions[done : done + rows])
            yield from page.puzzles
            done += page.covered
            largest = max((len(stored.text) for stored in page.puzzles), default=1)
            rows = max(1, min(8 * rows, _PAGE_ROWS, _PAGE_BYTES // max(largest, 1)))
    database.read(same_bank, snapshot)  # A deleted bank would seem to have ended early.


def select_positions(
    connection: Connection, snapshot: BankSnapshot, selection: Selection, most: int
) -> Sequence[int]:
    """The first positions that the selection takes, in its order. Its own limit is not applied."""
    if not selection.conditions and not selection.order:
        return range(selection.after + 1, snapshot.size + 1)[:most]
    query = _selected(snapshot, selection).order_by(*ordering(connection, selection.order))
    in_parts = {"yield_per": _PAGE_ROWS} if most > _PAGE_ROWS else {}
    with connection.execute(query.limit(most), execution_options=in_parts) as found:
        return array("q", found.scalars())


def holds_more_than(
    connection: Connection, snapshot: BankSnapshot, selection: Selection, most: int
) -> bool:
    if snapshot.size <= most or (selection.limit is not None and selection.limit <= most):
        return False
    return connection.scalar(_selected(snapshot, selection).offset(most).limit(1)) is not None


class Page(NamedTuple):
    puzzles: list[StoredPuzzle]
    covered: int
    """How many of the positions that were asked for it answers, counting any that have no row."""


def read_page(connection: Connection, snapshot: BankSnapshot, positions: Sequence[int]) -> Page:
    """The puzzles at these positions, in their order. It stops early if the records are large."""
    if not positions:
        return Page([], 0)
    among = _among(puzzles.c.position, positions)
    query = _STORED.where(puzzles.c.bank_id == snapshot.id, among)
    found: dict[int, StoredPuzzle] = {}
    size, reached = 0, LAST_POSITION
    with connection.execute(
        query.order_by(puzzles.c.position), execution_options={"yield_per": 50}
    ) as rows:
        for row in rows:
            stored = found[row[0]] = StoredPuzzle(snapshot.name, *row)
            if (size := size + len(stored.text)) > MOST_PAGE_BYTES:
                reached = stored.position
                break
    covered = list(takewhile(lambda position: position <= reached, positions))
    if not covered:
        return read_page(connection, snapshot, positions[: len(positions) // 2])
    return Page([found[position] for position in covered if position in found], len(covered))


def read_all(
    connection: Connection, snapshot: BankSnapshot, positions: Sequence[int]
) -> list[StoredPuzzle]:
    found: list[StoredPuzzle] = []
    while positions:
        page = read_page(connection, snapshot, positions)
        found, positions = found + page.puzzles, positions[page.covered :]
    return found


def read_measurements(
    connection: Connection, snapshot: BankSnapshot, positions: Sequence[int]
) -> dict[int, tuple[Difficulty, Measurements | None]]:
    """By position, each puzzle's difficulty and measurements. A damaged record may have none."""
    of = measurements.c
    fixed = of.generator, of.surface, of.rows, of.cols, of.score
    query = select(of.position, of.difficulty, of.other_measures, *fixed, *of[MEASURE_COLUMNS])
    query = query.where(of.bank_id == snapshot.id, _among(of.position, positions))
    found: dict[int, tuple[Difficulty, Measurements | None]] = {}
    for row in connection.execute(query):
        position, difficulty, others, generator, surface, rows, cols, score, *values = row
        named = zip(MEASURE_COLUMNS, values, strict=True)
        measures = {name: value for name, value in named if value is not None} | (others or {})
        measured = Measurements(generator, surface, rows, cols, score, measures)
        found[position] = difficulty, None if generator is None else measured
    return found


def _among(column: ColumnElement[int], positions: Sequence[int]) -> ColumnElement[bool]:
    if isinstance(positions, range):
        return column.between(positions.start, positions.stop - 1)
    return column.in_(list(positions))


def _selected_positions(
    database: Database, snapshot: BankSnapshot, selection: Selection
) -> Iterator[Sequence[int]]:
    """In position order they come in parts. In any other, one query has to sort them all."""
    left = LAST_POSITION if selection.limit is None else selection.limit
    while left:
        most = left if selection.order else min(left, _PAGE_ROWS)
        positions = database.read(select_positions, snapshot, selection, most)
        yield positions
        if len(positions) < most:
            return
        left -= most
        selection = selection.model_copy(update={"after": positions[-1]})


def _selected(snapshot: BankSnapshot, selection: Selection) -> Select[int]:
    ahead = measurements.c.position.between(selection.after + 1, snapshot.size)
    return matching(snapshot.id, selection.conditions, selection.order).where(ahead)


def _as_stored(puzzle_id: str) -> str:
    return printable(str(puzzle_id).strip().lower())
