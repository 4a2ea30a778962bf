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
from puzzlemill.bank.plan import Deaths, fatal, missing_chunks
from puzzlemill.core.errors import EngineError, InputError
from puzzlemill.dispatch.pool import DeathError, Pool
from puzzlemill.dispatch.work import compute_in_child
from puzzlemill.generation.attempts import ChunkResult, has_capability, unpack_result

_POLL_SECONDS = 0.2
# While someone else is filling a job, this producer stands by until they have been quiet so long.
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
        if out := [future for work in all_work for future in work.out]:
            wait(out, _POLL_SECONDS, FIRST_COMPLETED)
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
    out: dict[Future[bytes], tuple[range, Deaths]] = field(default_factory=dict)
    back: dict[int, ChunkResult] = field(default_factory=dict)
    standing_by_until: float = 0
    reached: int = field(init=False)
    """The job's next attempt, unless someone else has been folding."""

    def __post_init__(self) -> None:
        self.reached = self.turn.job.attempts
        if reason := missing_capability(self.turn.job):
            raise InputError(reason)

    def plan(self, turn: Turn) -> None:
        if turn.job.attempts != self.reached:
            self.drop_chunks()
            self.standing_by_until = time.monotonic() + _STAND_BY_SECONDS
        self.turn, self.reached = turn, turn.job.attempts
        if time.monotonic() >= self.standing_by_until:
            planned = [chunk for chunk, _ in self.out.values()]
            planned += [result.attempts for result in self.back.values()]
            for chunk in missing_chunks(turn, planned, self.pool.size):
                self._send(chunk, Deaths())

    def gather(self) -> None:
        """Take in the chunks that have come back, and fold those whose turn has come."""
        job = self.turn.job
        for future in [future for future in self.out if future.done()]:
            chunk, deaths = self.out.pop(future)
            try:
                self.back[chunk.start] = unpack_result(future.result())
            except DeathError as death:
                deaths = deaths.and_one_at(death.note)
                if deaths.is_fatal:
                    self.back[death.note] = fatal(job, death.note)
                else:
                    self._send(chunk, deaths)
        # All that are ready go in one transaction, so a fold that falls behind gets cheaper.
        ready = ChunkResult(self.reached, [])
        while following := self.back.pop(ready.attempts.stop, None):
            ready.extend(following)
        has_folded = bool(ready.outcomes) and self.database.write(fold, job, ready)
        if has_folded:
            self.reached = ready.attempts.stop

    def drop_chunks(self) -> None:
        for future in self.out:
            self.pool.abandon(future)
        self.out.clear()
        self.back.clear()

    def _send(self, chunk: range, deaths: Deaths) -> None:
        call = self.database.settings, self.turn.job.spec, chunk, deaths.in_a_row > 0
        self.out[self.pool.submit(compute_in_child, *call)] = chunk, deaths
