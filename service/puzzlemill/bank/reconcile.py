"""The reconciler: whatever state a bank's chunks are in, it moves them toward the job's end.

The database is the truth and a message only names a chunk, so the broker may lose anything. Every
worker and every waiting producer reconciles, which leaves nothing more to deploy.
"""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, insert, select, update

from puzzlemill.bank.chunks import chunk_at, fold_staged, live_workers, next_due, staged_values
from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.jobs import Job, Turn, current_turn, lock_bank
from puzzlemill.bank.plan import Deaths, fatal_result, missing_chunks
from puzzlemill.bank.tables import chunks

# Room for a worker that was given a somewhat longer lease than this process.
_CLOCK_SLACK_SECONDS = 15


class ChunkMessage(NamedTuple):
    """Asks any worker that has the capability to take a chunk."""

    capability: str
    job_id: int
    first: int


def reconcile(connection: Connection, bank_id: int, lease_seconds: float) -> list[ChunkMessage]:
    """Fold what is ready, recover what is overdue and plan what is missing.

    Returns the messages to send once the transaction has committed.
    """
    lock_bank(connection, bank_id)
    turn = current_turn(connection, bank_id)
    while turn and fold_staged(connection, turn.job):
        turn = current_turn(connection, bank_id)
    if turn is None:
        return []
    job = turn.job
    left_behind = chunks.c.first + chunks.c.size <= job.attempts
    connection.execute(delete(chunks).where(chunks.c.job_id == job.id, left_behind))
    able = sum(job.capability in capabilities for capabilities in live_workers(connection).values())
    if able == 0:
        return []  # Messages would only pile up.
    due = next_due(connection, lease_seconds)
    _shorten_stranded_leases(connection, job, due)
    firsts = _recover(connection, job, due) + _plan(connection, turn, able, due)
    return [ChunkMessage(job.capability, job.id, first) for first in firsts]


def _shorten_stranded_leases(connection: Connection, job: Job, due: float) -> None:
    """A lease that ends well after a new one would was given before the clock was set back."""
    stranded = (chunks.c.job_id == job.id) & (chunks.c.due > due + _CLOCK_SLACK_SECONDS)
    connection.execute(update(chunks).where(stranded).values(due=due))


def _recover(connection: Connection, job: Job, due: float) -> list[int]:
    """Move each overdue chunk on by one step, and return those to send again.

    A running chunk is first only marked `silent`, and its worker has the second half of the lease
    to answer. After an outage, in which nobody could renew, that spares the workers who are alive.
    """
    overdue = connection.execute(
        select(*(column for column in chunks.c if column.name != "outcomes"))
        .where(chunks.c.job_id == job.id, chunks.c.state != "staged")
        .where(chunks.c.due < dialect_of(connection).now(connection))
        .order_by(chunks.c.first)
        .with_for_update()
    ).all()
    again = []
    for chunk in overdue:
        changes: dict[str, Any] = {"state": "silent"} if chunk.state == "running" else {}
        if chunk.state == "silent":
            changes = _after_death(connection, job, chunk)
        connection.execute(
            update(chunks).where(chunk_at(job.id, chunk.first)).values(due=due, **changes)
        )
        if changes.get("state", chunk.state) == "queued":
            again.append(chunk.first)
    return again


def _after_death(connection: Connection, job: Job, chunk: Row[*tuple[Any, ...]]) -> dict[str, Any]:
    deaths = Deaths(chunk.suspect, chunk.deaths).and_one_at(chunk.at)
    requeued = {"state": "queued", "holder": None}
    if not deaths.is_fatal:
        return requeued | {"suspect": deaths.suspect, "deaths": deaths.in_a_row}
    failure = staged_values(fatal_result(job, chunk.at))
    if chunk.at == chunk.first:
        return failure
    # The attempts before the fatal one still count, and may be all that the job needs.
    connection.execute(delete(chunks).where(chunk_at(job.id, chunk.at)))
    connection.execute(insert(chunks).values(job_id=job.id, first=chunk.at, due=0, **failure))
    return requeued | {"size": chunk.at - chunk.first, "suspect": None, "deaths": 0}


def _plan(connection: Connection, turn: Turn, workers: int, due: float) -> list[int]:
    job_id = turn.job.id
    rows = connection.execute(
        select(chunks.c.first, chunks.c.size).where(chunks.c.job_id == job_id)
    )
    new = missing_chunks(turn, [range(first, first + size) for first, size in rows], workers)
    if new:
        now = dialect_of(connection).now(connection)
        queued = insert(chunks).values(job_id=job_id, state="queued", due=due, planned=now)
        connection.execute(queued, [{"first": each.start, "size": len(each)} for each in new])
    return [each.start for each in new]
