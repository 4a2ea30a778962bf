"""`verify`."""

from typing import Any

import typer

from puzzlemill.bank.database import Database
from puzzlemill.bank.puzzles import get_shelf
from puzzlemill.cli.flags import flags_of, setting_flags, with_flags
from puzzlemill.cli.progress import Meters
from puzzlemill.core.settings import Settings
from puzzlemill.core.text import counted, printable
from puzzlemill.dispatch import verify as verifying
from puzzlemill.mill.request import Manner

app = typer.Typer()


@app.command()
@with_flags(
    manner=flags_of(Manner, without=["no_wait", "json"]), settings=setting_flags("db", "bank")
)
def verify(manner: dict[str, Any], settings: dict[str, Any]) -> None:
    """Names those that differ, and exits with 1 if there are any."""
    workers, database = Manner.take(manner).workers, Database(Settings.load(**settings))
    shelf = database.read(get_shelf, database.settings.bank)
    mismatches = 0
    with Meters() as meters:
        meters.update("Verifying", 0, shelf.size)
        for checked in verifying.verify(database.settings, shelf, workers):
            meters.update("Verifying", checked.positions[-1], shelf.size)
            mismatches += len(checked.mismatches)
            for position, puzzle_id, reason in checked.mismatches:
                with meters.aside():
                    print(
                        printable(
                            f"Mismatch: {puzzle_id or 'no id'} (position {position}). {reason}"
                        )
                    )
    print(f"Verified {counted(shelf.size, 'puzzle')}: {mismatches or 'none'} differed.")
    raise typer.Exit(1 if mismatches else 0)
