import os
from contextlib import contextmanager

import pytest

from puzzlemill import Bank
from puzzlemill.bank.database import Database
from puzzlemill.core.settings import Settings
from tests.support.commands import Program
from tests.support.servers import MissingProgramError, Postgres, Redis


def slow(*values):
    """One case of a test that `make test-quick` leaves out."""
    return pytest.param(*values, marks=pytest.mark.slow)


def missing(advice):
    """A missing program skips the test, except in CI, where nothing may go untested."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)


@contextmanager
def needing_programs():
    try:
        yield
    except MissingProgramError as error:
        missing(str(error))


@pytest.fixture
def cli(tmp_path):
    program = Program(tmp_path)
    yield program
    program.stop_all()


@pytest.fixture(scope="session")
def postgres():
    with needing_programs(), Postgres() as server:
        yield server


@pytest.fixture
def redis():
    with needing_programs(), Redis() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """The address of an empty database of each sort."""
    if request.param == "sqlite":
        return str(tmp_path / "puzzlemill.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(db):
    with Database(Settings(db=db)) as opened:
        yield opened


@pytest.fixture
def bank(tmp_path):
    """The bank that `cli` uses unless it is told otherwise."""
    with Bank(tmp_path / "puzzlemill.db") as opened:
        yield opened
