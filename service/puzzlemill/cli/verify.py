"""`verify`."""

from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import flags_of, setting_flags, with_flags
from puzzlemill.cli.progress import Meters
from puzzlemill.core.text import counted
from puzzlemill.generation.request import WaitOptions
from puzzlemill.services.banks import VerifyStep, verify_bank
from puzzlemill.services.steps import finish
from puzzlemill.services.store import Store

app = typer.Typer()


@app.command()
@with_flags(
    waiting=flags_of(WaitOptions, without=["no_wait", "json"]), settings=setting_flags("db", "bank")
)
def verify(
    waiting: dict[str, Any],
    settings: dict[str, Any],
    repair: Annotated[
        bool, typer.Option("--repair", help="Make those that differ again from their jobs' seeds.")
    ] = False,
) -> None:
    """Names those that differ, and exits with 1 unless --repair mends them all."""
    workers, store = WaitOptions.take(waiting).workers, Store.open(**settings)

    def show(step: VerifyStep) -> None:
        meters.update("Verifying", step.done, step.total)
        for position, puzzle_id, reason in step.mismatches:
            with meters.aside():
                which = f"{puzzle_id or 'no id'} (position {position})"
                print(terminal.shown(f"Mismatch: {which}. " + reason))

    with Meters() as meters:
        outcome = finish(verify_bank(store, store.settings.bank, workers, repair), show)
    differed = len(outcome.mismatches) + len(outcome.repaired)
    repairs = f" Repaired {len(outcome.repaired):,}." if repair and differed else ""
    print(
        f"Verified {counted(outcome.verified, 'puzzle')}: {differed or 'none'} differed.{repairs}"
    )
    raise typer.Exit(1 if outcome.mismatches else 0)
