"""Telling an outage from a mistake, and one database from another."""

import psycopg
import pytest
from sqlalchemy import text

from puzzlemill.bank.database import Database
from puzzlemill.core.errors import PuzzlemillError
from puzzlemill.core.settings import Settings
from tests.support.servers import PASSWORD


def test_connection_that_a_failover_left_read_only_is_replaced(postgres):
    url = postgres.new_database("demoted")
    with (
        Database(Settings(db=url)) as database,
        psycopg.connect(postgres.url(), autocommit=True) as owner,
    ):
        database.set_up()
        database.close()
        owner.execute("ALTER DATABASE demoted SET default_transaction_read_only = on")
        assert database.read(lambda c: c.scalar(text("SHOW transaction_read_only"))) == "on"
        owner.execute("ALTER DATABASE demoted RESET default_transaction_read_only")
        database.write(lambda c: c.execute(text("DELETE FROM workers")))


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [("/postgres", "/mistyped", "does not exist"), (PASSWORD, "x1", "authentication failed")],
)
def test_wrong_name_or_password_is_not_waited_for(postgres, caplog, right, wrong, cause):
    settings = Settings(db=wrong.join(postgres.url().rsplit(right, 1)), outage_seconds=5)
    with (
        Database(settings, has_answered=True) as database,
        pytest.raises(PuzzlemillError, match=cause),
    ):
        database.set_up()
    assert "Waiting" not in caplog.text


def test_database_has_one_identity_by_any_address_and_no_other_shares_it(postgres, tmp_path):
    def identity(address):
        with Database(Settings(db=address)) as database:
            return database.identity()

    (tmp_path / "link").symlink_to(tmp_path)
    url, file = postgres.new_database(), tmp_path / "a.db"
    assert identity(url) == identity(url.replace("127.0.0.1", "localhost"))
    assert identity(file) == identity(tmp_path / "link" / "a.db")
    assert len(set(map(identity, [url, postgres.new_database(), file, tmp_path / "b.db"]))) == 4
