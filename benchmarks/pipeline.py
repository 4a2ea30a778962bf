"""The whole pipeline's speed and scale: `python -m benchmarks.pipeline [PART…]`.

Every figure is of the real program, start-up included, with kernels already compiled. The mazes
are 20×20 backtrackers. Run it on an idle machine; `scale` needs 3 GB of disk.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.meter import Cost, cost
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


PARTS = {part.__name__: part for part in (workers, celery, scale)}

if __name__ == "__main__":
    cost("compile")
    for name in sys.argv[1:] or PARTS:
        print(f"\n== {name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Path(scratch))
