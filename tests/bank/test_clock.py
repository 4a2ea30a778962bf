"""A clock that is set back leaves every deadline in the database far in the future."""

from sqlalchemy import update

from puzzlemill.bank import chunks, tables
from puzzlemill.bank.reconcile import reconcile
from tests.bank.test_fold import fleet_for, request

LEASE = 30


def let_pass(connection, seconds):
    for table in (tables.chunks, tables.workers):
        connection.execute(update(table).values(due=table.c.due - seconds))


def test_clock_set_back_an_hour_strands_no_chunk_and_keeps_no_dead_worker_alive(database):
    job, fleet = fleet_for(database, request("b", count=1, seed=1))
    (message,) = database.write(reconcile, job.bank_id, LEASE)
    assert fleet.claim(message)
    database.write(let_pass, -3600)
    assert database.read(chunks.live_workers) == {}
    sent = []
    for _ in range(3):
        database.write(chunks.record_heartbeat, fleet.workers[1])
        sent.append(database.write(reconcile, job.bank_id, LEASE))
        database.write(let_pass, LEASE / 2)
    assert sent == [[], [], [message]]
