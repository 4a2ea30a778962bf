"""On PostgreSQL, many workers insert one bank's chunks at once, and the bank never shows it."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import text

from puzzlemill import ServiceError
from puzzlemill.bank import jobs, staging
from puzzlemill.bank.database import Database
from puzzlemill.bank.fold import fold
from puzzlemill.core.settings import Settings
from tests.bank.test_fold import fleet_for, request, stored
from tests.support.commands import wait_until
from tests.support.oracle import Oracle

CHUNK = 5
WAITING = """
    SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = :lock
"""
SEEN = "SELECT count(*), coalesce(max(position), 0), (SELECT puzzle_count FROM banks) FROM puzzles"


@pytest.fixture
def database(postgres):
    with Database(Settings(db=postgres.new_database(), lease_seconds=2)) as opened:
        yield opened


@pytest.fixture
def threads():
    with ThreadPoolExecutor(6) as executor:
        yield executor


class Rig:
    """A job whose first window of chunks has been computed, and not yet handed in."""

    def __init__(self, database, **options):
        asked = request("b", **{"count": 6 * CHUNK, "seed": 1, "rows": 9, "cols": 9} | options)
        self.database, self.oracle = database, Oracle()
        self.job, self.fleet = fleet_for(database, asked)
        self.oracle.ask(asked, self.job)
        database.write(jobs.change_job, self.job, chunk_size=CHUNK)
        while len(self.fleet.messages) < 6:
            self.fleet.reconcile()
        claims = map(self.fleet.claim, self.fleet.messages)
        self.results = [self.job.spec.run(asked.design, held.attempts) for held in claims]

    def hand_in_backwards(self):
        for result in self.results[::-1]:
            self.database.write(staging.complete, self.job, result)

    def hand_in(self, result):
        self.database.write(staging.complete, self.job, result)
        while self.fold_staged():
            count, highest, size = self.seen()
            assert count == highest == size

    def fold_staged(self, waits=False):
        return self.database.write(staging.fold_staged, self.job.bank_id, waits)

    def seen(self):
        return tuple(self.database.read(lambda each: each.execute(text(SEEN)).one()))

    def wait_for_waiters(self, number):
        def count(connection):
            return connection.scalar(text(WAITING), {"lock": "advisory"})

        wait_until(lambda: self.database.read(count) == number)

    def ends_as_the_serial_loop(self):
        self.fleet.run_to_the_end()
        assert stored(self.database, "b") == self.oracle.records
        job = self.database.read(jobs.get_job, self.job.id)
        expected = self.oracle.jobs[job.digest]
        assert {name: getattr(job, name) for name in expected} == expected


@pytest.fixture
def rig(database):
    """The first chunk is folded, and the other five are staged."""
    rig = Rig(database)
    rig.hand_in_backwards()
    database.settings = Settings(db=database.settings.db, outage_seconds=600, lease_seconds=600)
    return rig


@pytest.mark.parametrize(
    "options",
    [{}, {"rows": 3, "cols": 3}, {"rows": 3, "cols": 4}, {"rows": 4, "difficulty": "easy"}],
    ids=["no misses", "many duplicates", "few duplicates", "rejections"],
)
def test_chunks_handed_in_at_once_give_the_serial_loops_bank(database, threads, options):
    rig = Rig(database, **options)
    random.Random(1).shuffle(rig.results)
    list(threads.map(rig.hand_in, rig.results * 2))
    rig.ends_as_the_serial_loop()


def test_later_chunks_are_written_meanwhile_and_appear_only_in_order(rig, threads):
    with rig.database.transaction(writing=True) as connection:
        assert staging.fold_staged(connection, rig.job.bank_id)
        later = [threads.submit(rig.fold_staged) for _ in range(4)]
        rig.wait_for_waiters(4)
        assert rig.seen() == (CHUNK,) * 3
    assert all(each.result() for each in later)
    rig.ends_as_the_serial_loop()


def test_chunk_written_behind_one_that_crashes_is_not_committed(rig, threads):
    with suppress(ZeroDivisionError), rig.database.transaction(writing=True) as connection:
        staging.fold_staged(connection, rig.job.bank_id)
        later = threads.submit(rig.fold_staged)
        rig.wait_for_waiters(1)
        raise ZeroDivisionError
    later.result()
    assert rig.seen() == (CHUNK,) * 3
    rig.ends_as_the_serial_loop()


def test_holder_of_the_banks_lock_wins_over_rows_that_are_written_ahead(rig, threads):
    with rig.database.transaction(writing=True) as connection:
        jobs.lock_bank(connection, rig.job.bank_id)
        ahead = threads.submit(rig.fold_staged)
        wait_until(lambda: ahead.done() or is_waiting_for_a_row(rig))
        assert fold(connection, rig.job, rig.results[1])
    ahead.result()
    assert rig.seen() == (2 * CHUNK,) * 3
    rig.ends_as_the_serial_loop()


def test_rows_written_ahead_of_a_cancel_are_not_stored(rig, threads):
    with rig.database.transaction(writing=True) as connection:
        jobs.cancel(connection, rig.job.id)
        ahead = threads.submit(rig.fold_staged)
        wait_until(lambda: ahead.done() or is_waiting_for_a_row(rig))
    ahead.result()
    assert rig.seen() == (CHUNK,) * 3


def test_writer_that_stalls_loses_its_chunk(database):
    rig = Rig(database)
    rig.hand_in_backwards()
    stalled = database.transaction(writing=True)
    staging.fold_staged(stalled.__enter__(), rig.job.bank_id)
    assert rig.fold_staged(waits=True)
    with pytest.raises(ServiceError):
        stalled.__exit__(None, None, None)
    rig.ends_as_the_serial_loop()


def is_waiting_for_a_row(rig):
    return rig.database.read(lambda each: each.scalar(text(WAITING), {"lock": "transactionid"}))
