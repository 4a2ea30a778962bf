"""`generate`, `batch` and `resume`: queueing jobs and following them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import Job, all_jobs, get_job
from puzzlemill.bank.submit import submit
from puzzlemill.bank.word_lists import sources_in
from puzzlemill.cli import terminal
from puzzlemill.cli.by_kind import by_kind
from puzzlemill.cli.flags import Command, flags_of, parameter_flags, setting_flags, with_flags
from puzzlemill.cli.jobs import named_bank, write_job
from puzzlemill.cli.progress import Meters
from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.errors import ServiceError
from puzzlemill.core.settings import Settings
from puzzlemill.core.text import counted
from puzzlemill.dispatch.follow import follow, start_and_follow
from puzzlemill.generation.design import random_seed
from puzzlemill.generation.request import JobOptions, JobRequest, WaitOptions, read_batch

_SETTINGS = setting_flags("db", "bank", "broker")

app = typer.Typer()


def _generate_for(engine: AnyEngine) -> Command:
    @with_flags(
        job=flags_of(JobOptions) | flags_of(WaitOptions) | parameter_flags(engine),
        settings=_SETTINGS,
    )
    def generate(job: dict[str, Any], settings: dict[str, Any]) -> None:
        database = Database(Settings.load(**settings))
        defaults = {"kind": engine.kind, "bank": database.settings.bank}
        _run(database, [JobRequest.read(job, defaults, sources_in(database, Path()))])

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
    database = Database(Settings.load(**settings))
    defaults = WaitOptions.take(waiting).as_given() | {"bank": database.settings.bank}
    _run(database, read_batch(file, defaults, sources_in(database)))


@app.command()
@with_flags(waiting=flags_of(WaitOptions, without=["no_wait"]), settings=_SETTINGS)
def resume(waiting: dict[str, Any], settings: dict[str, Any]) -> None:
    """Those of every bank, unless one is named."""
    how, database = WaitOptions.take(waiting), Database(Settings.load(**settings))
    unfinished = [job for job in database.read(all_jobs, named_bank(database)) if job.is_open]
    terminal.tell(f"Resuming {counted(len(unfinished), 'unfinished job')}.")
    _watch(follow(database, [(job, job.count) for job in unfinished], how.workers))
    ended = [database.read(get_job, job.id) for job in unfinished]
    for job in ended:
        write_job(job, how.as_json)
    raise typer.Exit(0 if all(job.state == "done" for job in ended) else 1)


def _run(database: Database, requests: Sequence[JobRequest]) -> None:
    queued = database.write(submit, requests, random_seed())
    for job in queued:
        terminal.tell(
            f"Job {job.id}: {counted(job.count, job.kind)} for {job.bank}, seed {job.seed}"
        )
    _watch(start_and_follow(database, requests, queued))
    all_well = True
    for request, job in zip(requests, queued, strict=True):
        job = database.read(get_job, job.id)
        write_job(job, request.waiting.as_json)
        all_well &= job.is_open or job.stored >= request.options.count
    raise typer.Exit(0 if all_well else 1)


def _watch(updates: Iterable[Job]) -> None:
    with _promise_of_resuming(), Meters() as meters:
        for job in updates:
            label = f"Job {job.id} ({job.kind})"
            if job.is_open:
                meters.update(label, job.stored, job.count)
            else:
                meters.remove(label)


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
