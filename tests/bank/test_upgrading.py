"""Opening a database of 1.0.0: killed on the way, and beside a process of that release."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from puzzlemill import Bank, ServiceError
from tests.support.banks import exported, sql

RELEASE = Path(__file__).parents[1] / "frozen" / "banks" / "1.0.0"

# It opens the bank again and again, each time in a fork that is killed a few statements later.
KILLED_AT_EVERY_STAGE = """
import itertools, os, signal, sys
import alembic.command
from sqlalchemy import Engine, event
import puzzlemill
from puzzlemill.bank import backfill
from puzzlemill.engines import engine_for, kinds

backfill._BATCH_ROWS = 8
Bank, _ = puzzlemill.Bank, list(map(engine_for, kinds()))
for kills, allowed in enumerate(itertools.count(3, 9)):
    if os.fork() == 0:
        statements = itertools.count()

        @event.listens_for(Engine, "after_cursor_execute")
        def die(connection, cursor, statement, *_):
            is_second_batch = "SET unmeasured=" in statement and next(batches)
            if next(statements) == allowed or is_second_batch:
                os.kill(os.getpid(), signal.SIGKILL)

        batches = itertools.count()
        len(Bank(sys.argv[1]))
        os._exit(0)
    if os.wait()[1] == 0:
        break
print(kills)
"""


@pytest.fixture
def released(db):
    if db.startswith("postgresql"):
        with psycopg.connect(db) as connection:
            connection.execute((RELEASE / "postgresql.sql").read_text("utf-8"))
    else:
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript((RELEASE / "sqlite.sql").read_text("utf-8"))
    return db


def test_upgrade_that_is_killed_at_every_stage_still_ends_whole(released):
    command = [sys.executable, "-c", KILLED_AT_EVERY_STAGE, released]
    assert int(subprocess.check_output(command, timeout=280)) >= 5
    with Bank(released) as bank:
        assert exported(bank) == (RELEASE / "bank.jsonl").read_bytes()
        assert len(bank.summaries(where="score>=0")) == len(bank) == 42
        assert [change["type"] for change in bank.changes()] == ["added"] * 42 + ["retired"]


def test_upgrade_shows_its_progress_and_passes_over_a_damaged_record(cli):
    with closing(sqlite3.connect(cli.folder / "puzzlemill.db")) as connection, connection:
        connection.executescript((RELEASE / "sqlite.sql").read_text("utf-8"))
        connection.execute("UPDATE puzzles SET record = substr(record, 1, 50) WHERE position = 7")
    assert "Upgrading the database: 0 of 43 puzzles." in cli("migrate").stderr
    assert len(cli.json("list", "--where", "score>=0", "--json")) == 41
    assert "1 differed. Repaired 1." in cli("verify", "--repair").stdout
    assert len(cli.json("list", "--where", "score>=0", "--json")) == 42
    assert cli.export() == (RELEASE / "bank.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("INSERT INTO workers (name, abilities, due) VALUES ('w', '[]', 0)", "stop this worker"),
        ("SELECT jobs.key, jobs.pace FROM jobs", "stop this worker|no such column"),
        ("SELECT banks.size FROM banks", "stop this worker|no such column"),
    ],
    ids=["heartbeat", "claiming a chunk", "locking a bank"],
)
def test_statements_that_begin_a_released_workers_writes_are_refused(released, statement, cause):
    with Bank(released) as bank, pytest.raises(ServiceError, match=cause):
        sql(bank, statement)
