"""`sets`: sharing puzzles by one link, listing such sets, and withdrawing them."""

from pathlib import Path
from typing import Annotated, Any, TypeAlias, cast

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import AsJson, flags_of, setting_flags, with_flags
from puzzlemill.core.errors import InputError
from puzzlemill.core.text import counted
from puzzlemill.services import sets
from puzzlemill.services.sets import CodeFormat, PuzzleSet, SetRequest
from puzzlemill.services.store import Store

app = typer.Typer()
_sets = typer.Typer(no_args_is_help=True)
app.add_typer(_sets, name="sets")

_SetName: TypeAlias = Annotated[str, typer.Argument(metavar="SET", help="Its id, or its link.")]
_SETTINGS = setting_flags("db", "bank", "public_url")


@_sets.command()
@with_flags(given=flags_of(SetRequest), settings=_SETTINGS)
def add(given: dict[str, Any], settings: dict[str, Any], as_json: AsJson = False) -> None:
    """Share the puzzles that are selected now, and print their link."""
    store = Store.open(**settings)
    made = sets.add_set(store, store.settings.bank, SetRequest.take(given))
    terminal.tell(f"Added {_described(made)}.")
    terminal.warn(made.warnings)
    if as_json:
        terminal.write_result(made)
    else:
        print(made.link)


@_sets.command("list")
@with_flags(settings=_SETTINGS)
def list_sets(settings: dict[str, Any], as_json: AsJson = False) -> None:
    """List the bank's sets with their links, oldest first."""
    store = Store.open(**settings)
    found = sets.list_sets(store, store.settings.bank)
    terminal.warn(dict.fromkeys(warning for each in found for warning in each.warnings))
    if as_json:
        terminal.write_result(found)
    else:
        heading = ["ID", "PUZZLES", "GIVES", "CREATED", "LINK", "TITLE"]
        terminal.write_table(heading, map(_row, found))


@_sets.command()
@with_flags(settings=_SETTINGS)
def qr(
    name: _SetName,
    settings: dict[str, Any],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A .png or .svg file to write it to.")
    ] = None,
) -> None:
    """Show the QR code of a set's link, or save it."""
    format = out.suffix.lower().removeprefix(".") if out else "text"
    if out and format not in ("png", "svg"):
        raise InputError(f"{out} must end in .png or .svg.", "out")
    store = Store.open(**settings)
    shared = sets.get_set(store, store.settings.bank, name)
    code = sets.draw_code(shared, cast(CodeFormat, format))
    terminal.warn(shared.warnings)
    (out.write_bytes if out else terminal.write)(code)
    print(shared.link)


@_sets.command()
@with_flags(settings=setting_flags("db", "bank"))
def withdraw(name: _SetName, settings: dict[str, Any], as_json: AsJson = False) -> None:
    """Close a set's link for good. Its puzzles stay in the bank."""
    store = Store.open(**settings)
    withdrawn = sets.withdraw_set(store, store.settings.bank, name)
    if as_json:
        terminal.write_result(withdrawn)
    else:
        print(f"Withdrew {_described(withdrawn)}.")


def _described(shared: PuzzleSet) -> str:
    return f"the set {shared.id}, of {counted(len(shared.positions), 'puzzle')}"


def _row(shared: PuzzleSet) -> list[object]:
    gives = ["hints"] * shared.hints + ["answers"] * shared.answers
    link = shared.link or ("(withdrawn)" if shared.withdrawn else "(not in its dump)")
    size = len(shared.positions) - shared.retired
    return [shared.id, size, ",".join(gives) or "-", shared.created[:10], link, shared.title]
