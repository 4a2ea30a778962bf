"""Writing new puzzles and their measurements."""

from collections.abc import Sequence
from typing import TypeAlias

import msgspec
from sqlalchemy import Connection, update

from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.tables import MEASURE_COLUMNS, banks, measurements, puzzles
from puzzlemill.generation.attempts import Candidate
from puzzlemill.generation.measurements import Measurements

MeasuredRow: TypeAlias = tuple[int, int, str, str, Measurements | None]
"""A puzzle's position, job, kind, difficulty and measurements. A damaged record has none."""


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
    connection.execute(update(banks).where(banks.c.id == bank_id).values(puzzle_count=size))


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
    placed = list(enumerate(new, size + 1))
    dialect_of(connection).insert_rows(
        connection,
        puzzles,
        "bank_id, position, job_id, id, fingerprint, kind, difficulty, record",
        [
            (bank_id, at, job_id, each.id, each.fingerprint, kind, each.difficulty, each.record)
            for at, each in placed
        ],
    )
    measured = [(at, job_id, kind, each.difficulty, each.measurements) for at, each in placed]
    insert_measurements(connection, bank_id, measured)


def insert_measurements(
    connection: Connection, bank_id: int, measured: Sequence[MeasuredRow]
) -> None:
    names = set().union(*(found.measures for *_, found in measured if found))
    columns = [name for name in MEASURE_COLUMNS if name in names]
    others = sorted(names.difference(columns))

    def values(found: Measurements | None) -> tuple[object, ...]:
        if found is None:
            return (None,) * (6 + len(columns))
        measures = found.measures
        extra = {name: measures[name] for name in others if name in measures} if others else None
        return (
            *(found.generator, found.surface, found.rows, found.cols, found.score),
            msgspec.json.encode(extra).decode() if extra else None,
            *map(measures.get, columns),
        )

    fixed = "bank_id, position, job_id, kind, difficulty, generator, surface, rows, cols, score"
    dialect_of(connection).insert_rows(
        connection,
        measurements,
        ", ".join([fixed, "other_measures", *columns]),
        [
            (bank_id, position, job_id, kind, difficulty, *values(found))
            for position, job_id, kind, difficulty, found in measured
        ],
    )
