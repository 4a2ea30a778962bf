"""`book`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import AsJson, setting_flags, with_flags
from puzzlemill.cli.progress import watched
from puzzlemill.core.text import counted
from puzzlemill.services.books import BookRequest, make_book
from puzzlemill.services.store import Store

app = typer.Typer()


@app.command()
@with_flags(settings=setting_flags("db", "bank"))
def book(
    file: Annotated[Path, typer.Argument(help="A TOML file with a [[chapter]] for each chapter.")],
    out: Annotated[Path, typer.Option(metavar="PDF", help="NAME-ids.csv is written beside it.")],
    settings: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """A chapter that names no bank takes its puzzles from --bank."""
    request, store = BookRequest.read(file, out), Store.open(**settings)
    made = watched("Laying out", make_book(store, store.settings.bank, request))
    terminal.warn(made.warnings)
    if as_json:
        terminal.write_result(made)
    else:
        print(f"The puzzles' ids are in {made.ids_file}.")
        print(f"Wrote {out}: {counted(made.puzzles, 'puzzle')} on {made.pages} pages.")
