"""Cutting a job's attempts into chunks. Clocks and crashes shape the chunks, never the result."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from puzzlemill.bank.jobs import Job, Turn
from puzzlemill.generation.attempts import ChunkResult

# Long enough that a message and a commit cost little, short enough that a crash loses little.
_CHUNK_SECONDS = 0.5
# With many workers, chunks are longer, to keep the servers to about this many a second. They stay
# short of what a pool takes for slow.
_CHUNKS_A_SECOND = 16
_LONGEST_CHUNK_SECONDS = 1.5
_CHUNK_BYTES = 8 * 2**20
_MOST_ATTEMPTS = 10_000
_GROWTH = 8

_CHUNKS_A_WORKER = 3

# Chance can kill a few workers in a row, but hardly this many at the very same attempt.
FATAL_DEATHS = 4


def next_chunk_size(
    chunk_size: int, done: int, seconds: float, size_bytes: int = 0, workers: int = 0
) -> int:
    """The next chunk's size, from the last one's time and bytes, within a limit on growth."""
    aim = _chunk_seconds(workers)
    fitting = done * min(aim / (seconds or 1e-6), _CHUNK_BYTES / (size_bytes or 1))
    return max(1, min(int(fitting), max(chunk_size, _GROWTH * done), _MOST_ATTEMPTS))


def _chunk_seconds(workers: int) -> float:
    return min(max(_CHUNK_SECONDS, workers / _CHUNKS_A_SECOND), _LONGEST_CHUNK_SECONDS)


def missing_chunks(turn: Turn, planned: Iterable[range], workers: int) -> list[range]:
    """The chunks to add so that a bounded window ahead of the fold is covered, with no gap."""
    job = turn.job
    # How many more attempts the job is likely to need, at its rate of acceptance so far.
    likely = -(-(turn.count - job.stored) * (job.attempts + 1) // (job.stored + 1)) + job.misses
    horizon, size = job.attempts + likely, min(job.chunk_size, -(-likely // workers))
    shortest = math.ceil(job.chunk_size * _CHUNK_SECONDS / _chunk_seconds(turn.workers))
    ahead = sorted(
        (chunk for chunk in planned if chunk.stop > job.attempts), key=lambda c: -c.start
    )
    missing, reached = [], job.attempts
    for _ in range(_CHUNKS_A_WORKER * workers):
        if ahead and ahead[-1].start <= reached:
            reached = max(reached, ahead.pop().stop)
        elif reached < horizon:
            # Lengthened chunks taper again, so that the workers end together.
            tapered = max((horizon - reached) // (2 * workers), shortest)
            stop = min(reached + min(size, tapered), ahead[-1].start if ahead else horizon)
            missing.append(range(reached, stop))
            reached = stop
    return missing


class Deaths(NamedTuple):
    """The workers that a chunk has lost.

    After the first, its workers note each attempt before they make it, which shows whether one
    attempt is to blame.
    """

    suspect: int | None = None
    in_a_row: int = 0

    @property
    def is_fatal(self) -> bool:
        return self.suspect is not None and self.in_a_row >= FATAL_DEATHS

    def and_one_at(self, attempt: int | None) -> "Deaths":
        return Deaths(attempt, self.in_a_row + 1 if attempt == self.suspect else 1)


def fatal_result(job: Job, attempt: int) -> ChunkResult:
    """The outcome of an attempt that no worker survives. To skip it would change the bank."""
    fault = f"Making one puzzle killed its worker, or overran, {FATAL_DEATHS} times in a row."
    return ChunkResult(attempt, [job.spec.failure(attempt, fault)])
