"""Jobs: what may be asked for, trying it, queueing it, following it and stopping it."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from puzzlemill.bank import jobs
from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.language import ENGLISH
from puzzlemill.core.settings import BankName
from puzzlemill.engines import engine_for, kinds
from puzzlemill.web import models, tasks
from puzzlemill.web.bodies import JsonBody, json_body
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import PageSize, QueryString
from puzzlemill.web.store import TheStore

router = APIRouter(tags=["jobs"])


class _JobsQuery(QueryString):
    bank: BankName | None = Field(None, description="Only this bank's.")
    before: int | None = Field(None, ge=1, description="Only those with a lower id.")
    limit: PageSize = 100


@router.get("/kinds")
async def list_kinds() -> models.Kinds:
    """The kinds of puzzle, with their generators and parameters."""
    return models.Kinds(kinds=[_kind(engine_for(kind)) for kind in kinds()])


@router.post("/preview", openapi_extra=json_body("Order"), responses=problems(413, 415, 422))
async def preview_job(store: TheStore, compute: Compute, job: JsonBody) -> models.Preview:
    """The first puzzle that a job would offer its bank, with seed 0 if it has none. Nothing is
    stored."""
    return await compute(Lane.MAKING, tasks.preview, store.settings, job)


@router.post(
    "/jobs",
    status_code=202,
    openapi_extra=json_body("CountedOrder"),
    responses=problems(413, 415, 422),
)
async def queue_job(
    store: TheStore, compute: Compute, job: JsonBody, response: Response
) -> models.QueuedJob:
    """With a seed, asking again gives the same job, and a larger count tops it up."""
    await store.ping()
    queued = await compute(Lane.ORDERING, tasks.queue_job, store.settings, job)
    response.headers["Location"] = f"jobs/{queued.id}"
    return queued


@router.get("/jobs", responses=problems(422))
async def list_jobs(store: TheStore, wanted: Annotated[_JobsQuery, Query()]) -> models.Jobs:
    """Newest first."""
    found = await store.read(jobs.latest_jobs, wanted.bank, wanted.before, wanted.limit + 1)
    page = [models.Job.of(job) for job in found[: wanted.limit]]
    return models.Jobs(jobs=page, next=page[-1].id if len(found) > len(page) else None)


@router.get("/jobs/{id}", responses=problems(404, 422))
async def get_job(store: TheStore, id: int) -> models.Job:
    """A job as it stands. It has ended when its state is neither queued nor running."""
    return models.Job.of(await store.read(jobs.get_job, id))


@router.post("/jobs/{id}/cancel", responses=problems(404, 422))
async def cancel_job(store: TheStore, id: int) -> models.Job:
    """Stop a job, keeping what it has stored. One that has ended stays as it is."""
    return models.Job.of(await store.write(jobs.cancel, id))


def _kind(engine: AnyEngine) -> models.Kind:
    generators = [
        models.Generator(
            name=each.name,
            version=each.version,
            surfaces=list(each.surfaces),
            parameters=each.params.schemas(),
        )
        for each in map(engine.generator, engine.generator_names)
    ]
    return models.Kind(
        kind=engine.kind,
        title=engine.title_in(ENGLISH),
        summary=engine.summary,
        generators=generators,
    )
