"""A rig that holds a job still in mid-chunk, so that a fault lands at a known moment."""

import json
from io import BytesIO
from pathlib import Path

import pytest

from puzzlemill import Bank
from tests.support.commands import Program, wait_until

PLANTED = Path(__file__).parents[1] / "support" / "planted"
COUNT = 600
MAZES = ["generate", "planted", "--rows", 8, "--cols", 8, "--count", COUNT, "--seed", 1]


def one_in(fault):
    """How rarely a fault strikes. A hang costs seconds each time, so it gets a single attempt."""
    return 400 if fault == "hangs" else 150


def planted(fault):
    """The words of a job that meets the fault."""
    return [*MAZES, "--fault", fault, "--one-in", one_in(fault)]


class Rig(Program):
    job = planted("waits")
    planted = staticmethod(planted)

    def __init__(self, folder, undisturbed=None):
        super().__init__(folder)
        self.undisturbed = undisturbed
        self.gate = folder / "gate"
        self.env = {
            "PYTHONPATH": PLANTED,
            "PLANTED_GATE": self.gate,
            "PUZZLEMILL_DB": folder / "puzzlemill.db",
            "PUZZLEMILL_LEASE_SECONDS": 2,
        }

    def jobs(self):
        with Bank(self.env["PUZZLEMILL_DB"]) as bank:
            return bank.jobs()

    def export(self):
        with Bank(self.env["PUZZLEMILL_DB"]) as bank:
            bank.export(lines := BytesIO(), "jsonl")
        return lines.getvalue()

    def fails_at_the_first_strike(self, fault):
        """Returns why. The job after the broken one is done all the same."""
        broken, following = self.jobs()
        seeds = [broken.spec.seed(attempt) for attempt in range(COUNT)]
        struck = next(seed for seed in seeds if seed % one_in(fault) == 0)
        assert (broken.state, following.state) == ("failed", "done")
        assert broken.stored == seeds.index(struck)
        assert json.loads(broken.reason[broken.reason.index("{") :])["seed"] == str(struck)
        assert str(struck).encode() not in self.export()
        return broken.reason

    def start_held(self, *flags):
        """Start the job, and return its producer once some is stored and the rest is held up."""
        self.gate.touch()
        producer = self.start(*self.job, *flags)
        wait_until(lambda: self.held() and self.jobs()[0].stored)
        return producer

    def held(self):
        """The ids of the processes that have come to the gate."""
        return [int(path.name.split("-")[1]) for path in self.folder.glob("waiting-*")]

    def release(self):
        assert 0 < self.jobs()[0].stored < COUNT
        self.gate.unlink()

    def worker(self, concurrency=1, **env):
        process = self.start("worker", "--concurrency", concurrency, **env)
        wait_until(lambda: process.log().count("Ready") >= concurrency)
        return process

    def ends_as_if_undisturbed(self, *producers):
        for producer in producers:
            assert producer.wait() == 0, producer.log()
            assert "Traceback" not in producer.log()
        wait_until(lambda: not self.jobs()[0].is_open)
        assert self.export() == self.undisturbed


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    rig = Rig(tmp_path_factory.mktemp("undisturbed"))
    rig(*rig.job)
    export = rig.export()
    assert export.count(b"\n") == COUNT
    return export


@pytest.fixture
def rig(tmp_path, undisturbed):
    """Local processes and SQLite."""
    rig = Rig(tmp_path, undisturbed)
    yield rig
    rig.stop_all()


@pytest.fixture
def cluster(rig, redis, postgres):
    """Celery, Redis and PostgreSQL, with no worker yet."""
    rig.env |= {"PUZZLEMILL_BROKER": redis.url, "PUZZLEMILL_DB": postgres.new_database()}
    return rig
