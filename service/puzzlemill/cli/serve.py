"""`serve`: the HTTP API and the web page."""

from typing import Annotated, Any

import typer

from puzzlemill.cli.flags import setting_flags, with_flags
from puzzlemill.core.settings import Settings
from puzzlemill.generation.request import MAX_WORKERS
from puzzlemill.web import server

app = typer.Typer()


@app.command()
@with_flags(settings=setting_flags())
def serve(
    settings: dict[str, Any],
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs a token or key.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free one.")] = 8000,
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_WORKERS, help="Local processes. By default one a core."),
    ] = None,
    processes: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_WORKERS,
            help="The most that answer requests, under load. By default one a core, up to 4.",
        ),
    ] = None,
) -> None:
    """With no broker it does the jobs itself, starting with any that are unfinished."""
    server.serve(Settings.load(**settings), host, port, workers, processes)
