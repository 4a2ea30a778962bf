"""Mazes a CPU-second, beside release 1.0.0 and Daedalus: `python -m benchmarks.maze_rate [COUNT]`.

Ours are 20×20 backtrackers that are generated, solved, checked, graded, measured, deduplicated
and stored in SQLite, with the start-up of every process. Daedalus only generates. RELEASED and
DAEDALUS name the peers' programs, and one that is not named is left out.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.meter import cost
from benchmarks.released import RELEASED
from puzzlemill.bank.database import Database
from puzzlemill.bank.fold import fold
from puzzlemill.bank.submit import submit
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.generation.attempts import unpack_result
from puzzlemill.generation.request import JobRequest

DAEDALUS = os.environ.get("DAEDALUS")
SIDE, ROUNDS, CHUNK = 20, 5, 10_000


def stored_by(program: str | None, count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        job = ["generate", "maze", "--rows", SIDE, "--cols", SIDE, "--count", count, "--seed", 1]
        return cost(*job, "--db", Path(folder, "bank.db"), program=program).cpu


def generated_by_daedalus(program: str, count: int) -> float:
    """It exits with 0 after a fault in its script, so the script prints the loop's counter."""
    pixels = 2 * SIDE + 1
    script = f"Size {pixels} {pixels} 0 1 For 'i' 1 {count} 'Recursive' SetString 1 @i Message $1"
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    said = subprocess.check_output([program, script], text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if said.split() != ["Daedalus:", str(count + 1)]:
        raise SystemExit(f"Daedalus did not run its loop. It said: {said}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def beside_peers(count: int) -> None:
    """The contenders take turns, since a shared machine's speed changes from minute to minute."""
    contenders: dict[str, Callable[[int], float]] = {"this release": partial(stored_by, None)}
    if RELEASED:
        contenders["release 1.0.0"] = partial(stored_by, RELEASED)
    if DAEDALUS:
        contenders["Daedalus"] = partial(generated_by_daedalus, DAEDALUS)
    for seconds_for in contenders.values():
        seconds_for(CHUNK)  # This compiles.
    rounds = [
        [count / seconds_for(count) for seconds_for in contenders.values()] for _ in range(ROUNDS)
    ]
    ours, *_ = rates = [median(column) for column in zip(*rounds, strict=True)]
    print(
        f"{count:,} mazes, the median of {ROUNDS} rounds (targets: 2× release 1.0.0, 1× Daedalus)"
    )
    for name, rate in zip(contenders, rates, strict=True):
        print(f"  {name:16}{rate:8,.0f} a CPU-second; this release is {ours / rate:.2f}×")


def stages(count: int) -> None:
    """Where the time goes, in one process and with no start-up."""
    spent = dict.fromkeys(["making", "passing between processes", "storing"], 0.0)

    def timed(stage, work, *arguments):
        began = time.process_time()
        result = work(*arguments)
        spent[stage] += time.process_time() - began
        return result

    asked = {"kind": "maze", "rows": SIDE, "cols": SIDE, "count": count, "seed": 1}
    request = JobRequest.read(asked, {"bank": "default"}, Sources())
    with (
        tempfile.TemporaryDirectory() as folder,
        Database(Settings(db=Path(folder, "bank.db"))) as database,
    ):
        (job,) = database.write(submit, [request], 0)
        job.spec.run(request.design, range(CHUNK))
        for first in range(0, count, CHUNK):
            attempts = range(first, min(first + CHUNK, count))
            chunk = timed("making", job.spec.run, request.design, attempts)
            packed = timed("passing between processes", chunk.packed)
            chunk = timed("passing between processes", unpack_result, packed)
            timed("storing", database.write, fold, job, chunk)
    for stage, seconds in spent.items():
        print(f"  {stage:28}{1e6 * seconds / count:5.1f} µs a maze")


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 100_000
    beside_peers(size)
    stages(size)
