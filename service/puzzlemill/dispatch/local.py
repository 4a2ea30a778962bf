"""Getting chunks done by local processes, which needs no server.

The producer keeps its chunks in memory and folds their results itself. So a killed run leaves no
lease to wait out, and no result is written twice.
"""

import logging
import time
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field

from puzzlemill.bank.database import Database
from puzzlemill.bank.fold import fold
from puzzlemill.bank.jobs import Job, Turn
from puzzlemill.bank.plan import Deaths, fatal_result, missing_chunks
from puzzlemill.core.errors import EngineError, InputError
from puzzlemill.dispatch.work import compute_in_child
from puzzlemill.generation.attempts import ChunkResult, has_capability, unpack_result
from puzzlemill.processes.pool import Pool, ProcessDiedError

_POLL_SECONDS = 0.2
# While another process is filling a job, this one waits until the job has stood still this long.
_STAND_BY_SECONDS = 3

_log = logging.getLogger(__name__)


def missing_capability(job: Job) -> str | None:
    """Why this release cannot do a job, if it cannot."""
    try:
        if has_capability(job.kind, job.capability):
            return None
    except EngineError as error:
        return f"Job {job.id} cannot be done. {error}"
    return (
        f"Job {job.id} needs {job.capability}, which this release lacks. Finish it with the "
        f"release that queued it, or run `puzzlemill cancel {job.id}` and ask for it again."
    )


class Local:
    def __init__(self, database: Database, workers: int | None) -> None:
        self._database = database
        self._pool = Pool(workers, database.settings)
        self._work: dict[int, _TurnWork] = {}

    def start(self, turns: Collection[Turn]) -> None:
        _log.info("With no broker, nothing runs by itself. `puzzlemill resume` does the work.")

    def advance(self, turns: Collection[Turn]) -> None:
        for ended in self._work.keys() - {turn.id for turn in turns}:
            self._work.pop(ended).drop_chunks()
        for turn in turns:
            if turn.id not in self._work:
                self._work[turn.id] = _TurnWork(self._database, self._pool, turn)
            self._work[turn.id].plan(turn)
        all_work = self._work.values()
        if pending := [future for work in all_work for future in work.pending]:
            wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
        else:
            time.sleep(_POLL_SECONDS)
        for work in all_work:
            work.gather()

    def close(self) -> None:
        self._pool.close()


@dataclass
class _TurnWork:
    """This producer's work on one turn."""

    database: Database
    pool: Pool
    turn: Turn
    pending: dict[Future[bytes], tuple[range, Deaths]] = field(default_factory=dict)
    unfolded: dict[int, ChunkResult] = field(default_factory=dict)
    standing_by_until: float = 0
    next_attempt: int = field(init=False)
    """Where this producer left the job. If the job is elsewhere, another has been folding."""

    def __post_init__(self) -> None:
        self.next_attempt = self.turn.job.attempts
        if reason := missing_capability(self.turn.job):
            raise InputError(reason)

    def plan(self, turn: Turn) -> None:
        if turn.job.attempts != self.next_attempt:
            self.drop_chunks()
            self.standing_by_until = time.monotonic() + _STAND_BY_SECONDS
        self.turn, self.next_attempt = turn, turn.job.attempts
        if time.monotonic() >= self.standing_by_until:
            planned = [chunk for chunk, _ in self.pending.values()]
            planned += [result.attempts for result in self.unfolded.values()]
            for chunk in missing_chunks(turn, planned, self.pool.size):
                self._send(chunk, Deaths())

    def gather(self) -> None:
        """Collect the finished chunks, and fold those that hold the job's next attempts."""
        job = self.turn.job
        for future in [future for future in self.pending if future.done()]:
            chunk, deaths = self.pending.pop(future)
            try:
                self.unfolded[chunk.start] = unpack_result(future.result())
            except ProcessDiedError as death:
                deaths = deaths.and_one_at(death.note)
                if deaths.is_fatal:
                    self.unfolded[death.note] = fatal_result(job, death.note)
                else:
                    self._send(chunk, deaths)
        # All that are ready go in one transaction, so a fold that falls behind gets cheaper.
        ready = ChunkResult(self.next_attempt, [])
        while following := self.unfolded.pop(ready.attempts.stop, None):
            ready.extend(following)
        has_folded = bool(ready.outcomes) and self.database.write(fold, job, ready)
        if has_folded:
            self.next_attempt = ready.attempts.stop

    def drop_chunks(self) -> None:
        for future in self.pending:
            self.pool.abandon(future)
        self.pending.clear()
        self.unfolded.clear()

    def _send(self, chunk: range, deaths: Deaths) -> None:
        call = self.database.settings, self.turn.job.spec, chunk, deaths.in_a_row > 0
        future = self.pool.submit(compute_in_child, *call, owner=self.turn.job.bank_id)
        self.pending[future] = chunk, deaths
