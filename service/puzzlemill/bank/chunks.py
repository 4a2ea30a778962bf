"""Chunks that are out with Celery workers, and the workers' heartbeats.

A chunk is `queued`, then `running` under a lease, then `staged` until the fold reaches it. Chunks
are pure, so one that is done twice, or by a worker that was given up for dead, does no harm.
"""

from collections.abc import Collection
from json import loads
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Text, cast, delete, func, select, update

from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.jobs import Job, jobs_where
from puzzlemill.bank.tables import chunks, jobs, workers
from puzzlemill.generation.attempts import ChunkResult

LONGEST_PRESENCE_SECONDS = 30
"""A heartbeat vouches for its worker for one lease, but no longer than this."""


class Worker(NamedTuple):
    """One process that computes chunks."""

    name: str
    """Its host, its process id and a random part, with colons between."""
    capabilities: Collection[str]
    lease_seconds: float


class Claim(NamedTuple):
    job: Job
    attempts: range
    has_lost_a_worker: bool
    """If so, the worker records each attempt before making it, to find one that kills."""


def claim(connection: Connection, worker: Worker, job_id: int, first: int) -> Claim | None:
    """Take a chunk, unless it is gone, is someone else's or needs what the worker lacks."""
    is_free = (chunks.c.state == "queued") | (chunks.c.holder == worker.name)
    row = connection.execute(
        select(chunks.c.size, chunks.c.deaths)
        .where(chunk_at(job_id, first), is_free)
        .with_for_update()
    ).first()
    found = row and jobs_where(connection, jobs.c.id == job_id)
    if not row or not found or found[0].capability not in worker.capabilities:
        return None
    connection.execute(
        update(chunks)
        .where(chunk_at(job_id, first))
        .values(
            state="running",
            holder=worker.name,
            due=next_due(connection, worker.lease_seconds),
            at=first if row.deaths else None,
        )
    )
    return Claim(found[0], range(first, first + row.size), row.deaths > 0)


def note_attempt(connection: Connection, worker: Worker, held: Claim, attempt: int) -> None:
    connection.execute(update(chunks).where(_held(worker, held)).values(at=attempt))


def release(connection: Connection, worker: Worker, held: Claim) -> None:
    connection.execute(
        update(chunks).where(_held(worker, held)).values(state="queued", holder=None)
    )


def renew(connection: Connection, worker: Worker, held: Claim) -> bool:
    """False if the chunk is no longer this worker's, as when its job has been cancelled."""
    renewal = {"state": "running", "due": next_due(connection, worker.lease_seconds)}
    renewed = connection.execute(update(chunks).where(_held(worker, held)).values(renewal))
    return renewed.rowcount > 0


def report_death(connection: Connection, worker: Worker, held: Claim) -> None:
    """End the lease now, since the process that had the chunk is known to be dead."""
    connection.execute(update(chunks).where(_held(worker, held)).values(state="silent", due=0))


def first_queued(connection: Connection, capabilities: Collection[str]) -> list[tuple[Job, int]]:
    """Each job with one of these capabilities that has queued chunks, and the first of them."""
    query = select(chunks.c.job_id, func.min(chunks.c.first)).where(chunks.c.state == "queued")
    firsts = dict(connection.execute(query.group_by(chunks.c.job_id)).all())
    found = jobs_where(connection, jobs.c.id.in_(firsts)) if firsts else []
    return [(job, firsts[job.id]) for job in found if job.capability in capabilities]


def record_heartbeat(connection: Connection, worker: Worker) -> None:
    """Register the worker as alive, and so able to take chunks."""
    now = dialect_of(connection).now()
    due = now + min(worker.lease_seconds, LONGEST_PRESENCE_SECONDS)
    presence = {"capabilities": list(worker.capabilities), "due": due}
    upsert = dialect_of(connection).insert(workers).values(name=worker.name, **presence)
    connection.execute(upsert.on_conflict_do_update(index_elements=["name"], set_=presence))


def unregister_worker(connection: Connection, worker: Worker) -> None:
    connection.execute(delete(workers).where(workers.c.name == worker.name))


def live_workers(connection: Connection) -> dict[str, list[str]]:
    """Each one's name and capabilities."""
    alive = _is_alive(connection)
    rows = connection.execute(select(workers.c.name, workers.c.capabilities).where(alive))
    return dict(sorted(map(tuple, rows)))


def count_able_workers(connection: Connection, capability: str) -> int:
    """Workers of one release all have the same capabilities, so few rows are read."""
    listed = cast(workers.c.capabilities, Text)
    groups = select(listed, func.count()).where(_is_alive(connection)).group_by(listed)
    return sum(count for each, count in connection.execute(groups) if capability in loads(each))


def forget_dead_workers(connection: Connection) -> None:
    dead = select(workers.c.name).where(~_is_alive(connection))
    connection.execute(
        delete(workers).where(workers.c.name.in_(dead.with_for_update(skip_locked=True)))
    )


def staged_values(result: ChunkResult) -> dict[str, object]:
    size, packed = len(result.outcomes), result.packed()
    return {"state": "staged", "size": size, "holder": None, "outcomes": packed}


def chunk_at(job_id: int, first: int) -> ColumnElement[bool]:
    return (chunks.c.job_id == job_id) & (chunks.c.first == first)


def next_due(connection: Connection, lease_seconds: float) -> ColumnElement[float]:
    """The end of half a lease. `reconcile._recover` explains why a lease has two halves."""
    return dialect_of(connection).now() + lease_seconds / 2


def _is_alive(connection: Connection) -> ColumnElement[bool]:
    """A heartbeat that is due too far ahead was recorded before the clock was set back."""
    now = dialect_of(connection).now()
    return workers.c.due.between(now, now + 2 * LONGEST_PRESENCE_SECONDS)


def _held(worker: Worker, held: Claim) -> ColumnElement[bool]:
    return chunk_at(held.job.id, held.attempts.start) & (chunks.c.holder == worker.name)
