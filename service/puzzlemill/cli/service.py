"""`worker`, `workers`, `migrate` and `compile`: running Puzzlemill as a service."""

import os
import socket
import sys
from typing import Annotated, Any

import typer

from puzzlemill.bank.chunks import live_workers
from puzzlemill.bank.database import Database
from puzzlemill.bank.schema import REVISIONS
from puzzlemill.cli import terminal
from puzzlemill.cli.flags import setting_flags, with_flags
from puzzlemill.core.errors import InputError
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.dispatch.pool import usable_cores
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.attempts import capabilities
from puzzlemill.generation.design import Design
from puzzlemill.generation.request import MAX_WORKERS

app = typer.Typer()


@app.command()
@with_flags(settings=setting_flags("db", "broker", "lease_seconds", "chunk_limit_seconds"))
def worker(
    settings: dict[str, Any],
    concurrency: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_WORKERS, help="Processes. By default one a core."),
    ] = None,
) -> None:
    """It serves every bank of its database. SIGTERM lets it finish the chunks in hand."""
    chosen = Settings.load(**settings)
    if not chosen.broker:
        raise InputError("A worker needs a broker. Set PUZZLEMILL_BROKER to a Redis URL.")
    # A broken kind or a misnamed database is reported now, not by each process for ever after.
    capabilities()
    with Database(chosen, has_answered=True) as database:
        database.set_up()
    program = [sys.executable, "-P", "-m", "puzzlemill_workers", str(concurrency or usable_cores())]
    os.execve(sys.executable, program, os.environ | chosen.environment())


@app.command()
@with_flags(settings=setting_flags("db"))
def workers(
    settings: dict[str, Any],
    here: Annotated[bool, typer.Option("--here", help="Only those on this host.")] = False,
) -> None:
    """Exits with 1 if there are none, so it serves as a health check."""
    names = Database(Settings.load(**settings)).read(live_workers)
    rows = [name.rsplit(":", 2)[:2] for name in names]
    rows = [row for row in rows if not here or row[0] == socket.gethostname()]
    terminal.write_table(["HOST", "PROCESS"], rows)
    raise typer.Exit(0 if rows else 1)


@app.command()
@with_flags(settings=setting_flags("db"))
def migrate(settings: dict[str, Any]) -> None:
    database = Database(Settings.load(**settings), has_answered=True)
    database.set_up()
    print(f"The database {database} is at schema {REVISIONS[-1]}.")


@app.command("compile")
def compile_engines() -> None:
    for engine in map(engine_for, kinds()):
        for generator in engine.generators:
            for example in generator.examples:
                for surface in generator.surfaces:
                    design = Design.of(
                        engine, generator, {**example, "surface": surface}, Sources()
                    )
                    design.fingerprint(design.make(0)["puzzle"])
        print(f"The {engine.kind} generators are compiled.", flush=True)
