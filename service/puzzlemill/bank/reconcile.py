"""The reconciler: whatever state a bank's chunks are in, it moves them toward the job's end.

The database is the truth and a message only names a chunk, so the broker may lose anything. Every
worker and every waiting producer reconciles, which leaves nothing more to deploy. They skip a
bank that has just been reconciled, so the work does not grow with their number.
"""

from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from puzzlemill.bank.chunks import chunk_at, count_able_workers, next_due, staged_values
from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.jobs import Job, Turn, current_turn, locked_turn
from puzzlemill.bank.plan import Deaths, fatal_result, missing_chunks
from puzzlemill.bank.tables import chunks, turns

# Room for a worker that was given a somewhat longer lease than this process.
_CLOCK_SLACK_SECONDS = 15
# A window holds over a second's work, so it need not be topped up after every chunk.
_TOP_UP_SECONDS = 0.25
_NEGLECT_SECONDS = 1
# Many workers have longer chunks, so a healthy bank goes longer between reconciles.
_MANY_WORKERS, _NEGLECT_SECONDS_WITH_MANY = 8, 3


class ChunkMessage(NamedTuple):
    """Asks any worker that has the capability to take a chunk."""

    capability: str
    job_id: int
    first: int


def neglected_banks(connection: Connection) -> list[int]:
    """The busy banks that nobody has reconciled of late."""
    has_many = turns.c.workers > _MANY_WORKERS
    seconds = case((has_many, _NEGLECT_SECONDS_WITH_MANY), else_=_NEGLECT_SECONDS)
    is_recent = _reconciled_within(connection, seconds)
    busy = select(turns.c.bank_id).group_by(turns.c.bank_id)
    return list(connection.scalars(busy.having(func.count().filter(is_recent) == 0)))


def top_up(connection: Connection, bank_id: int, lease_seconds: float) -> list[ChunkMessage]:
    """Reconcile after a chunk, unless that has just been done and chunks are still queued."""
    is_recent = _reconciled_within(connection, _TOP_UP_SECONDS)
    has_queued = exists().where(chunks.c.job_id == turns.c.job_id, chunks.c.state == "queued")
    if connection.scalar(select(exists().where(turns.c.bank_id == bank_id, is_recent, has_queued))):
        return []
    return reconcile(connection, bank_id, lease_seconds)


def reconcile(connection: Connection, bank_id: int, lease_seconds: float) -> list[ChunkMessage]:
    """Recover the chunks that are overdue, and plan those that are missing.

    Returns the messages to send once the transaction has committed. The bank's lock is taken only
    if a first look finds something to do. Whoever changes the bank meanwhile reconciles afterwards.
    """
    turn = current_turn(connection, bank_id)
    if turn is None:
        return []
    job, due = turn.job, next_due(connection, lease_seconds)
    able = count_able_workers(connection, job.capability)
    # With no worker, messages would only pile up.
    share = able and _share_of_workers(connection, job, able)
    firsts = []
    if any(_needs_of(connection, turn, share, due)) and (locked := locked_turn(connection, job)):
        firsts = _meet_needs(connection, locked, share, due)
    # This comes last, since whoever has the bank's lock may want the turn's row.
    reconciled = {"reconciled": dialect_of(connection).now(), "workers": able}
    connection.execute(update(turns).where(turns.c.id == turn.id).values(reconciled))
    return [ChunkMessage(job.capability, job.id, first) for first in firsts]


class _Needs(NamedTuple):
    has_left_behind: bool
    """Whether the fold has passed a chunk that still has its row."""
    has_late: bool
    missing: list[range]


def _needs_of(
    connection: Connection, turn: Turn, workers: int, due: ColumnElement[float]
) -> _Needs:
    job, is_overdue = turn.job, chunks.c.due < dialect_of(connection).now()
    is_late = (chunks.c.state != "staged") & (is_overdue | _is_stranded(due))
    query = select(chunks.c.first, chunks.c.size, is_late).where(chunks.c.job_id == job.id)
    planned = {range(first, first + size): late for first, size, late in connection.execute(query)}
    has_left_behind = any(attempts.stop <= job.attempts for attempts in planned)
    if not workers:
        return _Needs(has_left_behind, False, [])
    missing = missing_chunks(turn, planned, workers)
    if job.attempts < job.chunk_size * workers:
        del missing[workers + 1 :]  # A job's first chunks are too short to fill a window with.
    return _Needs(has_left_behind, any(planned.values()), missing)


def _meet_needs(
    connection: Connection, turn: Turn, workers: int, due: ColumnElement[float]
) -> list[int]:
    """Under the bank's lock. Returns the first attempt of each chunk to send."""
    job, needs, again = turn.job, _needs_of(connection, turn, workers, due), []
    of_the_job = chunks.c.job_id == job.id
    if needs.has_left_behind:
        left_behind = chunks.c.first + chunks.c.size <= job.attempts
        connection.execute(delete(chunks).where(of_the_job, left_behind))
    if needs.has_late:
        connection.execute(update(chunks).where(of_the_job, _is_stranded(due)).values(due=due))
        again = _recover(connection, job, due)
        needs = _needs_of(connection, turn, workers, due)
    if needs.missing:
        now = dialect_of(connection).now()
        queued = insert(chunks).values(job_id=job.id, state="queued", due=due, planned=now)
        rows = [{"first": each.start, "size": len(each)} for each in needs.missing]
        connection.execute(queued, rows)
    return again + [each.start for each in needs.missing]


def _is_stranded(due: ColumnElement[float]) -> ColumnElement[bool]:
    """A lease that ends well after a new one would was given before the clock was set back."""
    return chunks.c.due > due + _CLOCK_SLACK_SECONDS


def _reconciled_within(
    connection: Connection, seconds: float | ColumnElement[int]
) -> ColumnElement[bool]:
    """A time in the future was recorded before the clock was set back."""
    now = dialect_of(connection).now()
    return turns.c.reconciled.between(now - seconds, now)


def _share_of_workers(connection: Connection, job: Job, able: int) -> int:
    """An even share among the busy banks, or all that the others leave idle.

    A full window for each would queue chunks for longer than their leases.
    """
    # A bank that no worker can serve takes no share.
    rivals = (
        select(turns.c.bank_id)
        .where(turns.c.bank_id != job.bank_id)
        .group_by(turns.c.bank_id)
        .having(func.max(turns.c.reconciled).is_(None) | (func.max(turns.c.workers) > 0))
    )
    other_banks = select(func.count()).select_from(rivals.subquery()).scalar_subquery()
    unfinished = (chunks.c.job_id != job.id) & (chunks.c.state != "staged")
    others, their_chunks = connection.execute(
        select(other_banks, func.count()).select_from(chunks).where(unfinished)
    ).one()
    return int(max(-(-able // (others + 1)), able - their_chunks))


def _recover(connection: Connection, job: Job, due: ColumnElement[float]) -> list[int]:
    """Move each overdue chunk on by one step, and return those to send again.

    A running chunk is first only marked `silent`, and its worker has the second half of the lease
    to answer. After an outage, in which nobody could renew, that spares the workers who are alive.
    """
    overdue = connection.execute(
        select(*(column for column in chunks.c if column.name != "outcomes"))
        .where(chunks.c.job_id == job.id, chunks.c.state != "staged")
        .where(chunks.c.due < dialect_of(connection).now())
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
