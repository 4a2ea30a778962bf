"""Queueing requests. Asking twice is the same as asking once."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from puzzlemill.bank import word_lists
from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.jobs import OPEN, Job, change_job, get_job, get_jobs, jobs_where, lock_bank
from puzzlemill.bank.tables import banks, batches, jobs, turns
from puzzlemill.core.record import digest_of
from puzzlemill.generation.design import SHORT_SEEDS
from puzzlemill.generation.request import JobRequest


def submit(connection: Connection, requests: Sequence[JobRequest], fresh_seed: int) -> list[Job]:
    """Queue every request or none, and return each request's job.

    A new job without a seed gets one derived from `fresh_seed`. So if this transaction is retried
    after a commit that did take effect, it finds the same job and does not add another.
    """
    bank_ids = {name: _open_bank(connection, name) for name in sorted({r.bank for r in requests})}
    lists = {each.digest: each for r in requests for each in r.design.params.attachments()}
    for digest in sorted(lists):
        word_lists.store(connection, lists[digest])
    batch_digest = digest_of([(r.bank, r.design_digest, r.options.seed) for r in requests])
    earlier = _unfinished_batch(connection, batch_digest)
    job_ids: list[int] = []
    for number, request in enumerate(requests):
        bank_id, seed = bank_ids[request.bank], request.options.seed
        if seed is None:
            seed = (
                earlier[number].seed
                if earlier
                else int(digest_of([fresh_seed, number]), 16) % SHORT_SEEDS
            )
        job = _matching_job(connection, bank_id, request, seed, job_ids)
        if job is None:
            job = _insert_job(connection, bank_id, request, seed)
            _add_turn(connection, job, request.options.count)
        elif _wants_more(job, request.options.count):
            change_job(
                connection,
                job,
                count=request.options.count,
                **({} if job.is_open else _queued_state(request)),
            )
            _add_turn(connection, job, request.options.count)
        job_ids.append(job.id)
    if len(requests) > 1:
        connection.execute(delete(batches).where(batches.c.digest == batch_digest))
        connection.execute(insert(batches), {"digest": batch_digest, "job_ids": job_ids})
    return get_jobs(connection, job_ids)


def _unfinished_batch(connection: Connection, digest: str) -> list[Job]:
    """An interrupted batch's jobs, so that asking again does not make the finished ones anew."""
    job_ids = connection.scalar(select(batches.c.job_ids).where(batches.c.digest == digest)) or []
    found = get_jobs(connection, job_ids)
    return found if any(job.is_open for job in found) else []


def _add_turn(connection: Connection, job: Job, count: int) -> None:
    connection.execute(insert(turns), {"bank_id": job.bank_id, "job_id": job.id, "count": count})


def _open_bank(connection: Connection, name: str) -> int:
    named = select(banks.c.id).where(banks.c.name == name)
    if connection.scalar(named) is None:
        create = dialect_of(connection).insert(banks).on_conflict_do_nothing()
        connection.execute(create, {"name": name})
    bank_id: int = connection.execute(named).scalar_one()
    lock_bank(connection, bank_id)
    return bank_id


def _matching_job(
    connection: Connection, bank_id: int, request: JobRequest, seed: int, taken: Sequence[int]
) -> Job | None:
    """The job with this seed or, for a request that named none, an unfinished one like it."""
    in_bank = jobs.c.bank_id == bank_id
    found = jobs_where(connection, in_bank, jobs.c.digest == request.spec(seed).digest)
    if not found and request.options.seed is None:
        alike = jobs.c.design_digest == request.design_digest
        unfinished = jobs_where(connection, in_bank, alike, jobs.c.state.in_(OPEN))
        found = [job for job in unfinished if job.id not in taken]
    return found[0] if found else None


def _wants_more(job: Job, count: int) -> bool:
    # A short job would meet the same misses again, and an open one will reach its count anyway.
    return job.state != "short" and count > (job.count if job.is_open else job.stored)


def _insert_job(connection: Connection, bank_id: int, request: JobRequest, seed: int) -> Job:
    design = request.design
    values = _queued_state(request) | {
        "bank_id": bank_id,
        "digest": request.spec(seed).digest,
        "design_digest": request.design_digest,
        "kind": design.engine.kind,
        "generator": design.generator.name,
        "generator_version": design.generator.version,
        "params": design.written_params,
        "difficulty": request.options.difficulty,
        "seed": seed,
        "word_lists": [each.digest for each in design.params.attachments()],
        "patience": request.patience,
        "count": request.options.count,
    }
    job_id = connection.execute(insert(jobs).returning(jobs.c.id), values).scalar_one()
    return get_job(connection, job_id)


def _queued_state(request: JobRequest) -> dict[str, object]:
    """A job that joins the queue takes on the grader of the release that asks for it."""
    engine = request.design.engine
    versions = {
        "grader_version": engine.grader_version,
        "fingerprint_version": engine.fingerprint_version,
    }
    return {"state": "queued", "reason": None, **versions}
