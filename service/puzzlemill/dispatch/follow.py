"""Seeing jobs through to their end, with whichever way of dispatch is set."""

import logging
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from typing import Protocol

from sqlalchemy import Connection

from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import Job, Turn, current_turn, get_job
from puzzlemill.dispatch.local import Local
from puzzlemill.dispatch.notices import Notices
from puzzlemill.generation.request import JobRequest

_log = logging.getLogger(__name__)


class Dispatcher(Protocol):
    def start(self, turns: Collection[Turn]) -> None:
        """Set the work going, for a producer that will not wait."""

    def advance(self, turns: Collection[Turn]) -> None:
        """Do a little of the work on these turns, or wait a moment for others to."""

    def close(self) -> None: ...


def start_and_follow(
    database: Database, requests: Sequence[JobRequest], jobs: Sequence[Job]
) -> Iterator[Job]:
    """Follow the jobs of requests that wait, and only set going those of the others."""
    owed = [
        pair for pair in zip(jobs, requests, strict=True) if pair[0].stored < pair[1].options.count
    ]
    left = {job.bank_id for job, asked in owed if asked.waiting.no_wait}
    if turns := [turn for bank in left if (turn := database.read(current_turn, bank))]:
        with closing(dispatcher_for(database, None)) as dispatcher:
            dispatcher.start(turns)
    if awaited := [(job, asked.options.count) for job, asked in owed if not asked.waiting.no_wait]:
        workers = max(asked.waiting.workers or 0 for _, asked in owed) or None
        yield from follow(database, awaited, workers)


def follow(
    database: Database, goals: Sequence[tuple[Job, int]], workers: int | None
) -> Iterator[Job]:
    """Yield each job several times a second, until it ends or has stored its goal's count.

    A job that is ahead of these in its bank gets done too, whoever asked for it.
    """
    queues: dict[int, deque[tuple[int, int]]] = {}
    for job, count in goals:
        queues.setdefault(job.bank_id, deque()).append((job.id, count))
    notices = Notices(logging.INFO)
    with closing(dispatcher_for(database, workers)) as dispatcher:
        while queues:
            turns, waits = [], []
            for bank_id, queue in list(queues.items()):
                job_id, count = queue[0]
                job, turn = database.read(_job_and_turn, job_id)
                yield job
                if not job.is_open or job.stored >= count:
                    queue.popleft()
                    if not queue:
                        del queues[bank_id]
                elif turn:
                    turns.append(turn)
                    if turn.job.id != job.id:
                        waits.append(f"Job {job.id} is waiting for job {turn.job.id}, ahead of it.")
            notices.show(waits)
            if turns:
                dispatcher.advance(turns)


def _job_and_turn(connection: Connection, job_id: int) -> tuple[Job, Turn | None]:
    job = get_job(connection, job_id)
    return job, current_turn(connection, job.bank_id)


def dispatcher_for(database: Database, workers: int | None) -> Dispatcher:
    if not database.settings.broker:
        return Local(database, workers)
    from puzzlemill.dispatch.remote import Remote  # Celery is slow to load.

    if workers:
        _log.warning("With a broker, the number of workers is how many you start.")
    return Remote(database, database.settings.broker)
