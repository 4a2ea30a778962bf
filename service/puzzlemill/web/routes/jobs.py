"""Jobs: what may be asked for, trying it, queueing it, following it and stopping it."""

from typing import Annotated, TypeAlias

from fastapi import APIRouter, Query, Response
from pydantic import Field

from puzzlemill.core.settings import BankName
from puzzlemill.services import deployment, jobs, kinds, previews
from puzzlemill.web import models
from puzzlemill.web.access import bank_in_query, needs
from puzzlemill.web.answers import answer
from puzzlemill.web.bodies import JsonBody, json_body
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import PageSize, QueryString
from puzzlemill.web.store import TheStore

router = APIRouter(tags=["jobs"])

InBank: TypeAlias = Annotated[str | None, bank_in_query("Only if it is this bank's.")]


class _JobsQuery(QueryString):
    bank: BankName | None = Field(None, description="Only this bank's.")
    before: int | None = Field(None, ge=1, description="Only those with a lower id.")
    limit: PageSize = 100


@router.get("/kinds", response_model=models.Kinds)
@needs("read")
async def list_kinds() -> Response:
    """The kinds of puzzle, with their generators and parameters."""
    return answer(models.Kinds(kinds.list_kinds()))


@router.post(
    "/preview",
    response_model=previews.Preview,
    openapi_extra=json_body("Order"),
    responses=problems(413, 415, 422),
)
@needs("write")
async def preview_job(store: TheStore, compute: Compute, job: JsonBody) -> Response:
    """The first puzzle that a job would offer its bank, with seed 0 if it has none. Nothing is
    stored."""
    bank = store.store.default_bank
    return answer(await compute(Lane.MAKING, previews.preview_job, store.store, bank, job))


@router.post(
    "/jobs",
    status_code=202,
    response_model=jobs.QueuedJob,
    openapi_extra=json_body("CountedOrder"),
    responses=problems(413, 415, 422),
)
@needs("write")
async def queue_job(store: TheStore, compute: Compute, job: JsonBody) -> Response:
    """With a seed, asking again gives the same job, and a larger count tops it up."""
    await store.read(deployment.ping)
    bank = store.store.default_bank
    queued = await compute(Lane.READING, jobs.submit_job, store.store, bank, job)
    return answer(queued, 202, {"Location": f"jobs/{queued.id}"})


@router.get("/jobs", response_model=jobs.JobPage, responses=problems(422))
@needs("read")
async def list_jobs(store: TheStore, query: Annotated[_JobsQuery, Query()]) -> Response:
    """Newest first."""
    bank = query.bank or store.store.only_bank
    return answer(await store.read(jobs.page_of_jobs, bank, query.before, query.limit))


@router.get("/jobs/{id}", response_model=jobs.Job, responses=problems(404, 422))
@needs("read")
async def get_job(store: TheStore, id: int, bank: InBank = None) -> Response:
    """A job as it stands. It has ended when its state is neither queued nor running."""
    return answer(await store.read(jobs.get_job, bank, id))


@router.post("/jobs/{id}/cancel", response_model=jobs.Job, responses=problems(404, 422))
@needs("write")
async def cancel_job(store: TheStore, id: int, bank: InBank = None) -> Response:
    """Stop a job, keeping what it has stored. One that has ended stays as it is."""
    return answer(await store.write(jobs.cancel_job, bank, id))
