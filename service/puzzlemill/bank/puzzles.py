"""Reading a bank's puzzles. A page costs one short index scan, however large the bank."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Text,
    cast,
    select,
    union_all,
    update,
)

from puzzlemill.bank.banks import BankSnapshot, get_bank
from puzzlemill.bank.database import Database
from puzzlemill.bank.tables import banks, jobs, puzzles
from puzzlemill.core.documents import parse_json
from puzzlemill.core.errors import reported_as_damage
from puzzlemill.core.record import DIFFICULTIES, Record, read_record
from puzzlemill.core.text import printable
from puzzlemill.generation.selection import LAST_POSITION, Selection

_PAGE_BYTES = 8 * 2**20
_PAGE_ROWS = 5000


class StoredPuzzle(NamedTuple):
    """A stored puzzle, with its record still as text."""

    bank: str
    position: int
    id: str
    job_id: int
    retired: bool
    fingerprint: bytes
    text: str

    def line(self, **extra: object) -> bytes:
        """The export line: the record and its place in the bank, as one line of JSON."""
        retired = {"retired": True} if self.retired else {}
        tail = msgspec.json.encode(
            {"bank": self.bank, "position": self.position, **retired, **extra}
        )
        return b"%s,%s\n" % (self.text.rstrip()[:-1].encode(), tail[1:])

    def record(self) -> Record:
        with reported_as_damage(self.id):
            return read_record(parse_json(self.line().decode(), "Its record"))


def find_puzzle(connection: Connection, bank: str | None, puzzle_id: str) -> StoredPuzzle | None:
    """From the bank that is named, or else from the oldest that holds the puzzle."""
    query = _select_puzzles().add_columns(banks.c.name).join_from(puzzles, banks)
    query = query.where(_has_id(puzzle_id))
    if bank is not None:
        query = query.where(banks.c.name == bank)
    row = connection.execute(query.order_by(puzzles.c.bank_id).limit(1)).first()
    return StoredPuzzle(row.name, *row[:-1]) if row else None


def banks_holding(connection: Connection, puzzle_id: str) -> list[str]:
    """The names of the banks that have a puzzle, oldest first."""
    query = select(banks.c.name).join_from(puzzles, banks).where(_has_id(puzzle_id))
    return list(connection.scalars(query.order_by(banks.c.id)))


def retire(connection: Connection, stored: StoredPuzzle) -> None:
    bank_id = get_bank(connection, stored.bank).id
    place = (puzzles.c.bank_id == bank_id) & (puzzles.c.position == stored.position)
    connection.execute(update(puzzles).where(place).values(retired=True))


def stored_puzzles(
    database: Database, snapshot: BankSnapshot, selection: Selection
) -> Iterator[StoredPuzzle]:
    """The selected puzzles in order, a page at a time, up to the size that the bank had."""
    after, rows = selection.after, 1
    left = LAST_POSITION if selection.limit is None else selection.limit
    while left and (found := database.read(page, snapshot, selection, after, min(rows, left))):
        yield from found
        after, left = found[-1].position, left - len(found)
        largest = max(len(stored.text) for stored in found)
        rows = max(1, min(8 * rows, _PAGE_ROWS, _PAGE_BYTES // largest))


def holds_more_than(
    connection: Connection, snapshot: BankSnapshot, selection: Selection, most: int
) -> bool:
    if selection.limit is not None and selection.limit <= most:
        return False
    wanted = {"bank_id": snapshot.id, "kind": selection.kind, "difficulty": selection.difficulty}
    query = select(puzzles.c.position).filter_by(**{k: v for k, v in wanted.items() if v})
    beyond = query.where(puzzles.c.position > selection.after).offset(most).limit(1)
    return connection.scalar(beyond) is not None


def page(
    connection: Connection, snapshot: BankSnapshot, selection: Selection, after: int, rows: int
) -> list[StoredPuzzle]:
    """Up to `rows` puzzles, or fewer once their records pass twice `_PAGE_BYTES`."""
    in_bank = puzzles.c.bank_id == snapshot.id
    ahead = puzzles.c.position.between(after + 1, snapshot.size)
    if selection.kind or selection.difficulty:
        of_jobs = select(jobs.c.kind).where(jobs.c.bank_id == snapshot.id).distinct()
        kinds = [selection.kind] if selection.kind else list(connection.scalars(of_jobs))
        # The index is in position order only within one kind and difficulty, so take the first
        # rows of each such pair, and merge them.
        starts = [
            select(puzzles.c.position)
            .where(in_bank, puzzles.c.kind == kind, puzzles.c.difficulty == difficulty, ahead)
            .order_by(puzzles.c.position)
            .limit(rows)
            .subquery()
            .select()
            for kind in kinds
            for difficulty in ([selection.difficulty] if selection.difficulty else DIFFICULTIES)
        ]
        merged = connection.scalars(union_all(*starts).order_by("position").limit(rows)).all()
        ahead = puzzles.c.position.in_(merged)
    query = _select_puzzles().where(in_bank, ahead).order_by(puzzles.c.position).limit(rows)
    taken, size = [], 0
    with connection.execute(query, execution_options={"yield_per": 50}) as found:
        for row in found:
            taken.append(StoredPuzzle(snapshot.name, *row))
            size += len(taken[-1].text)
            if size > 2 * _PAGE_BYTES:
                break
    return taken


def _has_id(puzzle_id: str) -> ColumnElement[bool]:
    return puzzles.c.id == printable(str(puzzle_id).strip().lower())


def _select_puzzles() -> Select[*tuple[Any, ...]]:
    columns = puzzles.c.position, puzzles.c.id, puzzles.c.job_id, puzzles.c.retired
    return select(*columns, puzzles.c.fingerprint, cast(puzzles.c.record, Text))
