"""A worker's work: it claims chunks, has a pool compute them, and stores their results.

The pool is the one that local runs use, so banks share it in the same way, and a chunk that is no
longer wanted can be stopped. This process only talks to the servers.
"""

import logging
import os
import secrets
import socket
import threading
import time
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from puzzlemill.bank import chunks, staging
from puzzlemill.bank.chunks import LONGEST_PRESENCE_SECONDS, Claim, Worker
from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import Job
from puzzlemill.bank.reconcile import neglected_banks
from puzzlemill.core.errors import ServiceError
from puzzlemill.dispatch.broker import Broker
from puzzlemill.dispatch.tending import carry_on, tend_banks
from puzzlemill.dispatch.work import compute_in_child
from puzzlemill.generation.attempts import capabilities, unpack_result
from puzzlemill.processes.pool import Pool, ProcessDiedError
from puzzlemill.processes.sharing import SLOW_SECONDS
from puzzlemill_workers.chores import logging_errors, repeat
from puzzlemill_workers.presence import Presence

_RENEWALS_A_LEASE = 6
_CHORE_SECONDS = 1
_POLL_SECONDS = 0.1
# Several chunks can be written at once.
_STORING_THREADS = 4
_ANY_OTHER_BANK = object()

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _InHand:
    holder: Worker
    """Named anew for each claim, so that a repeated message cannot claim a chunk twice."""
    claim: Claim
    future: Future[bytes]
    claimed_at: float = field(default_factory=time.monotonic)


