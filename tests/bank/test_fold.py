"""However chunks are cut, lost, repeated or delayed, the bank is the serial loop's."""

from dataclasses import replace
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import func, select, update

from puzzlemill.bank import banks, chunks, jobs, puzzles, staging, tables
from puzzlemill.bank.chunks import Worker
from puzzlemill.bank.plan import FATAL_DEATHS
from puzzlemill.bank.reconcile import reconcile
from puzzlemill.bank.submit import submit
from puzzlemill.core.sources import Sources
from puzzlemill.generation.attempts import capabilities
from puzzlemill.generation.request import JobRequest
from puzzlemill.generation.selection import Selection
from tests.support.oracle import Oracle

LEASE = 1000
names = map("bank {}".format, count())


def request(bank, patience=12, **job):
    asked = JobRequest.read(
        {"kind": "maze", "rows": 3, "cols": 3, **job}, {"bank": bank}, Sources()
    )
    return replace(asked, patience=patience)


def lapse(connection):
    connection.execute(update(tables.chunks).values(due=0))


class Fleet:
    """Workers acted out one step at a time, against a real database."""

    def __init__(self, database, job, designs):
        self.database, self.bank_id, self.designs = database, job.bank_id, designs
        self.workers = [Worker(f"worker {number}", capabilities(), LEASE) for number in range(2)]
        self.messages, self.in_hand = [], []
        for worker in self.workers:
            database.write(chunks.record_heartbeat, worker)

    def reconcile(self):
        while self.database.write(staging.fold_staged, self.bank_id):
            pass
        self.messages += self.database.write(reconcile, self.bank_id, LEASE)

    def claim(self, message, worker=0):
        return self.database.write(
            chunks.claim, self.workers[worker], message.job_id, message.first
        )

    def finish(self, held, at_most=None):
        result = held.job.spec.run(self.designs[held.job.digest], held.attempts[:at_most])
        self.database.write(staging.complete, held.job, result)

    def lapse(self):
        self.database.write(lapse)
        self.reconcile()

    def misbehave(self, chance):
        act = chance.choice(
            ["claim"] * 3 + ["finish"] * 3 + ["again", "lose", "lapse", "reconcile"]
        )
        if act == "claim" and self.messages:
            held = self.claim(
                self.messages.pop(chance.randrange(len(self.messages))), chance.randrange(2)
            )
            self.in_hand += [held] if held else []
        elif act in ("finish", "again") and self.in_hand:
            held = self.in_hand.pop(chance.randrange(len(self.in_hand)))
            self.finish(held, chance.choice([None, 1, 2, 5]))
            self.in_hand += [held] if act == "again" else []
        elif act == "lose":
            self.messages.clear()
        elif act == "lapse":
            self.lapse()
        else:
            self.reconcile()

    def run_to_the_end(self):
        while self.database.read(jobs.current_turn, self.bank_id):
            self.lapse()
            while self.messages:
                if held := self.claim(self.messages.pop(0)):
                    self.finish(held)
                self.reconcile()


def stored(database, bank):
    snapshot = database.read(banks.get_bank, bank)
    return [stored.record() for stored in puzzles.stored_puzzles(database, snapshot, Selection())]


def fleet_for(database, asked):
    (job,) = database.write(submit, [asked], 0)
    return job, Fleet(database, job, {job.digest: asked.design})


ORDERS = st.fixed_dictionaries(
    {
        "count": st.integers(1, 30),
        "seed": st.integers(0, 1),
        "cols": st.sampled_from([3, 4]),
        "difficulty": st.sampled_from([None, None, None, "expert"]),
    }
)


