"""One process of a Celery worker: it computes chunks, sends heartbeats and reconciles."""

import logging
import os
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from puzzlemill.bank import chunks
from puzzlemill.bank.chunks import Claim, Worker
from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import busy_banks
from puzzlemill.bank.word_lists import sources_in
from puzzlemill.core.errors import ServiceError
from puzzlemill.core.settings import Settings
from puzzlemill.dispatch.broker import Broker, reconcile_banks
from puzzlemill.dispatch.work import compute
from puzzlemill.generation.attempts import Candidate, capabilities
from puzzlemill.generation.design import Designs
from puzzlemill_workers.heartbeat import Heartbeat

RENEWALS_A_LEASE = 6
_RECONCILE_SECONDS = 1
_HEARTBEAT_POLL_SECONDS = 0.1
_COMPLAINT_SECONDS = 30

_log = logging.getLogger(__name__)


class WorkerProcess:
    def __init__(self, settings: Settings, heartbeat: Heartbeat) -> None:
        name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(4)}"
        self._worker = Worker(name, capabilities(), settings.lease_seconds)
        self._database = Database(settings, has_answered=True)
        self._broker = Broker(str(settings.broker))
        self._designs = Designs(sources_in(self._database))
        self._heartbeat = heartbeat
        self._held: Claim | None = None
        self._is_ready = False
        self._stopping = threading.Event()
        self._quiet_until = 0.0

    def start(self) -> None:
        """A thread for each chore, so that a frozen broker or locked bank cannot cost the lease."""
        often = self._worker.lease_seconds / RENEWALS_A_LEASE
        for chore in (
            (self._renew, often),
            (self._send_heartbeat, often),
            (self._reconcile, _RECONCILE_SECONDS),
        ):
            threading.Thread(target=self._repeat, args=chore, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        with self._logging_errors():
            self._database.write(chunks.unregister_worker, self._worker)

    def take(self, job_id: int, first: int) -> None:
        with self._logging_errors():
            held = self._held = self._database.write(chunks.claim, self._worker, job_id, first)
            if held is None:
                return
            try:
                self._work_on(held)
            except ServiceError:
                self._release(held)
                raise
            finally:
                self._held = None
            reconcile_banks(self._database, self._broker, [held.job.bank_id])

    def _release(self, held: Claim) -> None:
        """Left to lapse, the lease would count a long outage or a full disk as a death."""
        while True:
            with self._logging_errors():
                return self._database.write(chunks.release, self._worker, held)
            time.sleep(_RECONCILE_SECONDS)

    def _work_on(self, held: Claim) -> None:
        job = held.job

        def note(attempt: int) -> None:
            self._database.write(chunks.note_attempt, self._worker, held, attempt)

        result = compute(
            self._designs, job.spec, held.attempts, note if held.has_lost_a_worker else None
        )
        self._database.write(chunks.complete, job, result)
        _log.info(
            "Job %d (%s %s for %s), attempts %d to %d: %d accepted in %.2f s.",
            *(job.id, job.generator, job.kind, job.bank, result.first, result.attempts[-1]),
            sum(isinstance(outcome, Candidate) for outcome in result.outcomes),
            result.seconds,
        )

    def _renew(self) -> None:
        if held := self._held:
            self._database.write(chunks.renew, self._worker, held)

    def _send_heartbeat(self) -> None:
        """Register as alive, but only while the broker and the main process both answer.

        Without them no chunk can arrive, and the reconciler would plan work for this process.
        """
        self._broker.ping()
        while not self._heartbeat.is_recent():
            if self._stopping.wait(_HEARTBEAT_POLL_SECONDS):
                return
        self._database.write(chunks.record_heartbeat, self._worker)
        if not self._is_ready:
            self._is_ready = True
            _log.info("Ready for chunks from %s.", self._database)

    def _reconcile(self) -> None:
        if banks := self._database.read(busy_banks):
            self._database.write(chunks.forget_dead_workers)
            reconcile_banks(self._database, self._broker, banks)

    def _repeat(self, chore: Callable[[], None], seconds: float) -> None:
        while not self._stopping.is_set():
            with self._logging_errors():
                chore()
            self._stopping.wait(seconds)

    @contextmanager
    def _logging_errors(self) -> Iterator[None]:
        """A worker outlives any outage. Whatever it drops meanwhile, the reconciler sends again."""
        try:
            yield
        except ServiceError as error:
            if time.monotonic() >= self._quiet_until:
                _log.warning("%s Carrying on.", error)
                self._quiet_until = time.monotonic() + _COMPLAINT_SECONDS
        except Exception:
            _log.exception("This is a bug in Puzzlemill. Carrying on.")
