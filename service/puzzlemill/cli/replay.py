"""`replay`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import flags_of, setting_flags, with_flags
from puzzlemill.cli.progress import Meters
from puzzlemill.core.documents import documents, open_text
from puzzlemill.core.errors import InputError
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import counted
from puzzlemill.generation.word_list_files import sources_beside
from puzzlemill.services.records import replay_records
from puzzlemill.services.store import Store
from puzzlemill.words.options import ReadingOptions

app = typer.Typer()


@app.command()
@with_flags(reading=flags_of(ReadingOptions), settings=setting_flags("db", "bank"))
def replay(
    reading: dict[str, Any],
    settings: dict[str, Any],
    puzzle_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A stored puzzle.")
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(help="Records, or lines of kind and recipe; - for standard input."),
    ] = None,
    words: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A word list that they need. May be repeated."),
    ] = None,
) -> None:
    """Prints each new record as a JSON line, and exits with 1 if any differs."""
    if file and not puzzle_id:
        sources = sources_beside(file, words or [], ReadingOptions.take(reading))
        with open_text(file) as lines:
            _replay(documents(lines, str(file)), sources)
    elif puzzle_id and not file:
        if "." in puzzle_id or "/" in puzzle_id:
            raise InputError(f"{puzzle_id} is no id. For a file, run: replay --file {puzzle_id}")
        if words:
            raise InputError("--words goes with --file. A bank has its puzzles' word lists.")
        _replay_stored(Store.open(**settings), puzzle_id)
    else:
        raise InputError("Give a puzzle's id, or --file with a file of records.")


def _replay(records: Iterable[tuple[str, Any]], sources: Sources) -> None:
    count = mismatches = 0
    with Meters(bars=not sys.stdout.isatty()) as meters:
        for count, replayed in enumerate(replay_records(records, sources), 1):
            if replayed.record:
                terminal.write_json(replayed.record)
            if replayed.mismatch:
                terminal.tell(f"Mismatch: {replayed.id} ({replayed.where}). {replayed.mismatch}")
                mismatches += 1
            meters.update("Replaying", count, None)
    sys.stdout.flush()
    terminal.tell(f"Replayed {counted(count, 'record')}: {mismatches or 'none'} differed.")
    raise typer.Exit(1 if mismatches else 0)


def _replay_stored(store: Store, puzzle_id: str) -> None:
    # Loaded here, so that replaying a file loads nothing of SQL.
    from puzzlemill.services.puzzles import get_puzzle

    stored = get_puzzle(store, store.settings.bank, puzzle_id)
    _replay([(f"position {stored.position}", stored.record())], store.sources)