@given(orders=st.lists(ORDERS, min_size=1, max_size=4), chance=st.randoms(use_true_random=True))
@settings(max_examples=20, suppress_health_check=list(HealthCheck))
def test_bank_depends_only_on_its_requests_and_their_order(database, orders, chance):
    bank, oracle, fleet = next(names), Oracle(), None
    for options in orders:
        asked = request(bank, **options)
        (job,) = database.write(submit, [asked], 0)
        oracle.ask(asked, job)
        fleet = fleet or Fleet(database, job, {})
        fleet.designs[job.digest] = asked.design
        for _ in range(chance.randrange(30)):
            fleet.misbehave(chance)
    fleet.run_to_the_end()

    assert stored(database, bank) == oracle.records
    for job in database.read(jobs.all_jobs, bank):
        expected = oracle.jobs[job.digest]
        assert {name: getattr(job, name) for name in expected} == expected
        assert job.state == ("short" if job.misses else "done")
    assert database.read(lambda c: c.scalar(select(func.count()).select_from(tables.chunks))) == 0


def test_top_up_waits_behind_the_job_between_even_if_nothing_has_run(database):
    asked = [request("b", cols=9, seed=seed, count=n) for seed, n in [(1, 3), (2, 2), (1, 5)]]
    first, second, again = database.write(submit, asked, 0)
    Fleet(
        database, first, {first.digest: asked[0].design, second.digest: asked[1].design}
    ).run_to_the_end()
    snapshot = database.read(banks.get_bank, "b")
    makers = [stored.job_id for stored in puzzles.stored_puzzles(database, snapshot, Selection())]
    assert again.id == first.id
    assert makers == [first.id] * 3 + [second.id] * 2 + [first.id] * 2


def test_result_that_arrives_after_cancelling_is_not_stored(database):
    job, fleet = fleet_for(database, request("b", count=5, seed=1))
    fleet.reconcile()
    held = fleet.claim(fleet.messages[0])
    database.write(jobs.cancel, job.id)
    fleet.finish(held)
    assert stored(database, "b") == []
    assert database.read(jobs.get_job, job.id).state == "cancelled"


def test_chunk_is_not_given_to_a_second_worker_or_one_without_its_versions(database):
    job, fleet = fleet_for(database, request("b", count=5, seed=1))
    fleet.reconcile()
    fleet.workers.append(Worker("older", [job.capability.replace(".g", ".g9")], LEASE))
    assert fleet.claim(fleet.messages[0], worker=2) is None
    assert fleet.claim(fleet.messages[0], worker=0)
    assert fleet.claim(fleet.messages[0], worker=1) is None


def test_waiting_in_a_queue_or_through_outages_never_counts_against_a_chunk(database):
    job, fleet = fleet_for(database, request("b", count=1, seed=1))
    for _ in range(3 * FATAL_DEATHS):
        fleet.lapse()
    held = fleet.claim(fleet.messages[-1])
    assert not held.has_lost_a_worker
    fleet.messages.clear()
    for _ in range(3 * FATAL_DEATHS):
        fleet.lapse()
        database.write(chunks.renew, fleet.workers[0], held)
    assert fleet.messages == []
    fleet.finish(held)
    assert database.read(jobs.get_job, job.id).state == "done"


@pytest.mark.parametrize(("at", "state", "kept"), [([7], "failed", 7), ([7, 8], "done", 10)])
def test_only_deaths_at_one_attempt_fail_a_job_and_earlier_attempts_count(
    database, at, state, kept
):
    job, fleet = fleet_for(database, request("b", rows=9, cols=9, count=10, seed=1))
    database.write(chunks.unregister_worker, fleet.workers[1])
    database.write(jobs.change_job, job, chunk_size=10)
    fleet.reconcile()
    for death in range(FATAL_DEATHS):
        held = fleet.claim(fleet.messages[-1])
        database.write(chunks.note_attempt, fleet.workers[0], held, at[death % len(at)])
        fleet.lapse()
        fleet.lapse()
    fleet.run_to_the_end()
    job = database.read(jobs.get_job, job.id)
    assert (job.state, job.stored) == (state, kept)
    assert (str(job.spec.seed(7)) in str(job.reason)) == (state == "failed")
