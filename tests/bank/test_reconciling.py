"""The reconciler's work and its queue do not grow with workers times banks."""

from concurrent.futures import ThreadPoolExecutor

from puzzlemill.bank import chunks, jobs
from puzzlemill.bank.database import Database
from puzzlemill.bank.reconcile import neglected_banks, reconcile
from puzzlemill.bank.submit import submit
from puzzlemill.core.settings import Settings
from puzzlemill.generation.attempts import capabilities
from tests.bank.test_fold import LEASE, request

WORKERS = 8


def queued_for(database, banks):
    """How many chunks each bank's job has been given, once more reconciling adds none."""
    for number in range(WORKERS):
        database.write(chunks.record_heartbeat, chunks.Worker(str(number), capabilities(), LEASE))
    rounds = [[len(database.write(reconcile, bank, LEASE)) for bank in banks] for _ in range(5)]
    assert not any(rounds[-1])
    return list(map(sum, zip(*rounds, strict=True)))


def submitted(database, *counts):
    asked = [request(f"bank {n}", count=count, seed=1) for n, count in enumerate(counts)]
    return database.write(submit, asked, 0)


def test_busy_banks_share_one_window(database):
    first, *others = queued_for(database, [job.bank_id for job in submitted(database, *[999] * 8)])
    assert others == [3] * 7
    assert first == WORKERS + 1


def test_small_jobs_and_jobs_that_nobody_can_do_leave_their_share_to_others(database):
    small, stuck, large = submitted(database, 1, 999, 999)
    database.write(jobs.change_job, stuck, grader_version=99)
    assert queued_for(database, [small.bank_id, stuck.bank_id, large.bank_id]) == [1, 0, 21]


def test_only_a_busy_bank_is_neglected(database):
    busy, cancelled = submitted(database, 1, 1)
    database.write(jobs.cancel, cancelled.id)
    assert database.read(neglected_banks) == [busy.bank_id]


def test_bank_that_needs_nothing_is_reconciled_without_its_lock(postgres):
    with Database(Settings(db=postgres.new_database())) as database, ThreadPoolExecutor() as other:
        (job,) = submitted(database, 999)
        queued_for(database, [job.bank_id])

        def reconcile_while_locked(connection):
            jobs.lock_bank(connection, job.bank_id)
            return other.submit(database.write, reconcile, job.bank_id, LEASE).result(20)

        assert database.write(reconcile_while_locked) == []
