"""`export`."""

import sys
from collections.abc import Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from puzzlemill.bank import puzzles
from puzzlemill.bank.database import Database
from puzzlemill.bank.puzzles import Entry, Selection
from puzzlemill.cli import terminal
from puzzlemill.cli.flags import flags_of, setting_flags, with_flags
from puzzlemill.cli.progress import Meters
from puzzlemill.core.settings import Settings
from puzzlemill.core.text import counted
from puzzlemill.export import jsonl

app = typer.Typer()


@app.command()
@with_flags(wanted=flags_of(Selection), settings=setting_flags("db", "bank"))
def export(
    out: Annotated[Path, typer.Option(help="The file, or - for standard output.")],
    wanted: dict[str, Any],
    settings: dict[str, Any],
    form: Annotated[Literal["jsonl"], typer.Option("--format", help="JSON Lines.")] = "jsonl",
) -> None:
    """A file is written whole or not at all, and the word lists that it needs go to PATH.words."""
    database, selection = Database(Settings.load(**settings)), Selection.take(wanted)
    shelf = database.read(puzzles.get_shelf, database.settings.bank)
    is_filtered = selection.kind or selection.difficulty
    most = min(shelf.size - selection.after, selection.limit or shelf.size)
    written, cursor = 0, selection.after

    def tallied(entries: Iterable[Entry]) -> Generator[Entry]:
        nonlocal written, cursor
        with Meters(bars=not (str(out) == "-" and sys.stdout.isatty())) as meters:
            for written, entry in enumerate(entries, 1):
                yield entry
                cursor = entry.position
                if written % 1000 == 0:
                    meters.update("Exporting", written, None if is_filtered else most)

    with closing(tallied(puzzles.entries(database, shelf, selection))) as entries:
        if str(out) == "-":
            jsonl.write_lines(entries, sys.stdout.buffer)
            sys.stdout.flush()
        else:
            jsonl.write_file(database, entries, out)
    terminal.say(f"Exported {counted(written, 'puzzle')}. For later ones, add --after {cursor}")
