"""The whole pipeline's speed and scale: `python -m benchmarks.pipeline [PART…]`.

Every figure is of the real program, start-up included, with kernels already compiled. The mazes
are 20×20 backtrackers. Run it on an idle machine; `scale` needs 3 GB of disk.
"""

import hashlib
import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import msgspec

from benchmarks.meter import Cost, cost
from puzzlemill.bank.database import Database
from puzzlemill.bank.fold import fold
from puzzlemill.bank.submit import submit
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.generation.attempts import Candidate, ChunkResult
from puzzlemill.generation.request import JobRequest
from tests.support.commands import Program, wait_until
from tests.support.servers import Postgres, Redis

COUNT = 100_000
RUNS = 3


def typical(measure):
    return Cost(*map(median, zip(*(measure() for _ in range(RUNS)), strict=True)))


def mazes(count, db, *flags):
    return cost("generate", "maze", "--count", count, "--seed", 1, "--db", db, *flags)


def fresh_mazes(count, *flags):
    with tempfile.TemporaryDirectory() as folder:
        return mazes(count, Path(folder) / "bank.db", *flags)


def workers(folder):
    """Jobs long enough that start-up, which two workers cannot share, is a small part."""
    for kind, count in [("maze", 3 * COUNT), ("snake", 15_000)]:
        job = ["generate", kind, "--count", count, "--seed", 1]
        one, two = (cost(*job, "--db", folder / f"{kind}{n}.db", "--workers", n) for n in (1, 2))
        print(f"{count:,} {kind}s: one worker {one}; two {two}")
        print(f"  {one.wall / two.wall:.2f}× (target 1.6×)")


def celery(folder):
    count, cli = 2 * COUNT, Program(folder)
    local = fresh_mazes(count, "--workers", 2)

    def run(workers):
        db = postgres.new_database()
        cli.env = {"PUZZLEMILL_DB": db, "PUZZLEMILL_BROKER": redis.url}
        started = [cli.start("worker", "--concurrency", 1) for _ in range(workers)]
        try:
            wait_until(lambda: all("Ready" in worker.log() for worker in started))
            return mazes(count, db, "--broker", redis.url).wall
        finally:
            cli.stop_all()

    with Postgres(durable=True) as postgres, Redis() as redis:
        one, two = run(1), run(2)
    print(
        f"{count:,}: two local workers {local.wall:.2f} s; one Celery {one:.2f} s, two {two:.2f} s"
    )
    print(f"  {local.wall / two:.2f} of the local rate (target 0.5); two are {one / two:.2f}× one")


def scale(folder):
    db = folder / "million.db"
    small, large = typical(lambda: fresh_mazes(COUNT)), mazes(10 * COUNT, db)
    print(f"{COUNT:,}: {small}\n{10 * COUNT:,}: {large}, {db.stat().st_size / 1e6:,.0f} MB on disk")
    print(f"  {large.wall / small.wall:.1f}× the time (target 12×, and 400 MB)")
    last = Program(folder).json("list", "--db", db, "--after", 10 * COUNT - 1, "--json")[0]["id"]
    page = ["export", "--format", "jsonl", "--out", "-", "--limit", 100]
    for words in (
        ["--help"],
        ["show", last, "--db", db],
        ["list", "--db", db],
        [*page, "--db", db, "--difficulty", "hard"],
        [*page, "--db", db, "--kind", "snake"],
    ):
        named = " ".join(str(word) for word in words if word not in ("--db", db))
        print(f"{named}: {typical(lambda words=words: cost(*words))}")
    print(f"export: {cost('export', '--db', db, '--out', folder / 'million.jsonl')}")
    print(f"verify: {cost('verify', '--db', db)}")


def ceiling(folder):
    """Folds real records, under made-up ids so that slow kinds need not be made by the thousand."""
    with Postgres(durable=True) as postgres:
        for job in (
            {"kind": "maze"},
            {"kind": "crossword", "words": "animals"},
            {"kind": "snake", "generator": "riddle"},
            {"kind": "snake", "generator": "marathon"},
        ):
            request = JobRequest.read(job | {"count": COUNT, "seed": 1}, {"bank": "b"}, Sources())
            for db in (folder / f"{'-'.join(job.values())}.db", postgres.new_database()):
                with Database(Settings(db=db)) as database:
                    made, folded = fold_rates(database, request)
                print(
                    f"{json.dumps(job)} on {database.url.get_backend_name()}: a worker makes "
                    f"{made:,.0f} a second, the fold takes {folded:,.0f}: "
                    f"{folded / made:,.1f} workers"
                )


def fold_rates(database, request):
    (job,) = database.write(submit, [request], 0)
    job.spec.run(request.design, range(1))
    sample = job.spec.run(request.design, range(20_000))
    made = len(sample.outcomes) / sample.seconds
    size, first, spent = max(1, round(made / 2)), 0, 0
    while first < COUNT and spent < 5:
        outcomes = [
            renamed(sample.outcomes[n % len(sample.outcomes)], n)
            for n in range(first, first + size)
        ]
        began = time.perf_counter()
        database.write(fold, job, ChunkResult(first, outcomes))
        first, spent = first + size, spent + time.perf_counter() - began
    return made, min(first, COUNT) / spent


def renamed(outcome, number):
    if not isinstance(outcome, Candidate):
        return outcome
    digest = hashlib.sha256(str(number).encode())
    return msgspec.structs.replace(
        outcome, id=digest.hexdigest()[:21], fingerprint=digest.digest()[:16]
    )


PARTS = {part.__name__: part for part in (workers, celery, scale, ceiling)}

if __name__ == "__main__":
    cost("compile")
    for name in sys.argv[1:] or PARTS:
        print(f"\n== {name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Path(scratch))
