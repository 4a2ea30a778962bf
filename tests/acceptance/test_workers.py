import os
import signal

import pytest

from puzzlemill.bank.chunks import live_workers
from puzzlemill.bank.database import Database
from puzzlemill.core.settings import Settings
from puzzlemill.processes.pool import usable_cores
from tests.support.commands import wait_until


@pytest.mark.parametrize(
    ("told", "cores"), [("37", 37), ("default", None), ("0", None), ("", None)]
)
def test_pythons_own_variable_overrides_the_count_of_cores(monkeypatch, told, cores):
    monkeypatch.setenv("PYTHON_CPU_COUNT", told)
    assert usable_cores() == (cores or len(os.sched_getaffinity(0)))


def test_processes_count_as_alive_only_while_their_main_one_is_awake(cli, redis):
    worker = cli.start("worker", "--concurrency", 1, "--broker", redis.url, "--lease-seconds", 1)
    wait_until(lambda: "Ready" in worker.log())
    with Database(Settings(db=cli.folder / "puzzlemill.db")) as database:
        names = wait_until(lambda: database.read(live_workers))
        os.kill(worker.pid, signal.SIGSTOP)
        wait_until(lambda: not database.read(live_workers), seconds=30)
        os.kill(worker.pid, signal.SIGCONT)
        assert wait_until(lambda: database.read(live_workers)) == names
