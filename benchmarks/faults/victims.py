"""What the faults strike. Each method whose name starts with `do_` is a fault.

A fault lasts until its victim has been started or woken again. `headway` is a figure that changes
as the victim works, so that none is struck while it is still recovering from the last fault.
"""

import ctypes
import logging
import multiprocessing
import os
import signal
import sqlite3
import time
from contextlib import closing, contextmanager

import psutil

from benchmarks.faults.apps import APPS
from puzzlemill import ServiceError

LEASE_SECONDS = 2
REST_SECONDS = 1
"""Between an app's steps."""
# A busy machine is no fault of the product's, so nothing gives up on a server.
SETTINGS = {"lease_seconds": LEASE_SECONDS, "outage_seconds": 3600}

# An app that is forked from a loaded interpreter is back at work at once.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "puzzlemill.api.bank", "psycopg", "alembic"])


class Victim:
    def __init__(self, chance):
        self.chance = chance

    def faults(self):
        return [name.removeprefix("do_") for name in dir(self) if name.startswith("do_")]

    def headway(self):
        """Unless a victim has a measure of its own, the bank's growth is evidence enough."""
        return time.monotonic()

    def revive(self):
        """A program that is started during an outage exits, since its server may be misnamed."""

    def pause(self, send_signal):
        """For longer than a lease."""
        send_signal(signal.SIGSTOP)
        time.sleep(LEASE_SECONDS * self.chance.uniform(1.1, 1.8))
        send_signal(signal.SIGCONT)

    def kill_child_of(self, process):
        children = psutil.Process(process.pid).children()
        return bool(children) and self.chance.choice(children).kill()


class Producer(Victim):
    COMMANDS = (("resume",), ("batch", "batch.toml"))

    def __init__(self, chance, cli):
        super().__init__(chance)
        self.cli, self.process = cli, cli.start("batch", "batch.toml")

    def headway(self):
        return self.process.log()

    def revive(self):
        if self.process.poll() is not None:
            self._start()

    def do_kill_producer(self):
        return self._replace(signal.SIGKILL)

    def do_interrupt_producer(self):
        return self._replace(signal.SIGINT)

    def _replace(self, how):
        if self.process.poll() is not None:
            return False
        os.killpg(self.process.pid, how)
        self.process.wait()
        self._start()
        return True

    def _start(self):
        self.process = self.cli.start(*self.chance.choice(self.COMMANDS))


class LocalProducer(Producer):
    """With no broker it does the work too. Only a server refills a stock as it is dealt."""

    COMMANDS = (*Producer.COMMANDS, ("serve", "--port", 0), ("serve", "--port", 0))
    headway = Victim.headway

    def do_kill_local_process(self):
        return self.kill_child_of(self.process)


class SqliteFile(Victim):
    def __init__(self, chance, path):
        super().__init__(chance)
        self.path = path

    def do_lock_sqlite(self):
        with closing(sqlite3.connect(self.path, SETTINGS["outage_seconds"])) as intruder:
            intruder.execute("BEGIN IMMEDIATE")
            time.sleep(self.chance.uniform(0.3, 1.5))


class Worker(Victim):
    def __init__(self, chance, cli):
        super().__init__(chance)
        self.cli = cli
        self._start()

    def headway(self):
        return self.process.log().count(" accepted in ")

    @property
    def has_given_up(self):
        process = self.process
        return (process.poll() or 0) > 0 and "Ready" in process.log()

    def revive(self):
        if self.process.poll() is not None and not self.has_given_up:
            self._start()

    def do_kill_pool_child(self):
        return self.kill_child_of(self.process)

    def do_kill_worker(self):
        self._replace(signal.SIGKILL)

    def do_terminate_worker(self):
        self._replace(signal.SIGTERM)

    def do_pause_worker(self):
        self.pause(self.process.send_signal)

    def _start(self):
        self.process = self.cli.start("worker", "--concurrency", 1)

    def _replace(self, how):
        self.process.send_signal(how)
        self._start()


class Broker(Victim):
    def __init__(self, chance, redis):
        super().__init__(chance)
        self.redis = redis

    def do_restart_redis(self):
        self.redis.restart()

    def do_flush_redis(self):
        self.redis.command("FLUSHALL")

    def do_freeze_redis(self):
        self.pause(self.redis.process.send_signal)


class DatabaseServer(Victim):
    def __init__(self, chance, postgres):
        super().__init__(chance)
        self.postgres = postgres

    def do_crash_postgresql(self):
        self.postgres.restart()

    def do_cut_connections(self):
        self.postgres.cut_connections()


class _AppState(ctypes.Structure):
    """In memory that an app's process shares."""

    _fields_ = (
        ("steps", ctypes.c_int),
        *((name, ctypes.c_bool) for name in ("is_busy", "is_ending", "has_failed")),
    )


class RunningApp(Victim):
    """An app in a process of its own. It is struck only in the middle of a step."""

    def __init__(self, chance, name, folder, db):
        super().__init__(chance)
        self.name, self._place = name, (folder, db)
        self.state = _FORKS.RawValue(_AppState)
        self._start()

    def headway(self):
        return self.state.steps

    def do_kill_app(self):
        with self._in_mid_step() as is_caught:
            if is_caught:
                self.stop()
                self._start()
        return is_caught

    def do_pause_app(self):
        with self._in_mid_step() as is_caught:
            if is_caught:
                self.pause(lambda number: os.kill(self.process.pid, number))
        return is_caught

    def end_after_another_step(self):
        self.state.is_ending = True

    def stop(self):
        self.process.kill()
        self.process.join()

    @contextmanager
    def _in_mid_step(self):
        """Freezes it soon after a step begins, and tells whether that step was still under way."""
        deadline = time.monotonic() + 3 * REST_SECONDS
        while not self.state.is_busy and time.monotonic() < deadline:
            time.sleep(0.004)
        time.sleep(self.chance.uniform(0, 0.02))
        os.kill(self.process.pid, signal.SIGSTOP)
        try:
            yield self.state.is_busy
        finally:
            os.kill(self.process.pid, signal.SIGCONT)

    def _start(self):
        self.state.is_busy = False
        self.process = _FORKS.Process(target=_run_app, args=(self.name, *self._place, self.state))
        self.process.start()


def _run_app(name, folder, db, state):
    """Only a `ServiceError` is worth trying again. Any other ends the app, and fails the run."""
    logging.disable(logging.WARNING)

    @contextmanager
    def at_work():
        state.is_busy = True
        try:
            yield
        finally:
            state.is_busy = False

    with closing(APPS[name](folder, db, name, **SETTINGS)) as app:
        while True:
            is_last = state.is_ending
            try:
                app.step(at_work)
            except ServiceError:
                pass
            except Exception:
                state.has_failed = True
                raise
            else:
                state.steps += 1
                if is_last:
                    return
            time.sleep(REST_SECONDS)
