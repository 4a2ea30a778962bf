"""A long run of mixed faults: `python -m benchmarks.faults [FAULTS [SEED]]`.

A batch of all three kinds is built again and again, on Celery and on local processes side by side,
while `apps` use it and a bank that refills. Faults that are drawn from the seed strike the
`victims`, and every finished run goes through the `audit`. The totals so far are printed after each
run. Ctrl-C or SIGTERM drops the runs that are under way, whose faults are then not counted.
"""

import json
import logging
import os
import random
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing import forkserver
from pathlib import Path
from statistics import fmean

import psutil

from benchmarks.faults import victims
from benchmarks.faults.apps import APPS, BANKS, STOCK_BANK
from benchmarks.faults.audit import audit
from puzzlemill import Bank
from tests.support.commands import Program
from tests.support.servers import Postgres, Redis

STOCK_JOB = {"kind": "maze", "count": 100, "seed": 6, "rows": 8, "cols": 8}
# Most of the work goes on attempts that are rejected, so a bank is slow to build but small.
JOBS = (
    STOCK_JOB | {"bank": STOCK_BANK, "refill": True},
    {"kind": "crossword", "count": 30, "seed": 2, "words": "animals", "surface": "mobius"},
    {"kind": "maze", "count": 1000, "seed": 1},
    {"kind": "maze", "count": 100, "seed": 3, "rows": 3, "cols": 3},
    {"kind": "snake", "count": 150, "seed": 4},
    {"kind": "maze", "count": 1000, "seed": 7, "where": ["length>=224"]},
    {"kind": "maze", "count": 2000, "seed": 1},
    {"kind": "maze", "count": 500, "seed": 5, "difficulty": "hard", "surface": "klein"},
)
MOST_FAULTS_A_RUN = 150
"""They are spread over its work, or a slow machine would have them all strike the first job."""
SECONDS_BETWEEN_FAULTS = 0.05, 0.4
STUCK_SECONDS = 600
"""With no new puzzle in all this time, a run has failed, however busy the machine is."""
REPORT_EVERY = 25


class Tally:
    """The totals, which both sides add to."""

    def __init__(self, wanted):
        self.wanted, self.began = wanted, time.monotonic()
        self.struck, self.audited, self.seen = Counter(), Counter(), Counter()
        self.runs = self.wrong_runs = 0
        self.is_stopped = False
        self._lock = threading.Lock()

    @property
    def wants_more(self):
        return self.struck.total() < self.wanted and not self.is_stopped

    def count_fault(self, fault):
        with self._lock:
            self.struck[fault] += 1
            if self.struck.total() % REPORT_EVERY == 0:
                self._say(f"{self.struck.total()} faults struck")

    def count_run(self, title, faults, wrong, seen):
        with self._lock:
            self.audited += faults
            self.seen += seen
            self.runs, self.wrong_runs = self.runs + 1, self.wrong_runs + bool(wrong)
            verdict = "\n  WRONG: ".join(["", *wrong]) if wrong else "right"
            self._say(f"{title} with {faults.total()} faults: {verdict}")
            right = self.runs - self.wrong_runs
            self._say(f"So far {self.audited.total()} faults, {right} of {self.runs} runs right")

    def sum_up(self):
        self._say(f"{self.audited.total()} faults: {dict(self.audited.most_common())}")
        self._say(f"Checked: {dict(self.seen)}")
        self._say(f"{self.runs - self.wrong_runs} of {self.runs} runs came out right")

    def _say(self, news):
        print(f"{time.monotonic() - self.began:5.0f} s  {news}", flush=True)


class RunFailedError(Exception):
    pass


