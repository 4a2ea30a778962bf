"""`worker`, `workers`, `migrate` and `compile`: running Puzzlemill as a service."""

from socket import gethostname
from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import setting_flags, with_flags
from puzzlemill.core.settings import Settings
from puzzlemill.generation.request import MAX_WORKERS
from puzzlemill.services import deployment
from puzzlemill.services.kinds import compile_kinds
from puzzlemill.services.store import Store

app = typer.Typer()


@app.command()
@with_flags(
    settings=setting_flags("db", "broker", "lease_seconds", "chunk_limit_seconds", "log_format")
)
def worker(
    settings: dict[str, Any],
    concurrency: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_WORKERS, help="Processes. By default one a core."),
    ] = None,
) -> None:
    """It serves every bank of its database. SIGTERM lets it finish the chunks in hand."""
    deployment.become_worker(Store(Settings.load(**settings), has_answered=True), concurrency)


@app.command()
@with_flags(settings=setting_flags("db"))
def workers(
    settings: dict[str, Any],
    here: Annotated[bool, typer.Option("--here", help="Only those on this host.")] = False,
) -> None:
    """Exits with 1 if there are none, so it serves as a health check."""
    alive = deployment.list_workers(Store.open(**settings))
    rows = [(each.host, each.process) for each in alive if not here or each.host == gethostname()]
    terminal.write_table(["HOST", "PROCESS"], rows)
    raise typer.Exit(0 if rows else 1)


@app.command()
@with_flags(settings=setting_flags("db"))
def migrate(settings: dict[str, Any]) -> None:
    store = Store(Settings.load(**settings), has_answered=True)
    print(f"The database {store} is at schema {deployment.migrate(store)}.")


@app.command("compile")
def compile_engines() -> None:
    for kind in compile_kinds():
        print(f"The {kind} generators are compiled.", flush=True)
