"""Measuring the puzzles that were stored before banks kept measurements.

It goes in small transactions, from each bank's last such puzzle to its first. So it carries on
after a crash, and several processes may do it at once.
"""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from sqlalchemy import Connection, Row, Text, cast, func, select, update

from puzzlemill.bank.inserting import MeasuredRow, insert_measurements
from puzzlemill.bank.tables import banks, puzzles
from puzzlemill.core.documents import parse_json
from puzzlemill.core.errors import InputError
from puzzlemill.core.record import read_record
from puzzlemill.engines import kinds
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.measurements import Measurements, measure

_Result = TypeVar("_Result")

_BATCH_ROWS, _BATCH_BYTES = 2000, 8 * 2**20
_REPORT_SECONDS = 5
# Plain Python measures this many small puzzles before the compiler could have loaded.
_FEW = 200

_log = logging.getLogger(__name__)


class Transact(Protocol):
    def __call__(self, transaction: Callable[[Connection], _Result], writing: bool) -> _Result: ...


class _Batch(NamedTuple):
    bank_id: int
    unmeasured: int
    rows: list[Row[*tuple[Any, ...]]]
    """By falling position: each one's position, job, kind, difficulty and record."""


def backfill(transact: Transact) -> None:
    """Measure every puzzle that waits for it, and log how far that has come."""
    total, report_at = transact(count_unmeasured, False), 0.0
    while total and (batch := transact(_next_batch, False)):
        if time.monotonic() >= report_at:
            done = total - transact(count_unmeasured, False)
            _log.info("Upgrading the database: %s of %s puzzles.", f"{done:,}", f"{total:,}")
            report_at = time.monotonic() + _REPORT_SECONDS
        measured = [
            (position, job_id, kind, difficulty, _measured(record, one_of_many=total > _FEW))
            for position, job_id, kind, difficulty, record in batch.rows
        ]
        transact(partial(_store, batch, measured), True)


def count_unmeasured(connection: Connection) -> int:
    return int(connection.scalar(select(func.sum(banks.c.unmeasured))) or 0)


def _next_batch(connection: Connection) -> _Batch | None:
    waiting = select(banks.c.id, banks.c.unmeasured).where(banks.c.unmeasured > 0)
    bank = connection.execute(waiting.order_by(banks.c.id).limit(1)).first()
    if bank is None:
        return None
    columns = puzzles.c.position, puzzles.c.job_id, puzzles.c.kind, puzzles.c.difficulty
    query = (
        select(*columns, cast(puzzles.c.record, Text))
        .where(puzzles.c.bank_id == bank.id, puzzles.c.position <= bank.unmeasured)
        .order_by(puzzles.c.position.desc())
        .limit(_BATCH_ROWS)
    )
    rows, size = [], 0
    with connection.execute(query, execution_options={"yield_per": 50}) as found:
        for row in found:
            rows.append(row)
            if (size := size + len(row[4])) > _BATCH_BYTES:
                break
    return _Batch(bank.id, bank.unmeasured, rows)


def _measured(text: str, one_of_many: bool) -> Measurements | None:
    """None for a damaged record. A kind that is not installed has only its grade's metrics."""
    try:
        record = read_record(parse_json(text, "The record"))
        if record["kind"] not in kinds():
            return measure(record, None)
        return CheckedPuzzle(record, one_of_many).measurements()
    except (InputError, KeyError):
        return None


def _store(batch: _Batch, measured: list[MeasuredRow], connection: Connection) -> None:
    """Nothing is stored if another process has done this batch meanwhile."""
    untouched = (banks.c.id == batch.bank_id) & (banks.c.unmeasured == batch.unmeasured)
    left = measured[-1][0] - 1 if measured else 0
    claimed = connection.execute(update(banks).where(untouched).values(unmeasured=left))
    if claimed.rowcount and measured:
        insert_measurements(connection, batch.bank_id, measured[::-1])
