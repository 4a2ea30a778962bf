"""`jobs` and `cancel`."""

import sys
from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import AsJson, setting_flags, with_flags
from puzzlemill.core.text import counted
from puzzlemill.generation.left_out import as_warnings
from puzzlemill.services import jobs
from puzzlemill.services.jobs import Job
from puzzlemill.services.store import Store

app = typer.Typer()


@app.command("jobs")
@with_flags(settings=setting_flags("db", "bank"))
def list_jobs(settings: dict[str, Any], as_json: AsJson = False) -> None:
    """Those of every bank, unless one is named."""
    store = Store.open(**settings)
    found = jobs.list_jobs(store, store.settings.named_bank)
    if as_json:
        terminal.write_result(found)
        return
    terminal.write_table(
        ["JOB", "BANK", "KIND", "GENERATOR", "SEED", "STATE", "STORED", "NOTE"],
        (
            [
                *(job.id, job.bank, job.kind, job.generator),
                "" if job.loaded else job.seed,
                job.state,
                f"{job.stored:,} of {job.count:,}",
                job.reason or _note(job),
            ]
            for job in found
        ),
    )


@app.command()
@with_flags(settings=setting_flags("db", "bank"))
def cancel(
    job_id: Annotated[int, typer.Argument(metavar="JOB", help="The job's number.")],
    settings: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """If a bank is named, the job must be in it. Asking for the job again carries it on."""
    store = Store.open(**settings)
    write_job(jobs.cancel_job(store, store.settings.named_bank, job_id), as_json)


def write_job(job: Job, as_json: bool) -> None:
    if as_json:
        terminal.write_result(job)
    else:
        stored = f"{job.stored:,} of {counted(job.count, job.kind)} in {job.bank}"
        print(f"Job {job.id} {job.state}: {stored}, seed {job.seed}. {_note(job)}".strip())
    sys.stdout.flush()
    terminal.warn(as_warnings(job.left_out, job.stored))
    if job.reason:
        terminal.tell(
            f"Job {job.id} {'failed' if job.state == 'failed' else 'ended short'}. " + job.reason
        )


def _note(job: Job) -> str:
    reasons = ", ".join(f"{number:,} {reason}" for reason, number in job.rejected.items())
    sentences = [
        "Loaded from a file." if job.loaded else "",
        f"Keeps {job.refill:,} in stock." if job.refill else "",
        reasons and f"Rejected: {reasons}.",
    ]
    return " ".join(filter(None, sentences))
