"""Opening a database: only a write sets one up, only ours is changed, and many may open at once."""

import logging
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from sqlalchemy import NullPool, create_engine, inspect

from puzzlemill import Bank, InputError, NotFoundError, ServiceError
from puzzlemill.bank import schema
from puzzlemill.bank.database import Database
from puzzlemill.bank.dialects import read_url
from puzzlemill.core.settings import Settings
from tests.support.released import RECORDS, restore

QUEUED = {"rows": 4, "cols": 4, "no_wait": True}


def run(db, *statements):
    """As another program would. Returns the names of the database's tables."""
    with create_engine(read_url(db), poolclass=NullPool).begin() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
        return set(inspect(connection).get_table_names())


def test_reading_a_mistyped_file_finds_nothing_says_so_and_creates_nothing(tmp_path, caplog):
    caplog.set_level(logging.INFO, "puzzlemill")
    with Bank(tmp_path / "typo.db") as bank:
        assert (len(bank), list(bank), bank.jobs(), bank.resume()) == (0, [], [], [])
        for absent in (
            lambda: bank.cancel(1),
            lambda: bank.export(tmp_path / "a.jsonl"),
            lambda: bank.retire(kind="maze"),
            bank.deal,
            bank.delete_bank,
        ):
            with pytest.raises(NotFoundError):
                absent()
    assert list(tmp_path.iterdir()) == []
    assert caplog.messages == [f"Nothing has been stored at {tmp_path / 'typo.db'} yet."]


@pytest.mark.parametrize("command", ["jobs", "list", "banks"])
def test_listing_before_the_first_job_is_empty(cli, command):
    assert cli(command, "--json").stdout.strip() in ("", "[]")
    assert list(cli.folder.iterdir()) == []


def test_another_programs_database_gains_tables_only_by_a_write(db):
    run(db, "CREATE TABLE invoices (total integer)")
    with Bank(db) as reader, Bank(db) as writer:
        assert (len(reader), reader.jobs()) == (0, [])
        assert run(db) == {"invoices"}
        job = writer.generate("maze", 1, **QUEUED)
        assert reader.jobs() == [job]


@pytest.mark.parametrize("revision", [None, "0001", schema.REVISIONS[-1], "3f2a9c"])
def test_another_programs_alembic_version_is_not_taken_for_ours(db, revision):
    run(db, "CREATE TABLE alembic_version (version_num text)", "CREATE TABLE banks (size integer)")
    if revision:
        run(db, f"INSERT INTO alembic_version VALUES ('{revision}')")
    with Bank(db) as bank:
        for use in (bank.jobs, lambda: bank.generate("maze", 1, **QUEUED)):
            with pytest.raises(ServiceError, match=r"alembic_version .* another program"):
                use()
    assert run(db, "SELECT size FROM banks") == {"alembic_version", "banks"}


@pytest.mark.parametrize(
    "address",
    [
        "host=127.0.0.1 dbname=puzzles",
        "dbname = puzzles",
        "user=me host=/run/postgresql",
        "Server=127.0.0.1;Database=puzzles",
        "127.0.0.1:5432/puzzles",
        "sqlite:puzzles.db",
    ],
)
def test_another_programs_form_of_address_is_not_taken_for_a_file(tmp_path, monkeypatch, address):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="such as postgresql://"):
        Bank(address).generate("maze", 1, **QUEUED)
    assert list(tmp_path.iterdir()) == []


def test_bank_that_was_stored_under_such_a_name_still_opens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    restore(tmp_path / "host=db dbname=puzzles")
    with Bank("host=db dbname=puzzles") as bank:
        assert len(bank) == len(RECORDS)


def test_threads_set_up_new_databases_together(tmp_path):
    together = Barrier(6)

    def set_up(number):
        with Database(Settings(db=tmp_path / f"{number // 2}.db")) as database:
            together.wait()
            database.set_up()
            return database.read(schema.state_of)

    with ThreadPoolExecutor(6) as threads:
        assert set(threads.map(set_up, range(6))) == {schema.State.CURRENT}


def test_processes_open_a_released_database_together(cli, db):
    processes = [cli.start("banks", "--db", restore(db) if n == 0 else db) for n in range(3)]
    assert [each.wait() for each in processes] == [0] * 3, [each.log() for each in processes]
    with Bank(db) as bank:
        assert list(bank) == RECORDS


def test_migration_is_waited_for_longer_than_an_outage(db):
    with (
        Database(Settings(db=restore(db))) as migrator,
        Bank(db, outage_seconds=1) as bank,
        ThreadPoolExecutor() as threads,
    ):
        with migrator._begin(writing=True) as connection:
            schema.upgrade(connection)
            size, until = threads.submit(len, bank), time.monotonic() + 2.5
            while time.monotonic() < until:  # It is slow, but has not stalled.
                connection.exec_driver_sql("SELECT 1")
                time.sleep(0.01)
        assert size.result() == len(RECORDS)


def test_sqlite_needs_no_psycopg_and_postgresql_says_that_it_does(tmp_path):
    program = """if True:
        import sys
        sys.modules["psycopg"] = None
        from puzzlemill import Bank
        print(Bank("a.db").generate("maze", 1, no_wait=True).state)
        Bank("postgresql:///puzzles")
    """
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert ran.stdout == b"queued\n"
    assert b"ServiceError: PostgreSQL needs the package psycopg" in ran.stderr
