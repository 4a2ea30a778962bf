"""A long run of mixed faults: `python -m benchmarks.faults [FAULTS [SEED]]`.

Batches of all three kinds are built, one bank after another, while faults strike at moments drawn
from the seed. Each finished bank is compared, byte for byte, with one built undisturbed.
"""

import os
import random
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import psutil

from puzzlemill import Bank
from tests.support.commands import Program, wait_until
from tests.support.servers import Postgres, Redis

BATCH = """
job = [
  {kind = "maze", count = 20000, seed = 1},
  {kind = "crossword", count = 40, seed = 2, words = "animals", surface = "mobius"},
  {kind = "maze", count = 100, seed = 3, rows = 3, cols = 3},
  {kind = "snake", count = 150, seed = 4},
  {kind = "maze", count = 40000, seed = 1},
  {kind = "maze", count = 2000, seed = 5, difficulty = "hard", surface = "klein"},
]
"""
LEASE_SECONDS = 2


class Run:
    """One bank being built. Each method whose name starts with `do_` is a fault."""

    def __init__(self, cli, chance):
        self.cli, self.chance = cli, chance
        self.producer = cli.start("batch", "batch.toml")

    def is_finished(self):
        with Bank(self.cli.env["PUZZLEMILL_DB"]) as bank:
            jobs = bank.jobs()
        return bool(jobs) and not any(job.is_open for job in jobs)

    def has_begun(self):
        with Bank(self.cli.env["PUZZLEMILL_DB"]) as bank:
            return len(bank) > 0

    def strike(self):
        fault = self.chance.choice([name for name in dir(self) if name.startswith("do_")])
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            return None if getattr(self, fault)() is False else fault.removeprefix("do_")

    def do_kill_producer(self):
        self._replace_producer(signal.SIGKILL)

    def do_interrupt_producer(self):
        self._replace_producer(signal.SIGINT)

    def _replace_producer(self, how):
        os.killpg(self.producer.pid, how)
        self.producer.wait()
        self.producer = self.cli.start(*self.chance.choice([["resume"], ["batch", "batch.toml"]]))

    def _kill_child_of(self, process):
        children = psutil.Process(process.pid).children()
        return bool(children) and self.chance.choice(children).kill()


class LocalRun(Run):
    def do_kill_local_process(self):
        return self._kill_child_of(self.producer)

    def do_lock_sqlite(self):
        with closing(sqlite3.connect(self.cli.env["PUZZLEMILL_DB"], timeout=60)) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            time.sleep(self.chance.uniform(0.5, 3))


class CeleryRun(Run):
    def __init__(self, cli, chance, redis, postgres):
        super().__init__(cli, chance)
        self.redis, self.postgres = redis, postgres
        self.workers = [self._new_worker() for _ in range(2)]

    def do_kill_pool_child(self):
        return self._kill_child_of(self.chance.choice(self.workers))

    def do_kill_worker(self):
        self._replace_worker(signal.SIGKILL)

    def do_terminate_worker(self):
        self._replace_worker(signal.SIGTERM)

    def do_pause_worker(self):
        group = self.chance.choice(self.workers).pid
        os.killpg(group, signal.SIGSTOP)
        time.sleep(2 * LEASE_SECONDS)
        os.killpg(group, signal.SIGCONT)

    def do_restart_redis(self):
        self.redis.restart()

    def do_flush_redis(self):
        self.redis.command("FLUSHALL")

    def do_freeze_redis(self):
        self.redis.process.send_signal(signal.SIGSTOP)
        time.sleep(self.chance.uniform(1, 7))
        self.redis.process.send_signal(signal.SIGCONT)

    def do_crash_postgresql(self):
        self.postgres.restart()

    def _new_worker(self):
        return self.cli.start("worker", "--concurrency", 1)

    def _replace_worker(self, how):
        self.workers.pop(self.chance.randrange(2)).send_signal(how)
        self.workers.append(self._new_worker())


def program_in(folder, **env):
    cli = Program(folder)
    (folder / "batch.toml").write_text(BATCH)
    cli.env = {"PUZZLEMILL_DB": folder / "bank.db", "PUZZLEMILL_LEASE_SECONDS": LEASE_SECONDS} | env
    return cli


def disturb(run, chance, most):
    """Strike until the bank is finished or `most` faults have landed, and then let it finish."""
    struck = Counter()
    wait_until(run.has_begun)
    while struck.total() < most and not run.is_finished():
        if fault := run.strike():
            struck[fault] += 1
        time.sleep(chance.uniform(0.3, 2.5))
    if isinstance(run, LocalRun):
        run.producer.wait()
    wait_until(run.is_finished, seconds=300)
    return struck


def main(wanted=120, seed=1):
    chance, struck, verdicts = random.Random(seed), Counter(), []
    with tempfile.TemporaryDirectory() as scratch, Redis() as redis, Postgres(True) as postgres:
        calm = program_in(Path(scratch) / "calm")
        calm("batch", "batch.toml", status=1)  # Its 3×3 mazes end short.
        expected = calm.export()
        while struck.total() < wanted:
            folder = Path(scratch) / f"bank-{len(verdicts)}"
            if len(verdicts) % 3 == 1:
                run = LocalRun(program_in(folder), chance)
            else:
                places = {"PUZZLEMILL_DB": postgres.new_database(), "PUZZLEMILL_BROKER": redis.url}
                run = CeleryRun(program_in(folder, **places), chance, redis, postgres)
            try:
                faults = disturb(run, chance, most=25)
            finally:
                run.cli.stop_all()
            struck += faults
            verdicts.append(run.cli.export() == expected)
            same = "the same" if verdicts[-1] else "DIFFERENT"
            print(f"{type(run).__name__} with {faults.total()} faults: {same}", flush=True)
    print(f"{struck.total()} faults: {dict(struck.most_common())}")
    print(
        f"{sum(verdicts)} of {len(verdicts)} banks of {len(expected.splitlines()):,} were the same"
    )
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
