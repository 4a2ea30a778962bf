"""The fold: how a job's puzzles enter its bank.

A job's result is defined by a serial loop. Walk attempts 0, 1, 2…; keep each puzzle that is
accepted and new to the bank; stop at the count, or after `patience` misses in a row. Workers only
compute outcomes ahead of that loop. The fold carries it forward over them, in order and under the
bank's lock, so no number of workers, repeats or crashes can change what the bank holds.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.inserting import append_puzzles, set_bank_size
from puzzlemill.bank.jobs import Job, State, Turn, change_job, leave_queue, locked_turn
from puzzlemill.bank.plan import next_chunk_size
from puzzlemill.core.messages import cleaned, pack, unpack
from puzzlemill.core.text import counted, printable
from puzzlemill.generation.advice import FOR_DUPLICATES
from puzzlemill.generation.attempts import Candidate, ChunkResult, Failure, Outcome, Rejection
from puzzlemill.generation.left_out import tally

_DUPLICATE = Rejection(
    "duplicate",
    pack(
        "The last was a duplicate: the bank may hold nearly every puzzle "
        "that these parameters give. " + FOR_DUPLICATES
    ),
)


def fold(connection: Connection, job: Job, result: ChunkResult) -> bool:
    """Carry the job forward over `result` if it holds the next attempt, and say whether it did.

    `job` is the job as it stood when the chunk was planned.
    """
    turn = locked_turn(connection, job)
    if turn is None or turn.job.attempts not in result.attempts:
        return False
    outcomes = result.outcomes[turn.job.attempts - result.first :]
    sought = [outcome.fingerprint for outcome in outcomes if isinstance(outcome, Candidate)]
    known = dialect_of(connection).known_fingerprints(connection, job.bank_id, sought)
    loop = _run_loop(turn, outcomes, known)
    append_puzzles(connection, job.bank_id, turn.bank_size, job.id, job.kind, loop.kept)
    _record_progress(connection, turn, loop, result)
    return True


def fold_written(connection: Connection, job: Job, result: ChunkResult, size: int) -> bool:
    """Fold a result whose candidates this transaction has inserted, after position `size`.

    That they could be inserted proves them new. Returns False unless the loop keeps them all, at
    those positions. The caller must then roll them back.
    """
    turn = locked_turn(connection, job)
    if turn is None or (turn.job.attempts, turn.bank_size) != (result.first, size):
        return False
    loop = _run_loop(turn, result.outcomes, set())
    if len(loop.kept) != len(result.candidates):
        return False
    set_bank_size(connection, job.bank_id, size + len(loop.kept))
    _record_progress(connection, turn, loop, result)
    return True


def _run_loop(turn: Turn, outcomes: Sequence[Outcome], known: set[bytes]) -> "_SerialLoop":
    job = turn.job
    loop = _SerialLoop(job.attempts, job.misses, Counter(job.rejected))
    loop.advance(outcomes, known, turn.count - job.stored, job.patience)
    return loop


def _record_progress(
    connection: Connection, turn: Turn, loop: "_SerialLoop", result: ChunkResult
) -> None:
    job = turn.job
    stored = job.stored + len(loop.kept)
    if loop.state == "done" and stored < job.count:
        loop.state = "queued"  # A top-up waits for its own turn.
    change_job(
        connection,
        job,
        state=loop.state,
        reason=loop.reason,
        stored=stored,
        attempts=loop.attempts,
        misses=loop.misses,
        left_out=tally(job.left_out, (each for new in loop.kept for each in new.omissions)),
        rejected=dict(sorted(loop.rejected.items())),
        chunk_size=next_chunk_size(
            job.chunk_size, len(result.outcomes), result.seconds, result.record_bytes, turn.workers
        ),
    )
    if loop.state != "running":
        leave_queue(connection, job, only=turn if loop.state == "queued" else None)


@dataclass
class _SerialLoop:
    """The serial loop, picked up where the job left it."""

    attempts: int
    misses: int
    rejected: Counter[str]
    kept: list[Candidate] = field(default_factory=list)
    state: State = "running"
    reason: str | None = None

    def advance(
        self, outcomes: Sequence[Outcome], known: set[bytes], wanted: int, patience: int
    ) -> None:
        for outcome in outcomes:
            if isinstance(outcome, Failure):
                # The attempt is not counted, so a job that is asked for again meets it again.
                self.state, self.reason = "failed", printable(outcome.explanation)
                return
            self.attempts += 1
            if isinstance(outcome, Candidate) and outcome.fingerprint not in known:
                known.add(outcome.fingerprint)
                self.kept.append(outcome)
                self.misses = 0
                if len(self.kept) == wanted:
                    self.state = "done"
                    return
                continue
            miss = outcome if isinstance(outcome, Rejection) else _DUPLICATE
            self.rejected[miss.reason] += 1
            self.misses += 1
            if self.misses >= patience:
                streak = f"{counted(patience, 'attempt')} in a row gave no new puzzle."
                reason = f"{streak} " + unpack(miss.explanation)
                self.state, self.reason = "short", cleaned(reason, printable)
                return
