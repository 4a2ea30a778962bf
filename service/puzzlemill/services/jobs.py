"""Jobs: queueing them, following them, looking them up and stopping them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from puzzlemill.bank import jobs as job_rows
from puzzlemill.bank.jobs import Job as Job
from puzzlemill.bank.submit import submit
from puzzlemill.core.errors import NotFoundError
from puzzlemill.core.results import result
from puzzlemill.dispatch.follow import Goal, follow, start
from puzzlemill.dispatch.work import prepare_child
from puzzlemill.generation.design import random_seed
from puzzlemill.generation.request import JobRequest
from puzzlemill.processes.pool import started_early, usable_cores
from puzzlemill.services.steps import Steps
from puzzlemill.services.store import Store


@dataclass(frozen=True, kw_only=True)
class QueuedJob(Job):
    """A job just after it was asked for. Its `warnings` are those of that request alone."""


@result
@dataclass(frozen=True)
class JobPage:
    jobs: list[Job]
    next: int | None
    """The `before` of the next page, if there is one."""


def head_start(store: Store, kind: str, job: Mapping[str, Any]) -> AbstractContextManager[None]:
    """A block in which to read, submit and run a job, while its local processes are starting.

    Reading a crossword's parameters may compile kernels, which takes seconds on one core.
    """
    if store.settings.broker or job.get("no_wait"):
        return nullcontext()
    # The flags have not been validated yet.
    limits = [usable_cores(), job.get("workers"), job.get("count")]
    count = min(int(limit) for limit in map(str, limits) if re.fullmatch("[0-9]{1,9}", limit))
    return started_early(count, partial(prepare_child, kind))


def submit_jobs(store: Store, requests: Sequence[JobRequest]) -> list[QueuedJob]:
    """Queue every request or none, each in the bank that it names."""
    for request in requests:
        store.require_reach(request.bank)
    jobs = store.database.write(submit, requests, random_seed())
    return [
        QueuedJob(**vars(replace(job, warnings=list(request.warnings))))
        for job, request in zip(jobs, requests, strict=True)
    ]


def submit_job(store: Store, bank: str, job: Mapping[str, Any]) -> QueuedJob:
    """Read and queue one job, in `bank` unless the job names another."""
    return submit_jobs(store, [JobRequest.read(job, {"bank": bank}, store.sources)])[0]


def run_jobs(
    store: Store, requests: Sequence[JobRequest], jobs: Sequence[Job]
) -> Steps[Job, list[Job]]:
    """Start the submitted jobs, and wait for those whose request is not marked `no_wait`.

    Yields a job several times a second while it is awaited, and returns them all as they stand.
    """
    unmet = [
        (Goal(job, wanted_count(request, job)), request.waiting)
        for job, request in zip(jobs, requests, strict=True)
        if job.stored < wanted_count(request, job)
    ]
    start(store.database, {goal.job.bank_id for goal, waiting in unmet if waiting.no_wait})
    if awaited := [goal for goal, waiting in unmet if not waiting.no_wait]:
        workers = max(waiting.workers or 0 for _, waiting in unmet) or None
        yield from follow(store.database, awaited, workers)
    return store.database.read(job_rows.read_again, jobs)


def resume_jobs(store: Store, jobs: Sequence[Job], workers: int | None) -> Steps[Job, list[Job]]:
    """Carry on these jobs, which `unfinished_jobs` finds. Yields and returns as `run_jobs` does."""
    yield from follow(store.database, [Goal(job, job.count) for job in jobs], workers)
    return store.database.read(job_rows.read_again, jobs)


def wanted_count(request: JobRequest, job: Job) -> int:
    """How many the job must have stored to satisfy the request. A refill's count is a stock."""
    return request.options.count + (job.spent if request.options.refill else 0)


def list_jobs(store: Store, bank: str | None) -> list[Job]:
    """Oldest first."""
    return store.database.read(job_rows.all_jobs, bank)


def unfinished_jobs(store: Store, bank: str | None) -> list[Job]:
    return [job for job in list_jobs(store, bank) if job.is_open]


def page_of_jobs(store: Store, bank: str | None, before: int | None, limit: int) -> JobPage:
    """Newest first."""
    found = store.database.read(job_rows.latest_jobs, bank, before, limit + 1)
    return JobPage(found[:limit], found[limit - 1].id if len(found) > limit else None)


def get_job(store: Store, bank: str | None, job_id: int) -> Job:
    job = store.database.read(job_rows.get_job, job_id)
    if not store.reaches(job.bank):
        raise job_rows.no_such_job(job_id)
    if bank not in (None, job.bank):
        raise NotFoundError(f"Job {job_id} is in the bank {job.bank!r}, not in {bank!r}.", "id")
    return job


def cancel_job(store: Store, bank: str | None, job_id: int) -> Job:
    """Stop a job, keeping what it has stored. It also ends any refilling."""
    return store.database.write(job_rows.cancel, get_job(store, bank, job_id).id)
