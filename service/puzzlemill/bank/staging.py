"""Taking in the results of Celery workers, which arrive in any order, and many at once.

A result that is not the job's next is staged in its chunk's row. No lock is needed for that.

Nearly all of a fold's time goes on inserting rows, so on PostgreSQL those are **written ahead**. A
chunk's forecast is that the loop will keep all its candidates, and the forecasts of the chunks
before it then give its positions. Several workers insert their chunks at once, each in a
transaction of its own, which nobody else can see. Each then waits for the one before it, takes the
bank's lock, runs the serial loop, and commits only if the loop keeps just those puzzles at just
those positions. The unique index stands in for the search for duplicates.

A wrong forecast costs only time: the rows are rolled back, and the chunk is folded under the lock.
"""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, select, update

from puzzlemill.bank.chunks import chunk_at, staged_values
from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.fold import fold, fold_written
from puzzlemill.bank.inserting import insert_puzzles
from puzzlemill.bank.jobs import Job, Turn, current_turn, versions_of
from puzzlemill.bank.tables import banks, chunks, jobs
from puzzlemill.generation.attempts import ChunkResult, unpack_result

MOST_WRITERS = 16
"""How many of one bank's chunks are written at once. Each takes a connection."""

# In one statement, so that the bank's size and the job's progress are of the same moment.
_EARLIEST_STAGED = (
    select(chunks.c.job_id, chunks.c.first, chunks.c.size, chunks.c.forecast)
    .add_columns(jobs.c.attempts, jobs.c.stored, banks.c.puzzle_count)
    .select_from(chunks.join(jobs).join(banks))
    .where(banks.c.id == bindparam("bank_id"), chunks.c.state == "staged")
    .order_by(chunks.c.first)
    .limit(MOST_WRITERS)
)
_DROP_CHUNK = delete(chunks).filter_by(job_id=bindparam("job_id"), first=bindparam("first"))


class _Slot(NamedTuple):
    """Where a chunk is expected to go."""

    first: int
    after_position: int | None
    """None if the chunk is to be folded under the lock."""
    after_chunk: int | None = None
    """The first attempt of the chunk that must be committed before it."""


def complete(connection: Connection, job: Job, result: ChunkResult) -> None:
    """Fold a result if it holds the job's next attempt, and otherwise stage it for later."""
    turn = current_turn(connection, job.bank_id)
    if turn is None or not turn.is_for(job):
        return
    forecast = _forecast(connection, turn, result)
    if turn.job.attempts in result.attempts and _take(connection, job, [result.first]) is not None:
        is_whole = forecast is not None and turn.job.attempts == result.first
        slot = _Slot(result.first, turn.bank_size if is_whole else None)
        if _fold_into(connection, job, result, slot):
            return
        forecast = None
    # The job may have been cancelled by now, and asked for again under another grader.
    is_same_job = exists(select(jobs).filter_by(id=job.id, **versions_of(job)))
    unstaged = chunk_at(job.id, result.first) & (chunks.c.state != "staged") & is_same_job
    staging = update(chunks).where(unstaged).values(forecast=forecast, **staged_values(result))
    connection.execute(staging)


def fold_staged(connection: Connection, bank_id: int, waits: bool = False) -> bool:
    """Work on the earliest staged chunk that is ready and free, and say whether there was one.

    If it `waits`, it waits for the worker that has the job's next chunk, and so notices one that
    has stalled.
    """
    turn, slots = _ready_slots(connection, bank_id)
    if turn is None or not slots:
        return False
    job = turn.job
    if waits:
        dialect_of(connection).wait_for_chunk(connection, job.id, slots[0].first)
    if (first := _take(connection, job, [slot.first for slot in slots])) is None:
        return False
    slot = next(slot for slot in slots if slot.first == first)
    packed = dialect_of(connection).staged_outcomes(connection, job.id, first)
    if packed and not _fold_into(connection, job, unpack_result(packed), slot):
        connection.execute(update(chunks).where(chunk_at(job.id, first)).values(forecast=None))
    return True


def _forecast(connection: Connection, turn: Turn, result: ChunkResult) -> int | None:
    """How many of its puzzles will be kept, unless duplicates or the job's end may spoil that."""
    job, candidates = turn.job, len(result.candidates)
    in_flight = MOST_WRITERS * len(result.outcomes)
    expects_duplicate = job.rejected.get("duplicate", 0) * in_flight > job.attempts
    is_safe = not expects_duplicate and job.stored + candidates <= turn.count
    return candidates if is_safe and dialect_of(connection).HAS_MANY_WRITERS else None


def _ready_slots(connection: Connection, bank_id: int) -> tuple[Turn | None, list[_Slot]]:
    """The job's next chunk if it is staged, and those that follow it with no gap or doubt."""
    staged = connection.execute(_EARLIEST_STAGED, {"bank_id": bank_id}).all()
    if not staged or staged[0].first > staged[0].attempts:
        return None, []
    head, turn = staged[0], current_turn(connection, bank_id)
    if turn is None or turn.job.id != head.job_id:
        return None, []
    slots: list[_Slot] = []
    attempt, kept = head.attempts, 0
    for chunk in staged:
        is_foreseen = chunk.first == attempt and chunk.forecast is not None
        if not is_foreseen or head.stored + kept + chunk.forecast > turn.count:
            break
        slots.append(_Slot(attempt, head.puzzle_count + kept, slots[-1].first if slots else None))
        attempt, kept = attempt + chunk.size, kept + chunk.forecast
    return turn, slots or [_Slot(head.first, None)]


def _take(connection: Connection, job: Job, firsts: list[int]) -> int | None:
    return dialect_of(connection).take_chunk(connection, job.id, firsts)


def _fold_into(connection: Connection, job: Job, result: ChunkResult, slot: _Slot) -> bool:
    """Fold the result and drop its chunk, or return False if its forecast proves wrong."""
    if slot.after_position is None:
        fold(connection, job, result)
    elif not _write_ahead(connection, job, result, slot.after_position, slot.after_chunk):
        return False
    connection.execute(_DROP_CHUNK, {"job_id": job.id, "first": result.first})
    return True


def _write_ahead(
    connection: Connection, job: Job, result: ChunkResult, size: int, after_chunk: int | None
) -> bool:
    dialect = dialect_of(connection)

    def write() -> bool:
        insert_puzzles(connection, job.bank_id, size, job.id, job.kind, result.candidates)
        if after_chunk is not None:
            dialect.wait_for_chunk(connection, job.id, after_chunk)
        # Whoever has the bank's lock may be waiting on these rows, and must not be the one to fail.
        dialect.give_way(connection)
        return fold_written(connection, job, result, size)

    return dialect.tentatively(connection, write)
