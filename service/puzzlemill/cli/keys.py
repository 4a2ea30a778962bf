"""`keys`: adding, listing and removing the HTTP API's keys."""

from typing import Annotated, Any

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import AsJson, flags_of, setting_flags, with_flags
from puzzlemill.services import keys
from puzzlemill.services.keys import Key, KeyOptions
from puzzlemill.services.store import Store

app = typer.Typer()
_keys = typer.Typer(no_args_is_help=True)
app.add_typer(_keys, name="keys")


@_keys.command()
@with_flags(options=flags_of(KeyOptions), settings=setting_flags("db", "bank"))
def add(options: dict[str, Any], settings: dict[str, Any], as_json: AsJson = False) -> None:
    """Make a key, and print its token once. It reaches every bank, unless one is named."""
    store = Store.open(**settings)
    key = keys.add_key(store, store.settings.named_bank, KeyOptions.take(options))
    terminal.tell(f"Added {_described(key)}. Keep its token, which cannot be shown again.")
    if as_json:
        terminal.write_result(key)
    else:
        print(key.token)


@_keys.command("list")
@with_flags(settings=setting_flags("db", "bank"))
def list_keys(settings: dict[str, Any], as_json: AsJson = False) -> None:
    """List every key or, if a bank is named, those that are tied to it."""
    store = Store.open(**settings)
    found = keys.list_keys(store, store.settings.named_bank)
    if as_json:
        terminal.write_result(found)
        return
    terminal.write_table(
        ["ID", "ROLE", "BANK", "CREATED", "LABEL"],
        (
            [key.id, key.role, key.bank or "(all)", key.created[:10], key.label or ""]
            for key in found
        ),
    )


@_keys.command()
@with_flags(settings=setting_flags("db"))
def remove(
    key: Annotated[str, typer.Argument(metavar="KEY", help="The key's id, or its token.")],
    settings: dict[str, Any],
) -> None:
    """Remove a key. Every server refuses it at once."""
    print(terminal.shown(f"Removed {_described(keys.remove_key(Store.open(**settings), key))}."))


def _described(key: Key) -> str:
    reach = "every bank" if key.bank is None else f"the bank {key.bank!r}"
    return f"the {key.role} key {key.id} for {reach}"
