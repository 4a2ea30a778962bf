"""Running Puzzlemill as a service: its database, its workers, and the jobs under a server."""

import os
import signal
import subprocess
import sys
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NoReturn

from puzzlemill.bank import banks as bank_rows
from puzzlemill.bank.chunks import live_workers
from puzzlemill.bank.schema import REVISIONS
from puzzlemill.core.errors import InputError
from puzzlemill.core.results import result
from puzzlemill.dispatch.job_runner import job_runner
from puzzlemill.processes.pool import usable_cores
from puzzlemill.services.kinds import load_kinds
from puzzlemill.services.store import Store


@result
@dataclass(frozen=True)
class LiveWorker:
    host: str
    process: int


def migrate(store: Store) -> str:
    """Set up or upgrade the database now, and return its schema's revision."""
    store.database.set_up()
    return REVISIONS[-1]


def open_for_serving(store: Store) -> None:
    """The same, except that a read-only file is served as it is."""
    if store.database.is_read_only():
        ping(store)
    else:
        migrate(store)


def ping(store: Store) -> None:
    """Raises `ServiceError` unless the database answers."""
    store.database.read(bank_rows.any_bank)


def list_workers(store: Store) -> list[LiveWorker]:
    """The Celery workers' processes that are alive."""
    names = (name.rsplit(":", 2) for name in store.database.read(live_workers))
    return [LiveWorker(host, int(process)) for host, process, _ in names]


def become_worker(store: Store, concurrency: int | None) -> NoReturn:
    """Replace this process with a Celery worker or, on Windows, run one and wait for it."""
    if not store.settings.broker:
        raise InputError("A worker needs a broker. Set PUZZLEMILL_BROKER to a Redis URL.", "broker")
    # A broken kind or a misnamed database is reported now, not by each process for ever after.
    load_kinds()
    with store:
        migrate(store)
    program = [sys.executable, "-P", "-m", "puzzlemill_workers", str(concurrency or usable_cores())]
    environment = os.environ | store.settings.environment()
    if sys.platform == "win32":
        # There, `execve` would return to the shell. Ctrl-C reaches the worker from the console.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(program, env=environment))
    os.execve(sys.executable, program, environment)


def running_all_jobs(store: Store, workers: int | None) -> AbstractContextManager[None]:
    """Until the block ends, every bank's jobs are carried on in the background."""
    return job_runner(store.settings, workers)