class ChunkWorker:
    def __init__(self, database: Database, broker: Broker, concurrency: int) -> None:
        """`database` is for claims, leases and heartbeats, which no bank's lock may hold up."""
        self._database, self._broker, self._settings = database, broker, database.settings
        self._folding = Database(
            self._settings, has_answered=True, connections=min(concurrency, _STORING_THREADS)
        )
        self._capabilities = capabilities()
        self._pool = Pool(concurrency, self._settings)
        self._presence = Presence(database, broker, self._pool)
        self._storing = ThreadPoolExecutor(_STORING_THREADS)
        self._renewal_seconds = min(
            self._settings.lease_seconds / _RENEWALS_A_LEASE, _CHORE_SECONDS
        )
        self._in_hand: set[_InHand] = set()
        self._claiming = threading.RLock()
        self._draining, self._stopped = threading.Event(), threading.Event()
        self._pool.keep_started()
        self._pool.submit(os.getpid).result()  # A process that cannot start is reported now.

    def start(self) -> None:
        presence_seconds = min(self._settings.lease_seconds, LONGEST_PRESENCE_SECONDS)
        repeat(self._presence.beat, presence_seconds / _RENEWALS_A_LEASE, self._draining)
        repeat(self._reconcile, _CHORE_SECONDS, self._draining)
        repeat(self._take_unclaimed, _CHORE_SECONDS, self._draining)
        repeat(self._renew, self._renewal_seconds, self._stopped)

    def take(self, job_id: int, first: int) -> None:
        """Start on the chunk that a message names, and return when there is room for another."""
        self._wait_for_a_process()
        with logging_errors():
            self._claim(job_id, first)
        self._wait_for_a_process()

    def drain(self, abandoning: bool = False) -> None:
        """Take no more chunks. If `abandoning`, those in hand are to be left to other workers."""
        self._draining.set()
        if abandoning:
            self._stopped.set()

    def finish(self) -> None:
        """Wait until the chunks in hand are stored, unless they are abandoned."""
        with self._claiming:
            self.drain()
        while self._in_hand and not self._stopped.wait(_POLL_SECONDS):
            pass

    def close(self) -> None:
        self.drain(abandoning=True)
        with logging_errors():
            self._presence.end()
        self._pool.close()
        self._storing.shutdown()

    def _wait_for_a_process(self) -> None:
        while not (self._draining.is_set() or self._pool.wait_for_a_process(_POLL_SECONDS)):
            pass

    def _take_unclaimed(self) -> None:
        """Take queued chunks straight from the database, as far as the pool has room for them.

        While slow chunks fill the pool no message is read, and other banks get their share this
        way. It also rescues a chunk whose message has gone astray.
        """
        with self._claiming:
            while self._pool.has_room_for(_ANY_OTHER_BANK):
                queued = self._database.read(chunks.first_queued, self._capabilities)
                if not any(
                    self._pool.has_room_for(job.bank_id) and self._claim(job.id, first)
                    for job, first in sorted(queued, key=lambda each: self._held_for(each[0]))
                ):
                    break

    def _held_for(self, job: Job) -> int:
        return sum(held.claim.job.id == job.id for held in self._in_hand.copy())

    def _claim(self, job_id: int, first: int) -> bool:
        name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(4)}"
        holder = Worker(name, self._capabilities, self._settings.lease_seconds)
        with self._claiming:
            if self._draining.is_set():
                return False
            if not (claim := self._database.write(chunks.claim, holder, job_id, first)):
                return False
            future = self._pool.submit(
                compute_in_child,
                *(self._settings, claim.job.spec, claim.attempts, claim.has_lost_a_worker),
                owner=claim.job.bank_id,
                on_note=lambda at: self._database.write(chunks.note_attempt, holder, claim, at),
            )
            self._in_hand.add(held := _InHand(holder, claim, future))
        future.add_done_callback(lambda _: self._storing.submit(self._settle, held))
        return True

    def _settle(self, held: _InHand) -> None:
        bank_id, is_lost = held.claim.job.bank_id, False
        with logging_errors():
            try:
                self._store(held)
            except (ProcessDiedError, CancelledError):
                # Where the chunk was abandoned, it is no longer this holder's, and neither acts.
                give_up = chunks.release if self._stopped.is_set() else chunks.report_death
                self._database.write(give_up, held.holder, held.claim)
                is_lost = True
            except ServiceError:
                self._release(held)
                raise
            finally:
                self._in_hand.discard(held)
            if is_lost:
                tend_banks(self._folding, self._broker, [bank_id])
            else:
                carry_on(self._folding, self._broker, bank_id)
            if not self._pool.wait_for_a_process(0):
                self._take_unclaimed()

    def _store(self, held: _InHand) -> None:
        job, result = held.claim.job, unpack_result(held.future.result())
        self._folding.write(staging.complete, job, result)
        accepted = len(result.candidates)
        facts = {"job": job.id, "bank": job.bank, "kind": job.kind, "accepted": accepted}
        facts |= {"attempts": len(result.outcomes), "seconds": round(result.seconds, 3)}
        _log.info(
            "Job %d (%s %s for %s), attempts %d to %d: %d accepted in %.2f s.",
            *(job.id, job.generator, job.kind, job.bank, result.first, result.attempts[-1]),
            *(accepted, result.seconds),
            extra={"facts": facts},
        )

    def _release(self, held: _InHand) -> None:
        """Left to lapse, the lease would count a long outage or a full disk as a death."""
        while True:
            with logging_errors():
                self._database.write(chunks.release, held.holder, held.claim)
                return
            if self._stopped.wait(_CHORE_SECONDS):
                return

    def _renew(self) -> None:
        """Keep the leases, and stop any chunk that was cancelled or has gone to another worker."""
        # Most chunks end sooner, and need no renewal.
        grace_seconds = min(self._settings.lease_seconds / _RENEWALS_A_LEASE / 2, SLOW_SECONDS)
        for held in self._in_hand.copy():
            is_due = time.monotonic() - held.claimed_at > grace_seconds
            if is_due and not self._database.write(chunks.renew, held.holder, held.claim):
                self._pool.abandon(held.future)

    def _reconcile(self) -> None:
        if banks := self._database.read(neglected_banks):
            self._database.write(chunks.forget_dead_workers)
            tend_banks(self._folding, self._broker, banks)
