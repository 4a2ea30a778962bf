import itertools

import pytest

from puzzlemill import Bank

_numbers = itertools.count()


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def shared_db(request, tmp_path_factory):
    """One database of each sort for a module's tests, which each use banks of their own."""
    if request.param == "sqlite":
        return str(tmp_path_factory.mktemp("shared") / "puzzlemill.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="module")
def new_bank(shared_db):
    return lambda: Bank(shared_db, f"bank {next(_numbers)}")


@pytest.fixture
def bank(new_bank):
    with new_bank() as opened:
        yield opened
