"""`changes` and `deal`: a bank as other programs read it."""

from typing import Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import flags_of, setting_flags, with_flags
from puzzlemill.services import deals
from puzzlemill.services.changes import ChangesOptions, all_changes
from puzzlemill.services.store import Store

app = typer.Typer()


@app.command()
@with_flags(given=flags_of(ChangesOptions), settings=setting_flags("db", "bank"))
def changes(given: dict[str, Any], settings: dict[str, Any]) -> None:
    """One JSON line each, oldest first. Keep the last line's cursor for --after."""
    store = Store.open(**settings)
    for page in all_changes(store, store.settings.bank, ChangesOptions.take(given)):
        terminal.warn(page.warnings)
        terminal.write(b"".join(page.lines))


@app.command()
@with_flags(given=flags_of(deals.DealRequest), settings=setting_flags("db", "bank"))
def deal(given: dict[str, Any], settings: dict[str, Any]) -> None:
    """Prints their export lines. With too few left, it deals none and exits with 1."""
    store = Store.open(**settings)
    dealt = deals.deal(store, store.settings.bank, deals.DealRequest.take(given))
    terminal.warn(dealt.warnings)
    terminal.write(b"".join(dealt.lines))
