import tracemalloc

import pytest
from sqlalchemy import event

from puzzlemill import Bank, InputError
from puzzlemill.core.sources import Sources
from puzzlemill.generation.request import JobRequest

MAZES = {"kind": "maze", "rows": 6, "cols": 6, "no_wait": True}


@pytest.fixture
def bank(db):
    with Bank(db) as opened:
        yield opened


def test_job_is_its_parameters_and_seed_however_they_are_spelt(bank):
    first = bank.generate(count=5, seed=1, **MAZES)
    assert (
        bank.generate(count=3, seed="1", surface="plane", generator="backtracker", **MAZES) == first
    )
    others = [{"seed": 2}, {"seed": 1, "difficulty": "easy"}, {"seed": 1, "surface": "torus"}]
    made = [first, *(bank.generate(count=5, **other, **MAZES) for other in others)]
    assert len({job.id for job in made}) == 4
    assert len({job.spec.seed(attempt) for job in made for attempt in range(50)}) == 200


def test_request_without_a_seed_resumes_only_an_unfinished_job(bank):
    first = bank.generate(count=5, seed=9, **MAZES)
    again = bank.generate(count=8, **MAZES)
    assert (again.id, again.seed, again.count) == (first.id, 9, 8)
    bank.cancel(first.id)
    assert bank.generate(count=8, **MAZES).id != first.id


def test_batch_without_seeds_keeps_its_jobs_apart_and_finds_them_again(bank):
    batch = [MAZES | {"count": 3}] * 2
    first, second = bank.batch(batch)
    assert first.seed != second.seed
    bank.generate(count=3, seed=first.seed, **MAZES | {"no_wait": False})
    assert [(job.id, job.state) for job in bank.batch(batch)] == [
        (first.id, "done"),
        (second.id, "queued"),
    ]


def test_batch_finds_again_a_job_that_it_took_over(bank):
    batch = [MAZES | {"count": 3}, MAZES | {"count": 3, "rows": 7}]
    earlier = bank.generate(**batch[0])
    ids = [job.id for job in bank.batch(batch)]
    bank.generate(**batch[0] | {"no_wait": False})
    assert [job.id for job in bank.batch(batch)] == ids
    assert (ids[0], len(bank.jobs())) == (earlier.id, 2)


def test_smaller_count_waits_only_for_that_many(bank):
    bank.generate(count=10**7, seed=1, **MAZES)
    job = bank.generate(count=5, seed=1, **MAZES | {"no_wait": False})
    assert (job.state, job.count) == ("running", 10**7)
    assert job.stored >= 5


def test_cancelled_job_asked_for_again_joins_the_back_of_the_queue(bank):
    first, second = (bank.generate(count=2, seed=seed, **MAZES) for seed in (1, 2))
    assert bank.cancel(first.id).state == "cancelled"
    assert bank.generate(count=1, seed=1, **MAZES).id == first.id
    assert [job.state for job in bank.resume()] == ["done", "done"]
    seeds = [second.spec.seed(0), second.spec.seed(1), first.spec.seed(0)]
    assert [int(record["recipe"]["seed"]) for record in bank] == seeds


def test_banks_are_apart_and_do_not_wait_for_each_other(bank, db):
    waiting = bank.generate(count=10**6, seed=1, **MAZES)
    with Bank(db, "Year 7's; --") as other:
        assert other.generate(count=2, seed=1, **MAZES | {"no_wait": False}).state == "done"
        assert (len(other), len(bank), bank.job(waiting.id).state) == (2, 0, "queued")


def test_count_may_have_commas_but_a_point_is_not_guessed_at(bank):
    assert bank.generate("maze", "10,000", no_wait=True).count == 10_000
    with pytest.raises(InputError, match="count: write it with no point"):
        bank.generate("maze", "10.000", no_wait=True)


def test_batch_without_seeds_reads_the_unfinished_jobs_once_and_not_once_a_job(bank):
    def statements_for(jobs):
        counted, engine = [], bank._store.database._engine
        event.listen(engine, "after_execute", note := lambda *call: counted.append(call[1]))
        queued = bank.batch([{"kind": "maze", "count": 1}] * jobs, no_wait=True)
        event.remove(engine, "after_execute", note)
        return queued, sum("jobs.state IN" in str(statement) for statement in counted)

    first, _ = statements_for(20)
    second, scans = statements_for(50)
    assert (second[:20], len({job.id for job in second}), scans) == (first, 50, 1)


def test_queued_request_keeps_none_of_the_tables_that_checked_its_mask():
    job = {"kind": "maze", "count": 1, "mask": ["....", ".##.", "...."], "rows": 600}
    JobRequest.read(job, {"bank": "b"}, Sources())
    tracemalloc.start()
    try:
        requests = [JobRequest.read(job, {"bank": "b"}, Sources()) for _ in range(5)]
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    board = requests[0].design.params.board
    assert held < 5 * 2 * board.size, "Its mask takes a byte a cell, and its neighbours sixteen."
