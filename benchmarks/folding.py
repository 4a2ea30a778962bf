"""Workers that compute nothing, to time one bank's fold. `ceiling` runs this under each release.

They claim, hand in and reconcile through the release's own functions. Their outcomes are real
records under made-up ids. The arguments are a database, a job as JSON, the size of a chunk, and
how many processes act the workers out. It prints a JSON object of rates, in attempts a second.
"""

import hashlib
import json
import multiprocessing
import random
import sys
import time
from importlib.util import find_spec
from types import SimpleNamespace

import msgspec
from sqlalchemy import Engine, event, text

from puzzlemill.bank import chunks, jobs
from puzzlemill.bank.database import Database
from puzzlemill.bank.submit import submit
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources

IS_RELEASE_1_0 = find_spec("puzzlemill.generation") is None
if IS_RELEASE_1_0:
    from puzzlemill.mill.attempts import Candidate
    from puzzlemill.mill.attempts import Yield as ChunkResult
    from puzzlemill.mill.attempts import abilities as capabilities
    from puzzlemill.mill.request import Request as JobRequest

    from puzzlemill.bank.chunks import hand_in as complete
    from puzzlemill.bank.chunks import show_life as record_heartbeat
    from puzzlemill.dispatch.broker import reconcile_banks

    def carry_on(database, broker, bank_id):
        reconcile_banks(database, broker, [bank_id])
else:
    from puzzlemill.bank.chunks import record_heartbeat
    from puzzlemill.bank.staging import complete
    from puzzlemill.dispatch.tending import carry_on
    from puzzlemill.generation.attempts import Candidate, ChunkResult, capabilities
    from puzzlemill.generation.request import JobRequest

WORKERS, CHUNKS, LEASE_SECONDS = 8, 16, 600
NO_BROKER = SimpleNamespace(send=lambda messages: None)
QUEUED = text("SELECT first FROM chunks WHERE state = 'queued' ORDER BY first")


class TimedDatabase(Database):
    """Adds up the time from each request for the bank's lock until its transaction has ended."""

    locked_seconds, _asked_at = 0, None

    def watch(self, connection, cursor, statement, *_):
        is_lock = "FOR NO KEY UPDATE" in statement or statement == "BEGIN IMMEDIATE"
        if is_lock and self._asked_at is None:
            self._asked_at = time.perf_counter()

    def write(self, *args):
        self._asked_at = None
        result = super().write(*args)
        if self._asked_at:
            self.locked_seconds += time.perf_counter() - self._asked_at
        return result


def result_for(attempts, sample, size):
    """It claims to have taken as long as keeps the chunks at this size."""

    def renamed(number):
        outcome = sample[number % len(sample)]
        if not isinstance(outcome, Candidate):
            return outcome
        digest = hashlib.sha256(str(number).encode()).digest()
        return msgspec.structs.replace(outcome, id=digest.hex()[:21], fingerprint=digest[:16])

    return ChunkResult(attempts.start, list(map(renamed, attempts)), len(attempts) / size / 2)


def act_out(db, job, sample, size, workers):
    """The workers each take a chunk, and finish in a random order. Returns the seconds locked."""
    database, chance = TimedDatabase(Settings(db=db)), random.Random(1)
    event.listen(Engine, "before_cursor_execute", database.watch)
    while database.read(jobs.current_turn, job.bank_id):
        queued = database.read(lambda connection: connection.scalars(QUEUED).all())
        firsts, held = iter(queued), []
        for worker in workers:
            claims = (database.write(chunks.claim, worker, job.id, first) for first in firsts)
            held += filter(None, [next(filter(None, claims), None)])
        for claim in chance.sample(held, len(held)):
            database.write(complete, job, result_for(claim.attempts, sample, size))
            carry_on(database, NO_BROKER, job.bank_id)
        if not held:
            time.sleep(0.05)
            carry_on(database, NO_BROKER, job.bank_id)
    return database.locked_seconds


def rates(db, options, size, processes):
    request = JobRequest.read(
        options | {"count": CHUNKS * size, "seed": 1}, {"bank": "b"}, Sources()
    )
    workers = [chunks.Worker(str(n), capabilities(), LEASE_SECONDS) for n in range(WORKERS)]
    database = Database(Settings(db=db))
    (job,) = database.write(submit, [request], 0)
    spec = job.series if IS_RELEASE_1_0 else job.spec
    spec.run(request.design, range(size, size + 1))  # Loads the kernels.
    sample = spec.run(request.design, range(size))
    chunk_size = {"pace" if IS_RELEASE_1_0 else "chunk_size": size}
    database.write(lambda connection: jobs.change_job(connection, job, **chunk_size))
    for worker in workers:
        database.write(record_heartbeat, worker)
    carry_on(database, NO_BROKER, job.bank_id)
    database.close()

    shares = [(db, job, sample.outcomes, size, workers[n::processes]) for n in range(processes)]
    with multiprocessing.get_context("fork").Pool(processes) as pool:
        began = time.perf_counter()
        locked = sum(pool.starmap(act_out, shares))
        seconds = time.perf_counter() - began
    ended = Database(Settings(db=db)).read(jobs.get_job, job.id)
    assert (ended.state, ended.stored) == ("done", CHUNKS * size)
    made = len(sample.outcomes) / sample.seconds
    return {"made": made, "locked": ended.attempts / locked, "stored": ended.attempts / seconds}


if __name__ == "__main__":
    print(json.dumps(rates(sys.argv[1], *map(json.loads, sys.argv[2:]))))
