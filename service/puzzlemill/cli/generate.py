"""`generate`, `batch` and `resume`: queueing jobs and following them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.by_kind import by_kind
from puzzlemill.cli.flags import Command, flags_of, parameter_flags, setting_flags, with_flags
from puzzlemill.cli.jobs import write_job
from puzzlemill.cli.progress import Meters
from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.errors import ServiceError
from puzzlemill.core.text import counted
from puzzlemill.generation.request import JobOptions, JobRequest, WaitOptions, read_batch
from puzzlemill.services import jobs
from puzzlemill.services.jobs import Job
from puzzlemill.services.steps import Steps, finish
from puzzlemill.services.store import Store

_SETTINGS = setting_flags("db", "bank", "broker")

app = typer.Typer()


def _generate_for(engine: AnyEngine) -> Command:
    @with_flags(
        job=flags_of(JobOptions) | flags_of(WaitOptions) | parameter_flags(engine),
        settings=_SETTINGS,
    )
    def generate(job: dict[str, Any], settings: dict[str, Any]) -> None:
        store = Store.open(**settings)
        defaults = {"kind": engine.kind, "bank": store.settings.bank}
        with jobs.head_start(store, engine.kind, job):
            _run(store, [JobRequest.read(job, defaults, store.sources)])

    return generate


app.add_typer(by_kind(_generate_for), name="generate")


@app.command()
@with_flags(waiting=flags_of(WaitOptions), settings=_SETTINGS)
def batch(
    file: Annotated[Path, typer.Argument(help="A job's keys are kind and generate's flags.")],
    waiting: dict[str, Any],
    settings: dict[str, Any],
) -> None:
    """The files that it names are found beside it. If any job is wrong, none is queued."""
    store = Store.open(**settings)
    defaults = WaitOptions.take(waiting).as_given() | {"bank": store.settings.bank}
    _run(store, read_batch(file, defaults, store.sources))


@app.command()
@with_flags(waiting=flags_of(WaitOptions, without=["no_wait"]), settings=_SETTINGS)
def resume(waiting: dict[str, Any], settings: dict[str, Any]) -> None:
    """Those of every bank, unless one is named."""
    options, store = WaitOptions.take(waiting), Store.open(**settings)
    unfinished = jobs.unfinished_jobs(store, store.settings.named_bank)
    terminal.tell(f"Resuming {counted(len(unfinished), 'unfinished job')}.")
    ended = _watch(jobs.resume_jobs(store, unfinished, options.workers))
    for job in ended:
        write_job(job, options.as_json)
    # A job that refills may have been queued again by a deal.
    raise typer.Exit(0 if all(job.is_open or job.state == "done" for job in ended) else 1)


def _run(store: Store, requests: Sequence[JobRequest]) -> None:
    queued = jobs.submit_jobs(store, requests)
    for new in queued:
        terminal.warn(new.warnings)
        terminal.tell(
            f"Job {new.id}: {counted(new.count, new.kind)} for {new.bank}, seed {new.seed}"
        )
    all_well = True
    ended = _watch(jobs.run_jobs(store, requests, queued))
    for request, new, job in zip(requests, queued, ended, strict=True):
        write_job(job, request.waiting.as_json)
        all_well &= job.is_open or job.stored >= jobs.wanted_count(request, new)
    raise typer.Exit(0 if all_well else 1)


def _watch(steps: Steps[Job, list[Job]]) -> list[Job]:
    def show(job: Job) -> None:
        label = f"Job {job.id} ({job.kind})"
        if job.is_open:
            meters.update(label, job.stored, job.count)
        else:
            meters.remove(label)

    with _promise_of_resuming(), Meters() as meters:
        return finish(steps, show)


@contextmanager
def _promise_of_resuming() -> Iterator[None]:
    promise = "The work so far is saved. The same command, or `puzzlemill resume`, carries it on."
    try:
        yield
    except KeyboardInterrupt:
        terminal.tell(f"Interrupted. {promise}")
        raise
    except ServiceError as error:
        raise ServiceError(f"{error} {promise}") from None
