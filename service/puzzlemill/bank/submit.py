"""Queueing requests. Asking twice is the same as asking once."""

from collections import deque
from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from puzzlemill.bank import word_lists
from puzzlemill.bank.banks import open_bank
from puzzlemill.bank.ids import insert_with_new_id
from puzzlemill.bank.jobs import (
    OPEN,
    Job,
    add_turn,
    change_job,
    get_job,
    get_jobs,
    jobs_where,
    reopening,
    versions_of,
)
from puzzlemill.bank.tables import batches, jobs
from puzzlemill.core.messages import cleaned
from puzzlemill.core.record import digest_of
from puzzlemill.core.text import printable
from puzzlemill.generation.design import SHORT_SEEDS, Design
from puzzlemill.generation.request import JobRequest


def submit(connection: Connection, requests: Sequence[JobRequest], fresh_seed: int) -> list[Job]:
    """Queue every request or none, and return each request's job.

    A new job without a seed gets one derived from `fresh_seed`. So if this transaction is retried
    after a commit that did take effect, it finds the same job and does not add another.
    """
    names = sorted({request.bank for request in requests})
    bank_ids = {name: open_bank(connection, name).id for name in names}
    lists = {each.digest: each for r in requests for each in r.design.params.attachments()}
    for digest in sorted(lists):
        word_lists.store(connection, lists[digest])
    batch_digest = digest_of([(r.bank, r.design_digest, r.options.seed) for r in requests])
    earlier, finder = _unfinished_batch(connection, batch_digest), _JobFinder(connection)
    job_ids: list[int] = []
    for number, request in enumerate(requests):
        bank_id, seed = bank_ids[request.bank], request.options.seed
        if seed is None:
            picked = int(digest_of([fresh_seed, number]), 16) % SHORT_SEEDS
            seed = earlier[number].seed if earlier else picked
        if job := finder.find(bank_id, request, seed):
            _add_warnings(connection, job, request)
            _top_up(connection, job, request)
        else:
            job = _insert_job(connection, bank_id, request, seed)
        finder.taken.add(job.id)
        job_ids.append(job.id)
    if len(requests) > 1:
        connection.execute(delete(batches).where(batches.c.digest == batch_digest))
        connection.execute(insert(batches), {"digest": batch_digest, "job_ids": job_ids})
    return get_jobs(connection, job_ids)


def design_columns(design: Design) -> dict[str, object]:
    """The part of a job's row that its design decides."""
    return {
        "kind": design.engine.kind,
        "generator": design.generator.name,
        "generator_version": design.generator.version,
        "params": design.written_params,
        "word_lists": [each.digest for each in design.params.attachments()],
        **versions_of(design.engine),
    }


class _JobFinder:
    """Finds the job that a request of a batch means, if the bank has it already."""

    def __init__(self, connection: Connection) -> None:
        self.taken: set[int] = set()
        """The jobs that earlier requests of the batch were given."""
        self._connection = connection
        self._unfinished: dict[tuple[int, bool], dict[str, deque[int]]] = {}

    def find(self, bank_id: int, request: JobRequest, seed: int) -> Job | None:
        """The job with this seed or, for a request that named none, an unfinished one like it."""
        same = jobs.c.bank_id == bank_id, jobs.c.digest == request.spec(seed).digest
        if found := jobs_where(self._connection, *same):
            return found[0]
        if request.options.seed is None:
            alike = self._by_design(bank_id, request.options.refill).get(request.design_digest)
            while alike:
                if (job_id := alike.popleft()) not in self.taken:
                    return get_job(self._connection, job_id)
        return None

    def _by_design(self, bank_id: int, refill: bool) -> dict[str, deque[int]]:
        """The bank's unfinished jobs by their design, read only once.

        A job that refills always counts for a request to refill, and never for any other.
        """
        if (bank_id, refill) not in self._unfinished:
            is_open, refills = jobs.c.state.in_(OPEN), jobs.c.refill.is_not(None)
            unfinished = is_open | refills if refill else is_open & ~refills
            query = select(jobs.c.id, jobs.c.design_digest).where(jobs.c.bank_id == bank_id)
            found = self._unfinished[bank_id, refill] = {}
            for job in self._connection.execute(query.where(unfinished).order_by(jobs.c.id)):
                found.setdefault(job.design_digest, deque()).append(job.id)
        return self._unfinished[bank_id, refill]


def _unfinished_batch(connection: Connection, digest: str) -> list[Job]:
    """An interrupted batch's jobs, so that asking again does not make the finished ones anew."""
    job_ids = connection.scalar(select(batches.c.job_ids).where(batches.c.digest == digest)) or []
    found = get_jobs(connection, job_ids)
    return found if any(job.is_open for job in found) else []


def _insert_job(connection: Connection, bank_id: int, request: JobRequest, seed: int) -> Job:
    options = request.options
    values = design_columns(request.design) | {
        "bank_id": bank_id,
        "digest": request.spec(seed).digest,
        "design_digest": request.design_digest,
        "difficulty": options.difficulty,
        "conditions": options.where,
        "seed": seed,
        "patience": request.patience,
        "state": "queued",
        "count": options.count,
        "refill": options.count if options.refill else None,
        "warnings": _warnings_of(request),
    }
    job = get_job(connection, insert_with_new_id(connection, jobs, values))
    add_turn(connection, job, options.count)
    return job


def _warnings_of(request: JobRequest) -> list[str]:
    """A warning may quote a file's name, which need not be valid Unicode."""
    return [cleaned(warning, printable) for warning in request.warnings]


def _add_warnings(connection: Connection, job: Job, request: JobRequest) -> None:
    if new := [each for each in _warnings_of(request) if each not in job.warnings]:
        change_job(connection, job, warnings=[*job.warnings, *new])


def _top_up(connection: Connection, job: Job, request: JobRequest) -> None:
    """Queue the job again if the request wants more than the job has, or is on its way to."""
    count = request.options.count
    if request.options.refill:
        change_job(connection, job, refill=count)
        count += job.spent
        if job.state in ("cancelled", "failed") and count <= job.stored:
            # It has its stock already, and only a job that is done is topped up later.
            change_job(connection, job, state="done", reason=None, count=job.stored)
    # A short job would only meet the same misses again.
    if job.state == "short" or count <= (job.count if job.is_open else job.stored):
        return
    change_job(connection, job, count=count, **({} if job.is_open else reopening(job)))
    add_turn(connection, job, count)
