"""Writing new puzzles and their measurements.

They are gathered a column at a time, which makes no Python object for each row.
"""

from collections.abc import Sequence
from operator import attrgetter
from typing import TypeAlias

import msgspec
from sqlalchemy import Connection, bindparam, update

from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.tables import MEASURE_COLUMNS, banks, measurements, puzzles
from puzzlemill.generation.attempts import Candidate
from puzzlemill.generation.measurements import Measurements

MeasuredRow: TypeAlias = tuple[int, int, str, str, Measurements | None]
"""A puzzle's position, job, kind, difficulty and measurements. A damaged record has none."""

_CHANGE_BANK = update(banks).where(banks.c.id == bindparam("bank_id"))


def append_puzzles(
    connection: Connection,
    bank_id: int,
    size: int,
    job_id: int,
    kind: str,
    new: Sequence[Candidate],
) -> None:
    """Add puzzles of one job after the `size` that the bank has. The caller holds its lock.

    Positions are assigned here: a SQL sequence would leave gaps, and commit out of order.
    """
    insert_puzzles(connection, bank_id, size, job_id, kind, new)
    set_bank_size(connection, bank_id, size + len(new))


def set_bank_size(connection: Connection, bank_id: int, size: int) -> None:
    connection.execute(_CHANGE_BANK, {"bank_id": bank_id, "puzzle_count": size})


def insert_puzzles(
    connection: Connection,
    bank_id: int,
    size: int,
    job_id: int,
    kind: str,
    new: Sequence[Candidate],
) -> None:
    """Only the rows. The bank's size must be set in the same transaction, under its lock."""
    if not new:
        return
    shared = {
        "bank_id": [bank_id] * len(new),
        "position": range(size + 1, size + 1 + len(new)),
        "job_id": [job_id] * len(new),
        "kind": [kind] * len(new),
        "difficulty": [each.difficulty for each in new],
    }
    content = {name: list(map(attrgetter(name), new)) for name in ("id", "fingerprint", "record")}
    measured = _measured_columns([each.measurements for each in new])
    dialect_of(connection).insert_rows(connection, puzzles, {**shared, **content})
    dialect_of(connection).insert_rows(connection, measurements, {**shared, **measured})


def insert_measurements(
    connection: Connection, bank_id: int, measured: Sequence[MeasuredRow]
) -> None:
    *fixed, found = zip(*measured, strict=True)
    shared = dict(zip(("position", "job_id", "kind", "difficulty"), fixed, strict=True))
    columns = {"bank_id": [bank_id] * len(measured), **shared, **_measured_columns(found)}
    dialect_of(connection).insert_rows(connection, measurements, columns)


def _measured_columns(found: Sequence[Measurements | None]) -> dict[str, Sequence[object]]:
    """A measure that none of the puzzles has is left out."""
    columns: dict[str, Sequence[object]] = {
        name: [getattr(each, name, None) for each in found]
        for name in ("generator", "surface", "rows", "cols", "score")
    }
    measures = [each.measures if each else {} for each in found]
    names = set().union(*measures)
    for name in filter(names.__contains__, MEASURE_COLUMNS):
        columns[name] = [each.get(name) for each in measures]
    if others := sorted(names.difference(MEASURE_COLUMNS)):
        extras = ({name: each[name] for name in others if name in each} for each in measures)
        columns["other_measures"] = [
            msgspec.json.encode(each).decode() if each else None for each in extras
        ]
    return columns
