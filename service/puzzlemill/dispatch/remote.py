"""A producer's side of getting chunks done by Celery workers."""

import logging
import time
from collections.abc import Collection

from puzzlemill.bank.chunks import live_workers
from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import Turn
from puzzlemill.bank.reconcile import neglected_banks
from puzzlemill.core.errors import ServiceError
from puzzlemill.dispatch.broker import Broker, UnusableBrokerError
from puzzlemill.dispatch.notices import Notices
from puzzlemill.dispatch.tending import tend_banks

_POLL_SECONDS = 0.1
_RECONCILE_SECONDS = 1


class Remote:
    """A producer that waits for Celery workers. They would finish its jobs without it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._broker = Broker(database)
        self._notices = Notices(logging.WARNING)
        self._last_healthy = self._next_reconcile = time.monotonic()
        self._progress: object = None

    def advance(self, turns: Collection[Turn]) -> None:
        progress = [(turn.id, turn.job.attempts) for turn in turns]
        if progress != self._progress:
            self._progress, self._last_healthy = progress, time.monotonic()
        if turns and time.monotonic() >= self._next_reconcile:
            self._notices.show([*self._broker_trouble(turns), *self._missing_workers(turns)])
            self._next_reconcile = time.monotonic() + _RECONCILE_SECONDS
        time.sleep(_POLL_SECONDS)

    def start(self, turns: Collection[Turn]) -> None:
        self._reconcile(turns)
        self._notices.show(self._missing_workers(turns))

    def close(self) -> None:
        self._broker.close()

    def _reconcile(self, turns: Collection[Turn]) -> None:
        self._broker.ping()
        neglected = set(self._database.read(neglected_banks))
        tend_banks(self._database, self._broker, neglected & {turn.job.bank_id for turn in turns})

    def _broker_trouble(self, turns: Collection[Turn]) -> list[str]:
        try:
            self._reconcile(turns)
        except UnusableBrokerError:
            raise
        except ServiceError as error:
            if time.monotonic() - self._last_healthy > self._database.settings.outage_seconds:
                raise
            return [f"{error} Waiting for it."]
        self._last_healthy = time.monotonic()
        return []

    def _missing_workers(self, turns: Collection[Turn]) -> list[str]:
        workers = self._database.read(live_workers)
        if not workers:
            return ["No worker is alive. Start `puzzlemill worker` with this database and broker."]
        return [
            f"No worker that is alive can do job {job.id}, which needs {job.capability}."
            for job in (turn.job for turn in turns)
            if not any(job.capability in capabilities for capabilities in workers.values())
        ]
