"""The job runner: it does every bank's jobs, whoever asked for them, while a server runs.

It is a process of its own with a low priority, which its pool inherits, so that neither folding
nor computing holds up the server's answers.
"""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import NoReturn

from sqlalchemy import Connection

from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import Turn, busy_banks, current_turns
from puzzlemill.core.errors import ServiceError
from puzzlemill.core.settings import Settings
from puzzlemill.dispatch.follow import dispatcher_for
from puzzlemill.dispatch.local import missing_capability
from puzzlemill.dispatch.notices import Notices
from puzzlemill.processes.pool import Pool

# Enough to give way to the server, and not so much that a busy machine starves the jobs.
_NICENESS = 5
_PAUSE_SECONDS = 1

_log = logging.getLogger(__name__)


@contextmanager
def job_runner(settings: Settings, workers: int | None) -> Iterator[None]:
    pool, stopping = Pool(1, settings, endless=True, lazy=True), threading.Event()

    def supervise() -> None:
        while not stopping.is_set():
            try:
                pool.submit(_run_jobs, settings, workers).result()
            except Exception as error:  # Whatever stopped it, jobs must not wait for ever.
                if not stopping.wait(_PAUSE_SECONDS):
                    _log.warning("The process that runs jobs stopped (%r). Replacing it.", error)

    supervisor = threading.Thread(target=supervise, daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        pool.close()
        supervisor.join()


def _run_jobs(settings: Settings, workers: int | None) -> NoReturn:
    _lower_priority()
    database, notices = Database(settings, has_answered=True), Notices(logging.WARNING)
    with closing(dispatcher_for(database, workers)) as dispatcher:
        while True:
            try:
                turns = database.read(_current_turns)
                stuck = {
                    t.id: why
                    for t in turns
                    if not settings.broker and (why := missing_capability(t.job))
                }
                dispatcher.advance([turn for turn in turns if turn.id not in stuck])
                notices.show(list(stuck.values()))
            except ServiceError as error:
                notices.show([f"{error} Jobs will go on when it is mended."])
                time.sleep(_PAUSE_SECONDS)


@cache
def _lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def _current_turns(connection: Connection) -> list[Turn]:
    return list(current_turns(connection, busy_banks(connection)).values())
