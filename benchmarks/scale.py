"""Many real Celery workers on one machine: `python -m benchmarks.scale [WORKERS…]`.

Each is a `puzzlemill worker` of one process. The puzzles are of a test kind that sleeps in place of
computing, so the ideal rate is the number of workers over the sleep. A run is timed from the
request to its end, with a producer waiting. Redis and PostgreSQL have their default settings.
Starting 32 workers takes about a minute on two cores, and they need 8 GB.
"""

import io
import os
import signal
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

from benchmarks.meter import cpu_seconds
from puzzlemill import Bank
from tests.support.banks import work
from tests.support.commands import Program, wait_until
from tests.support.servers import Postgres, Redis

PLANTED = Path(__file__).parents[1] / "tests" / "support" / "planted"
SLEEP_SECONDS = 0.25
IDLE_SECONDS = 3
JOB = {"kind": "planted", "fault": "sleeps", "rows": 8, "cols": 8}
STATISTICS = """
    SELECT xact_commit + xact_rollback, tup_returned, numbackends, sessions
    FROM pg_stat_database WHERE datname = current_database()
"""


class Cluster:
    def __init__(self, folder, postgres, redis):
        self.postgres, self.redis, self.db = postgres, redis, postgres.new_database()
        self.cli, self.workers = Program(folder), []
        self.cli.env = {"PUZZLEMILL_DB": self.db, "PUZZLEMILL_BROKER": redis.url}
        self.cli.env |= {"PYTHONPATH": PLANTED, "PLANTED_SLEEP_SECONDS": SLEEP_SECONDS}
        self.bank = Bank(self.db, broker=redis.url)
        self._observer = psycopg.connect(self.db, autocommit=True)

    def grow_to(self, size):
        """Returns once every worker has made a puzzle, and so has loaded its kernels."""
        self.cli("migrate")
        while len(self.workers) < size:
            self.workers.append(self.cli.start("worker", "--concurrency", 1))
        wait_until(lambda: all("Ready" in each.log() for each in self.workers), seconds=600)
        while not all("accepted" in each.log() for each in self.workers):
            self.bank.batch([JOB | {"count": 10 * size, "bank": "warm-up"}])

    @contextmanager
    def traffic(self):
        """Yields a dictionary, which is filled with what was used in the block, a second."""
        found, connections, ended = {}, [], threading.Event()

        def count_connections():
            while not ended.wait(0.2):
                connections.append(self._observer.execute(STATISTICS).fetchone()[2])

        before, counter = self._totals(), threading.Thread(target=count_connections)
        counter.start()
        try:
            yield found
        finally:
            ended.set()
            counter.join()
        used = {name: total - before[name] for name, total in self._totals().items()}
        found |= {name: amount / used["seconds"] for name, amount in used.items()}
        found |= {"seconds": used["seconds"], "connections": max(connections)}

    def _totals(self):
        transactions, rows, _, sessions = self._observer.execute(STATISTICS).fetchone()
        return {
            "seconds": time.perf_counter(),
            "chunks": sum(each.log().count("accepted") for each in self.workers),
            "commands": self.redis.command("INFO", "stats")["total_commands_processed"],
            "transactions": transactions,
            "rows": rows,
            "sessions": sessions,
            "postgres": cpu_seconds(self.postgres.process),
            "redis": cpu_seconds(self.redis.process),
            "workers": cpu_seconds(*self.workers),
        }


def report(title, used):
    print(
        f"  {title}\n    a second: {used['chunks']:.0f} chunks; Redis {used['commands']:.0f} "
        f"commands; PostgreSQL {used['transactions']:.0f} transactions, {used['rows']:,.0f} rows "
        f"read, {used['sessions']:.1f} new connections (at most {used['connections']} open)\n"
        f"    cores: PostgreSQL {used['postgres']:.2f}, Redis {used['redis']:.3f}, workers "
        f"{used['workers']:.2f}",
        flush=True,
    )


def export(db, name):
    with Bank(db, name) as bank:
        bank.export(lines := io.BytesIO(), "jsonl")
    return lines.getvalue()


def run(cluster, banks, ideal_seconds):
    size = len(cluster.workers)
    count = round(size * ideal_seconds / SLEEP_SECONDS / banks)
    batch = [JOB | {"count": count, "seed": n, "bank": f"{size}-{banks}-{n}"} for n in range(banks)]
    with cluster.traffic() as used:
        cluster.bank.batch(batch)
    with Bank(serial := cluster.cli.folder / "serial.db") as bank:
        bank.batch(batch, no_wait=True)
        work(bank, size=count)
    for job in batch:
        made = export(cluster.db, job["bank"])
        assert made.count(b"\n") == count
        assert made == export(serial, job["bank"])
    share = ideal_seconds / used["seconds"]
    assert share <= 1, "Some puzzles did not sleep."
    report(f"{banks} × {count:,}: {share:.0%} of ideal (target 80%), the serial loop's bytes", used)


def main(sizes):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # Or the workers would outlive it.
    sys.path.append(str(PLANTED))
    os.environ.pop("PUZZLEMILL_BROKER", None)
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres(durable=True) as postgres,
        Redis() as redis,
    ):
        cluster = Cluster(Path(folder), postgres, redis)
        try:
            for size in sizes:
                cluster.grow_to(size)
                print(f"{size} workers", flush=True)
                with cluster.traffic() as used:
                    time.sleep(IDLE_SECONDS)
                report("idle", used)
                for banks in (1, size):
                    run(cluster, banks, ideal_seconds=45 if size == sizes[-1] else 6)
        finally:
            cluster.cli.stop_all()


if __name__ == "__main__":
    main(sorted(map(int, sys.argv[1:])) or [2, 8, 32])
