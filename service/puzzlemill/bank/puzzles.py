"""Reading a bank's puzzles. A page is a short walk along an index, however large the bank."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from pydantic import Field, field_validator
from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Text,
    cast,
    func,
    select,
    true,
    union_all,
    update,
)

from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import OPEN
from puzzlemill.bank.tables import banks, jobs, puzzles
from puzzlemill.core.documents import parse_json
from puzzlemill.core.errors import NotFoundError, unknown
from puzzlemill.core.params import Options
from puzzlemill.core.record import DIFFICULTIES, Difficulty, Record, read_record
from puzzlemill.core.text import printable
from puzzlemill.engines import engine_for

_LAST_POSITION = 2**62
_PAGE_BYTES = 8 * 2**20
_PAGE_ROWS = 5000


class BankSnapshot(NamedTuple):
    """A bank, as it stood when it was read."""

    id: int
    name: str
    size: int


class Selection(Options):
    kind: str | None = Field(None, description="Only this kind.")
    difficulty: Difficulty | None = Field(None, description="Only this band.")
    after: int = Field(0, ge=0, le=_LAST_POSITION, description="Only later positions.")
    limit: int | None = Field(None, ge=0, le=_LAST_POSITION, description="At most this many.")

    @field_validator("kind")
    @classmethod
    def _is_a_kind(cls, kind: str | None) -> str | None:
        return None if kind is None else engine_for(kind).kind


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
        """The record plus its place in the bank, as one line of JSON."""
        retired = {"retired": True} if self.retired else {}
        tail = msgspec.json.encode(
            {"bank": self.bank, "position": self.position, **retired, **extra}
        )
        return b"%s,%s\n" % (self.text.rstrip()[:-1].encode(), tail[1:])

    def record(self) -> Record:
        return read_record(parse_json(self.line().decode(), f"The record {self.id}"))


def find_bank(connection: Connection, name: str) -> BankSnapshot | None:
    row = connection.execute(select(banks).where(banks.c.name == name)).first()
    return BankSnapshot(*row) if row else None


def get_bank(connection: Connection, name: str) -> BankSnapshot:
    if snapshot := find_bank(connection, name):
        return snapshot
    if names := list(connection.scalars(select(banks.c.name).order_by(banks.c.id))):
        raise NotFoundError(str(unknown("bank", name, names)), "bank")
    raise NotFoundError("This database has no bank yet. `puzzlemill generate` starts one.", "bank")


def overview(connection: Connection, only: str | None = None) -> list[dict[str, Any]]:
    """Each bank's name, size, puzzles of each kind and number of unfinished jobs."""
    totals = connection.execute(
        select(banks.c.name, jobs.c.kind, func.sum(jobs.c.stored))
        .add_columns(func.count().filter(jobs.c.state.in_(OPEN)))
        .join_from(banks, jobs)
        .where(true() if only is None else banks.c.name == only)
        .group_by(banks.c.id, banks.c.name, jobs.c.kind)
        .order_by(banks.c.id, jobs.c.kind)
    )
    found: dict[str, dict[str, Any]] = {}
    for name, kind, stored, unfinished in totals:
        bank = found.setdefault(name, {"name": name, "puzzles": 0, "kinds": {}, "unfinished": 0})
        bank["kinds"][kind] = int(stored)
        bank["puzzles"] += int(stored)
        bank["unfinished"] += unfinished
    return list(found.values())


def bands(connection: Connection, snapshot: BankSnapshot) -> dict[str, dict[Difficulty, int]]:
    """How many puzzles of each kind are in each band. This one walks the bank's whole index."""
    groups = puzzles.c.kind, puzzles.c.difficulty
    held = puzzles.c.bank_id == snapshot.id, puzzles.c.position <= snapshot.size
    found: dict[str, dict[Difficulty, int]] = {}
    for kind, difficulty, number in connection.execute(
        select(*groups, func.count()).where(*held).group_by(*groups).order_by(*groups)
    ):
        found.setdefault(kind, dict.fromkeys(DIFFICULTIES, 0))[difficulty] = number
    return found


def find_puzzle(connection: Connection, bank: str | None, puzzle_id: str) -> StoredPuzzle | None:
    """From the bank that is named, or else from the oldest that holds the puzzle."""
    query = _select_puzzles().add_columns(banks.c.name).join_from(puzzles, banks)
    query = query.where(_has_id(puzzle_id))
    if bank is not None:
        query = query.where(banks.c.name == bank)
    row = connection.execute(query.order_by(puzzles.c.bank_id).limit(1)).first()
    return StoredPuzzle(row.name, *row[:-1]) if row else None


def holders(connection: Connection, puzzle_id: str) -> list[str]:
    """The names of the banks that have a puzzle, oldest first."""
    query = select(banks.c.name).join_from(puzzles, banks).where(_has_id(puzzle_id))
    return list(connection.scalars(query.order_by(banks.c.id)))


def get_puzzle(connection: Connection, bank: str, puzzle_id: str) -> StoredPuzzle:
    if stored := find_puzzle(connection, bank, puzzle_id):
        return stored
    others = holders(connection, puzzle_id)
    elsewhere = f" It is in the bank {others[0]!r}." if others else ""
    raise NotFoundError(f"The bank {bank!r} has no puzzle {puzzle_id!r}.{elsewhere}")


def retire(connection: Connection, bank: str, puzzle_id: str) -> None:
    position = get_puzzle(connection, bank, puzzle_id).position
    place = (puzzles.c.bank_id == get_bank(connection, bank).id) & (puzzles.c.position == position)
    connection.execute(update(puzzles).where(place).values(retired=True))


def stored_puzzles(
    database: Database, snapshot: BankSnapshot, selection: Selection
) -> Iterator[StoredPuzzle]:
    """The selected puzzles in order, a page at a time, up to the size that the bank had."""
    after, rows = selection.after, 1
    left = _LAST_POSITION if selection.limit is None else selection.limit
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
    """Up to `rows` puzzles. A page stops early where small puzzles give way to large ones."""
    in_bank = puzzles.c.bank_id == snapshot.id
    ahead = puzzles.c.position.between(after + 1, snapshot.size)
    if selection.kind or selection.difficulty:
        of_jobs = select(jobs.c.kind).where(jobs.c.bank_id == snapshot.id).distinct()
        kinds = [selection.kind] if selection.kind else list(connection.scalars(of_jobs))
        # The index is in position order only within one kind and band, so merge each one's start.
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
