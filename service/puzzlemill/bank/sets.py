"""Sets: some of a bank's puzzles, in order, that one secret link opens.

A set is found by the hash of its link's secret. The secret itself is kept beside the hash only so
that its owner can be shown the link again.
"""

import hashlib
import secrets
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, NamedTuple, Self

from sqlalchemy import Connection, Select, select, update

from puzzlemill.bank.banks import BankSnapshot, same_bank
from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.tables import banks, puzzle_sets, puzzles
from puzzlemill.core.record import Difficulty

_SECRET_BYTES = 16


@dataclass(frozen=True, kw_only=True)
class StoredSet:
    id: str
    digest: str = ""
    secret: str | None = None
    title: str
    positions: list[int]
    hints: bool
    answers: bool
    created: str
    withdrawn: str | None = None

    def with_new_link(self) -> Self:
        secret = secrets.token_hex(_SECRET_BYTES)
        return replace(self, digest=_digest(secret), secret=None if self.withdrawn else secret)


class Member(NamedTuple):
    """One of a set's puzzles."""

    number: int
    """Its place in the set, from 1. Retiring the others does not change it."""
    kind: str
    difficulty: Difficulty


def insert_set(connection: Connection, bank_id: int, stored: StoredSet) -> bool:
    """Whether it was stored, which it is not if a set has that link already."""
    add = dialect_of(connection).insert(puzzle_sets).values(bank_id=bank_id, **asdict(stored))
    unless_taken = add.on_conflict_do_nothing().returning(puzzle_sets.c.id)
    return connection.scalar(unless_taken) is not None


def add_set(connection: Connection, snapshot: BankSnapshot, stored: StoredSet) -> None:
    """The lock keeps the bank from being deleted meanwhile."""
    insert_set(connection, same_bank(connection, snapshot, lock=True).id, stored)


def sets_of(connection: Connection, snapshot: BankSnapshot) -> list[StoredSet]:
    """Oldest first."""
    own = _select_sets().where(puzzle_sets.c.bank_id == snapshot.id)
    rows = connection.execute(own.order_by(puzzle_sets.c.created, puzzle_sets.c.id))
    return [StoredSet(**row) for row in rows.mappings()]


def set_with_id(connection: Connection, snapshot: BankSnapshot, set_id: str) -> StoredSet | None:
    query = _select_sets().filter_by(bank_id=snapshot.id, id=set_id)
    row = connection.execute(query).mappings().first()
    return StoredSet(**row) if row else None


def set_with_secret(connection: Connection, secret: str) -> tuple[BankSnapshot, StoredSet] | None:
    bank = select(banks.c.id, banks.c.name, banks.c.puzzle_count).join_from(puzzle_sets, banks)
    query = bank.add_columns(puzzle_sets.c.id).where(puzzle_sets.c.digest == _digest(secret))
    if row := connection.execute(query).first():
        snapshot = BankSnapshot(*row[:-1])
        if stored := set_with_id(connection, snapshot, row[-1]):
            return snapshot, stored
    return None


def withdraw_set(connection: Connection, snapshot: BankSnapshot, set_id: str, now: str) -> None:
    still_open = update(puzzle_sets).filter_by(bank_id=snapshot.id, id=set_id, withdrawn=None)
    connection.execute(still_open.values(withdrawn=now, secret=None))


def members(connection: Connection, snapshot: BankSnapshot, stored: StoredSet) -> list[Member]:
    """The set's puzzles that are not retired, in its order."""
    query = select(puzzles.c.position, puzzles.c.kind, puzzles.c.difficulty).where(
        puzzles.c.bank_id == snapshot.id,
        puzzles.c.position.in_(stored.positions),
        ~puzzles.c.retired,
    )
    found = {position: rest for position, *rest in connection.execute(query)}
    numbered = enumerate(stored.positions, 1)
    return [Member(number, *found[position]) for number, position in numbered if position in found]


def _select_sets() -> Select[*tuple[Any, ...]]:
    return select(*(puzzle_sets.c[each.name] for each in fields(StoredSet)))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
