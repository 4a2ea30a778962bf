"""Running jobs to their end: on Celery if a broker is set, and else on local processes."""

import logging
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Protocol

from sqlalchemy import Connection

from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import Job, Turn, current_turns, read_again
from puzzlemill.dispatch.local import Local
from puzzlemill.dispatch.notices import Notices

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Goal:
    """A job to wait for, until it has stored `count` puzzles. A later request may want more."""

    job: Job
    count: int


class Dispatcher(Protocol):
    def start(self, turns: Collection[Turn]) -> None:
        """Set the work going, for a producer that will not wait."""

    def advance(self, turns: Collection[Turn]) -> None:
        """Do a little of the work on these turns, or wait a moment for others to."""

    def close(self) -> None: ...


def start(database: Database, bank_ids: Collection[int]) -> None:
    """Set the workers going on these banks' queues, without waiting for them."""
    if turns := database.read(current_turns, list(bank_ids)).values():
        with closing(dispatcher_for(database, None)) as dispatcher:
            dispatcher.start(turns)


def follow(database: Database, goals: Sequence[Goal], workers: int | None) -> Iterator[Job]:
    """Yield each job several times a second, until it ends or has stored its goal's count.

    A job that is ahead of these in its bank gets done too, whoever asked for it.
    """
    queues: dict[int, deque[Goal]] = {}
    for goal in goals:
        queues.setdefault(goal.job.bank_id, deque()).append(goal)
    notices = Notices(logging.INFO)
    with closing(dispatcher_for(database, workers)) as dispatcher:
        while queues:
            turns, waits = [], []
            for job, turn in database.read(_with_turns, [each[0].job for each in queues.values()]):
                queue = queues[job.bank_id]
                yield job
                if not job.is_open or job.stored >= queue[0].count:
                    queue.popleft()
                    if not queue:
                        del queues[job.bank_id]
                elif turn:
                    turns.append(turn)
                    if turn.job.id != job.id:
                        waits.append(f"Job {job.id} is waiting for job {turn.job.id}, ahead of it.")
            notices.show(waits)
            if turns:
                dispatcher.advance(turns)
    database.checkpoint()


def _with_turns(connection: Connection, earlier: Sequence[Job]) -> list[tuple[Job, Turn | None]]:
    """Each job as it stands now, with its bank's turn."""
    jobs = read_again(connection, earlier)
    turns = current_turns(connection, [job.bank_id for job in jobs])
    return [(job, turns.get(job.bank_id)) for job in jobs]


def dispatcher_for(database: Database, workers: int | None) -> Dispatcher:
    if not database.settings.broker:
        return Local(database, workers)
    from puzzlemill.dispatch.remote import Remote  # Kombu is slow to load.

    if workers:
        _log.warning("With a broker, the number of workers is how many you start.")
    return Remote(database)
