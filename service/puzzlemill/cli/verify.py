"""`verify`."""

from typing import Any

import typer

from puzzlemill.bank.database import Database
from puzzlemill.bank.puzzles import get_bank
from puzzlemill.cli.flags import flags_of, setting_flags, with_flags
from puzzlemill.cli.progress import Meters
from puzzlemill.core.settings import Settings
from puzzlemill.core.text import counted, printable
from puzzlemill.dispatch import verify as verifying
from puzzlemill.generation.request import WaitOptions

app = typer.Typer()


@app.command()
@with_flags(
    waiting=flags_of(WaitOptions, without=["no_wait", "json"]), settings=setting_flags("db", "bank")
)
def verify(waiting: dict[str, Any], settings: dict[str, Any]) -> None:
    """Names those that differ, and exits with 1 if there are any."""
    workers, database = WaitOptions.take(waiting).workers, Database(Settings.load(**settings))
    snapshot = database.read(get_bank, database.settings.bank)
    mismatches = 0
    with Meters() as meters:
        meters.update("Verifying", 0, snapshot.size)
        for checked in verifying.verify(database.settings, snapshot, workers):
            meters.update("Verifying", checked.positions[-1], snapshot.size)
            mismatches += len(checked.mismatches)
            for position, puzzle_id, reason in checked.mismatches:
                with meters.aside():
                    print(
                        printable(
                            f"Mismatch: {puzzle_id or 'no id'} (position {position}). {reason}"
                        )
                    )
    print(f"Verified {counted(snapshot.size, 'puzzle')}: {mismatches or 'none'} differed.")
    raise typer.Exit(1 if mismatches else 0)
