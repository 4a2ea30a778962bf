"""`replay`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import setting_flags, with_flags
from puzzlemill.cli.progress import Meters
from puzzlemill.core.documents import documents, located, open_text
from puzzlemill.core.errors import InputError
from puzzlemill.core.record import Record, read_record
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import counted
from puzzlemill.generation.exported import sources_beside
from puzzlemill.generation.replay import Replayer

app = typer.Typer()


@app.command()
@with_flags(settings=setting_flags("db", "bank"))
def replay(
    settings: dict[str, Any],
    puzzle_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A stored puzzle.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option(help="Records to replay with no database; - for standard input.")
    ] = None,
    words: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A word list that they need. May be repeated."),
    ] = None,
) -> None:
    """Prints each new record as a JSON line, and exits with 1 if any differs."""
    if file and not puzzle_id:
        _replay(_records_in(file), sources_beside(file, words or []))
    elif puzzle_id and not file:
        if "." in puzzle_id or "/" in puzzle_id:
            raise InputError(f"{puzzle_id} is no id. For a file, run: replay --file {puzzle_id}")
        if words:
            raise InputError("--words goes with --file. A bank has its puzzles' word lists.")
        _replay(*_stored(puzzle_id, Settings.load(**settings)))
    else:
        raise InputError("Give a puzzle's id, or --file with a file of records.")


def _replay(records: Iterable[tuple[str, Record]], sources: Sources) -> None:
    replayer, count, mismatches = Replayer(sources), 0, 0
    with Meters(bars=not sys.stdout.isatty()) as meters:
        for count, (where, stored) in enumerate(records, 1):
            with located(where):
                fresh, mismatch = replayer.replay(stored)
            if fresh:
                terminal.write_json(fresh)
            if mismatch:
                terminal.tell(f"Mismatch: {stored['id']} ({where}). {mismatch}")
                mismatches += 1
            meters.update("Replaying", count, None)
    sys.stdout.flush()
    terminal.tell(f"Replayed {counted(count, 'record')}: {mismatches or 'none'} differed.")
    raise typer.Exit(1 if mismatches else 0)


def _records_in(file: Path) -> Iterator[tuple[str, Record]]:
    with open_text(file) as lines:
        for where, value in documents(lines, str(file)):
            with located(where):
                record = read_record(value)
            yield where, record


def _stored(puzzle_id: str, settings: Settings) -> tuple[list[tuple[str, Record]], Sources]:
    # Loaded here, so that replaying a file touches nothing of SQL.
    from puzzlemill.bank.database import Database
    from puzzlemill.bank.puzzles import get_puzzle
    from puzzlemill.bank.word_lists import sources_in

    database = Database(settings)
    stored = database.read(get_puzzle, settings.bank, puzzle_id)
    return [(f"position {stored.position}", stored.record())], sources_in(database)
