"""`jobs` and `cancel`."""

import sys
from typing import Annotated, Any

import typer

from puzzlemill.bank import jobs
from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import Job
from puzzlemill.cli import terminal
from puzzlemill.cli.flags import AsJson, setting_flags, with_flags
from puzzlemill.core.settings import Settings
from puzzlemill.core.text import counted

app = typer.Typer()


@app.command("jobs")
@with_flags(settings=setting_flags("db", "bank"))
def list_jobs(settings: dict[str, Any], as_json: AsJson = False) -> None:
    """Those of every bank, unless one is named."""
    database = Database(Settings.load(**settings))
    found = database.read(jobs.all_jobs, named_bank(database))
    if as_json:
        terminal.write_json([job.as_json() for job in found])
        return
    terminal.write_table(
        ["JOB", "BANK", "KIND", "GENERATOR", "SEED", "STATE", "STORED", "NOTE"],
        (
            [
                *(job.id, job.bank, job.kind, job.generator, job.seed, job.state),
                f"{job.stored:,} of {job.count:,}",
                job.reason or _rejections(job),
            ]
            for job in found
        ),
    )


@app.command()
@with_flags(settings=setting_flags("db"))
def cancel(
    job_id: Annotated[int, typer.Argument(metavar="JOB", help="The job's number.")],
    settings: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """To ask for the job again carries it on, from the back of its bank's queue."""
    write_job(Database(Settings.load(**settings)).write(jobs.cancel, job_id), as_json)


def named_bank(database: Database) -> str | None:
    """The bank that a flag or variable names, as against the default one."""
    settings = database.settings
    return settings.bank if "bank" in settings.model_fields_set else None


def write_job(job: Job, as_json: bool) -> None:
    if as_json:
        terminal.write_json(job.as_json())
    else:
        stored = f"{job.stored:,} of {counted(job.count, job.kind)} in {job.bank}"
        print(f"Job {job.id} {job.state}: {stored}, seed {job.seed}. {_rejections(job)}".strip())
    if job.reason:
        sys.stdout.flush()
        terminal.tell(
            f"Job {job.id} {'failed' if job.state == 'failed' else 'ended short'}. " + job.reason
        )


def _rejections(job: Job) -> str:
    reasons = ", ".join(f"{number:,} {reason}" for reason, number in job.rejected.items())
    return reasons and f"Rejected: {reasons}."