class Run:
    """The banks of one database, from their first job to their last."""

    def __init__(self, folder, on_celery, chance, tally, stack):
        self.folder, self.chance, self.tally = folder, chance, tally
        self.cli, self.faults = program_in(folder), Counter()
        self.under_way = {}
        """Each victim's fault that has not ended yet."""
        if on_celery:
            redis, postgres = stack.enter_context(Redis()), stack.enter_context(Postgres(True))
            places = {"PUZZLEMILL_DB": postgres.new_database(), "PUZZLEMILL_BROKER": redis.url}
            self.cli.env |= places
        stack.callback(self.cli.stop_all)
        self.db = self.cli.env["PUZZLEMILL_DB"]
        self.cli("batch", "batch.toml", "--no-wait")
        self.banks = [stack.enter_context(Bank(self.db, b, **victims.SETTINGS)) for b in BANKS]
        self.apps = [victims.RunningApp(chance, name, folder, self.db) for name in APPS]
        for app in self.apps:
            stack.callback(app.stop)
        if on_celery:
            self.workers = [victims.Worker(chance, self.cli) for _ in range(2)]
            servers = victims.Broker(chance, redis), victims.DatabaseServer(chance, postgres)
            self.producer = victims.Producer(chance, self.cli)
        else:
            self.workers, servers = [], [victims.SqliteFile(chance, self.db)]
            self.producer = victims.LocalProducer(chance, self.cli)
        self.parts = [self.producer, *self.workers, *servers]

    def disturb(self):
        """Strike for as long as the batch has work left.

        A victim is struck again only when both it and the bank have got further since it came back.
        The apps come back quickest, so they are held to a third of the faults.
        """
        last_seen = {victim: (0, victim.headway()) for victim in self.parts + self.apps}
        under_way = self.under_way
        with ThreadPoolExecutor(len(last_seen)) as strikers:
            for size, share_done in self.progress_until_done(self.banks[0]):
                for victim in [victim for victim, fault in under_way.items() if fault.done()]:
                    under_way.pop(victim).result()
                    last_seen[victim] = size, victim.headway()
                on_apps = self.faults["kill_app"] + self.faults["pause_app"]
                on_apps += len(under_way.keys() & self.apps)
                ready = [
                    victim
                    for victim in self.parts + self.apps * (3 * on_apps < self.faults.total())
                    if victim not in under_way
                    and size > last_seen[victim][0]
                    and victim.headway() != last_seen[victim][1]
                ]
                is_due = self.faults.total() + len(under_way) <= MOST_FAULTS_A_RUN * share_done
                if ready and is_due and self.tally.wants_more:
                    victim = self.chance.choice(ready)
                    fault = self.chance.choice(victim.faults())
                    under_way[victim] = strikers.submit(self.strike, victim, fault)
        while under_way:
            under_way.popitem()[1].result()

    def strike(self, victim, fault):
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            if getattr(victim, f"do_{fault}")() is not False:
                self.faults[fault] += 1
                self.tally.count_fault(fault)

    def progress_until_done(self, bank):
        """The bank's size and the share of its work that is done, while it has a job open."""
        size, grew_at = 0, time.monotonic()
        while (jobs := bank.jobs()) and any(job.is_open for job in jobs):
            if (stored := sum(job.stored for job in jobs)) > size:
                size, grew_at = stored, time.monotonic()
            if time.monotonic() > grew_at + STUCK_SECONDS:
                raise RunFailedError(f"{bank.name} is stuck at {size} puzzles")
            if self.tally.is_stopped:
                raise RunFailedError("it was stopped")
            self.keep_alive()
            yield size, fmean(job.stored / job.count if job.is_open else 1 for job in jobs)
            time.sleep(self.chance.uniform(*SECONDS_BETWEEN_FAULTS))

    def keep_alive(self):
        for part in set(self.parts) - self.under_way.keys():
            part.revive()
        for app in self.apps:
            if app.state.has_failed:
                raise RunFailedError(f"the {app.name} met an error")
        if any(worker.has_given_up for worker in self.workers):
            raise RunFailedError("a worker gave up")

    def wind_up(self):
        """The writers end first, then the last refill, and then the readers catch up."""
        finish([app for app in self.apps if app.name in ("dealer", "rival", "editor")])
        for _ in self.progress_until_done(self.banks[1]):
            pass
        finish(self.apps)
        self.keep_alive()
        for log in self.folder.glob("*.log"):
            if "Traceback" in log.read_text():
                raise RunFailedError(f"{log.name} has a traceback")


def finish(apps):
    for app in apps:
        app.end_after_another_step()
    for app in apps:
        app.process.join()


def program_in(folder):
    cli = Program(folder)
    tables = ("".join(f"{key} = {json.dumps(job[key])}\n" for key in job) for job in JOBS)
    (folder / "batch.toml").write_text("".join(f"[[job]]\n{table}" for table in tables))
    cli.env = {f"PUZZLEMILL_{name.upper()}": value for name, value in victims.SETTINGS.items()}
    cli.env["PUZZLEMILL_DB"] = folder / "bank.db"
    return cli


def keep_running(scratch, on_celery, seed, tally, undisturbed):
    """One side's runs, one after another. The files of a wrong one are kept."""
    side = "Celery" if on_celery else "Local"
    chance = random.Random(f"{side} {seed}")
    while tally.wants_more:
        folder = Path(tempfile.mkdtemp(prefix=f"{side}-", dir=scratch))
        with ExitStack() as stack:
            faults = Counter()
            try:
                run = Run(folder, on_celery, chance, tally, stack)
                faults = run.faults
                run.disturb()
                run.wind_up()
                run.cli.stop_all()
                wrong, seen = audit(folder, run.db, undisturbed.result(), STOCK_JOB)
            except Exception:
                wrong, seen = [traceback.format_exc()], Counter()
        if tally.is_stopped:
            return
        if wrong:
            kept = shutil.move(folder, tempfile.mkdtemp(dir=scratch.parent))
            wrong.append(f"its files are in {kept}")
        shutil.rmtree(folder, ignore_errors=True)
        tally.count_run(side, faults, wrong, seen)
        if wrong and not faults:
            return


def build_undisturbed(folder):
    cli = program_in(folder)
    assert cli.start("batch", "batch.toml").wait() == 1  # Its 3×3 mazes end short.
    return cli.env["PUZZLEMILL_DB"]


def stop_at_once(tally, scratch):
    """The same signal may have ended the servers, which the runs would then wait for."""
    tally.is_stopped = True
    tally.sum_up()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)


def main(wanted=120, seed=1):
    tally = Tally(wanted)
    logging.disable(logging.WARNING)
    forkserver.ensure_running()  # Its own temporary folder must outlast the one below.
    with tempfile.TemporaryDirectory() as tempfile.tempdir, ThreadPoolExecutor(3) as threads:
        (scratch := Path(tempfile.tempdir)).chmod(0o711)  # PostgreSQL may run as another user.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop_at_once(tally, scratch))
        undisturbed = threads.submit(build_undisturbed, scratch / "undisturbed")
        sides = [
            threads.submit(keep_running, scratch, on_celery, seed, tally, undisturbed)
            for on_celery in (True, False)
        ]
        for side in sides:
            side.result()
    tally.sum_up()
    return 1 if tally.wrong_runs else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
