"""The banks themselves: their names, sizes and totals."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select, true

from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.ids import new_id
from puzzlemill.bank.jobs import OPEN, deleted_meanwhile
from puzzlemill.bank.tables import banks, jobs, measurements
from puzzlemill.core.errors import NotFoundError, unknown
from puzzlemill.core.record import DIFFICULTIES, Difficulty

_NAMED = select(banks.c.id, banks.c.name, banks.c.puzzle_count).filter_by(name=bindparam("name"))
_NAMED_AND_LOCKED = _NAMED.with_for_update(key_share=True)


class BankSnapshot(NamedTuple):
    """A bank, as it stood when it was read."""

    id: int
    name: str
    size: int


class Totals(NamedTuple):
    name: str
    kinds: dict[str, int]
    """How many puzzles of each kind."""
    unfinished: int
    """How many jobs are queued or running."""


def any_bank(connection: Connection) -> bool:
    return connection.scalar(select(banks.c.id).limit(1)) is not None


def find_bank(connection: Connection, name: str, lock: bool = False) -> BankSnapshot | None:
    """With `lock`, the bank as it stands once its lock is held, which is until the commit."""
    row = connection.execute(_NAMED_AND_LOCKED if lock else _NAMED, {"name": name}).first()
    return BankSnapshot(*row) if row else None


def get_bank(connection: Connection, name: str, lock: bool = False) -> BankSnapshot:
    if snapshot := find_bank(connection, name, lock):
        return snapshot
    if names := list(connection.scalars(select(banks.c.name).order_by(banks.c.id))):
        raise NotFoundError(str(unknown("bank", name, names)), "bank")
    raise NotFoundError("This database has no bank yet. `puzzlemill generate` starts one.", "bank")


def locked_bank(connection: Connection, name: str) -> BankSnapshot:
    return get_bank(connection, name, lock=True)


def same_bank(connection: Connection, earlier: BankSnapshot, lock: bool = False) -> BankSnapshot:
    """That bank as it stands now. If it was deleted, a new one of its name will not do."""
    snapshot = find_bank(connection, earlier.name, lock)
    if snapshot is None or snapshot.id != earlier.id:
        raise deleted_meanwhile(earlier.name)
    return snapshot


def open_bank(connection: Connection, name: str) -> BankSnapshot:
    """Like `locked_bank`, but it creates a bank that does not exist, or is deleted meanwhile."""
    while (snapshot := find_bank(connection, name, lock=True)) is None:
        create = dialect_of(connection).insert(banks).on_conflict_do_nothing()
        connection.execute(create, {"name": name, **new_id(connection, banks)})
    return snapshot


def totals(connection: Connection, only: str | None = None) -> list[Totals]:
    """Each bank's, oldest first. They are summed from its jobs, so no puzzle is read."""
    rows = connection.execute(
        select(banks.c.name, jobs.c.kind, func.sum(jobs.c.stored))
        .add_columns(func.count().filter(jobs.c.state.in_(OPEN)))
        .join_from(banks, jobs)
        .where(true() if only is None else banks.c.name == only)
        .group_by(banks.c.id, banks.c.name, jobs.c.kind)
        .order_by(banks.c.id, jobs.c.kind)
    )
    found: dict[str, Totals] = {}
    for name, kind, stored, unfinished in rows:
        so_far = found.get(name, Totals(name, {}, 0))
        found[name] = Totals(
            name, so_far.kinds | {kind: int(stored)}, so_far.unfinished + unfinished
        )
    return list(found.values())


def count_by_difficulty(
    connection: Connection, snapshot: BankSnapshot
) -> dict[str, dict[Difficulty, int]]:
    """For each kind, how many puzzles have each difficulty. It scans the whole bank."""
    groups = measurements.c.kind, measurements.c.difficulty
    held = measurements.c.bank_id == snapshot.id, measurements.c.position <= snapshot.size
    found: dict[str, dict[Difficulty, int]] = {}
    for kind, difficulty, number in connection.execute(
        select(*groups, func.count()).where(*held).group_by(*groups).order_by(*groups)
    ):
        found.setdefault(kind, dict.fromkeys(DIFFICULTIES, 0))[difficulty] = number
    return found
