"""Deleting a bank while others are using it."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlemill import Bank, NotFoundError
from puzzlemill.bank import banks, deleting, staging
from puzzlemill.bank.repairing import repair_puzzles
from puzzlemill.generation.attempts import ChunkResult
from puzzlemill.generation.request import read_jobs
from puzzlemill.services import jobs
from puzzlemill.services.steps import finish
from tests.support.banks import MAZES, exported, fill, sql, work


def test_reader_is_told_and_does_not_take_a_part_for_the_whole(bank):
    fill(bank, MAZES | {"count": 5, "seed": 1})
    records = iter(bank)
    next(records)
    bank.delete_bank()
    with pytest.raises(NotFoundError, match=f"'{bank.name}' was deleted meanwhile"):
        list(records)


def test_whoever_waits_for_a_job_is_told_that_its_bank_was_deleted(bank):
    with pytest.raises(NotFoundError, match=f"'{bank.name}' was deleted meanwhile"):
        bank.generate(**MAZES, count=10**6, workers=1, progress=lambda job: bank.delete_bank())


def test_batch_is_told_of_a_bank_that_was_deleted_after_its_job_ended(bank, new_bank):
    store, other = bank._store, new_bank()
    given = [MAZES | {"count": 1, "bank": each.name} for each in (bank, other)]
    requests = read_jobs(given, {}, store.sources)
    queued = jobs.submit_jobs(store, requests)
    work(bank)
    steps = jobs.run_jobs(store, requests, queued)
    assert next(steps).state == "done"
    bank.delete_bank()
    with pytest.raises(NotFoundError, match=f"'{bank.name}' was deleted meanwhile"):
        finish(steps)


def test_workers_result_for_a_deleted_bank_comes_to_nothing(bank):
    job = bank.generate(**MAZES, count=1, no_wait=True)
    bank.delete_bank()
    bank._store.database.write(staging.complete, job, ChunkResult(0, []))
    assert sql(bank, "SELECT * FROM chunks") == []


def test_repair_never_writes_into_a_new_bank_of_the_same_name(bank, monkeypatch):
    fill(bank, MAZES | {"count": 1, "seed": 1})
    database, replacement = bank._store.database, []
    write = database.write

    def write_after_replacing_the_bank(*arguments):
        monkeypatch.undo()
        bank.delete_bank()
        fill(bank, MAZES | {"count": 1, "seed": 2})
        replacement.append(exported(bank))
        return write(*arguments)

    monkeypatch.setattr(database, "write", write_after_replacing_the_bank)
    with pytest.raises(NotFoundError, match="deleted meanwhile"):
        repair_puzzles(database, database.read(banks.get_bank, bank.name), [1])
    assert [exported(bank)] == replacement


def test_request_that_waited_behind_the_deletion_starts_a_new_bank(postgres):
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
    with Bank(postgres.new_database()) as bank, ThreadPoolExecutor() as threads:
        (old,) = fill(bank, MAZES | {"count": 1})
        with bank._store.database.transaction(writing=True) as connection:
            deleting.delete_bank(connection, bank.name)
            new = threads.submit(bank.generate, **MAZES, count=1, no_wait=True)
            while not (new.done() or sql(bank, waiting)):
                time.sleep(0.01)
        assert new.result().bank_id > old.bank_id
