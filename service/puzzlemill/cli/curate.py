"""`retire`, `unretire` and `correct`: an editor's work on a bank."""

from typing import Annotated, Any, TypeAlias

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import AsJson, flags_of, setting_flags, with_flags
from puzzlemill.cli.progress import watched
from puzzlemill.core.text import counted
from puzzlemill.generation.selection import Filters
from puzzlemill.services import curating
from puzzlemill.services.curating import Chosen
from puzzlemill.services.store import Store
from puzzlemill.words.finding import ListOptions

Ids: TypeAlias = Annotated[
    list[str] | None, typer.Argument(metavar="[ID…]", help="The puzzles' ids.")
]

_with_filters = with_flags(filters=flags_of(Filters), settings=setting_flags("db", "bank"))

app = typer.Typer()


@app.command()
@_with_filters
def retire(
    filters: dict[str, Any], settings: dict[str, Any], ids: Ids = None, as_json: AsJson = False
) -> None:
    """Give ids, filters or both. --where job=N takes a whole job."""
    _set_retired(True, ids or [], filters, settings, as_json)


@app.command()
@_with_filters
def unretire(
    filters: dict[str, Any], settings: dict[str, Any], ids: Ids = None, as_json: AsJson = False
) -> None:
    """Give ids, filters or both."""
    _set_retired(False, ids or [], filters, settings, as_json)


@app.command()
@with_flags(
    filters=flags_of(Filters),
    reading=flags_of(ListOptions),
    settings=setting_flags("db", "bank"),
)
def correct(
    file: Annotated[str, typer.Argument(help="A word list with the new clues.")],
    filters: dict[str, Any],
    reading: dict[str, Any],
    settings: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """Every question, picture and export then uses them. The records stay as they are."""
    store, options = Store.open(**settings), ListOptions.take(reading)
    steps = curating.correct_clues(store, store.settings.bank, file, options, Filters.take(filters))
    edited = watched("Correcting", steps)
    terminal.warn(edited.warnings)
    if as_json:
        terminal.write_result(edited)
    else:
        print(f"Corrected {counted(edited.changed, 'puzzle')}.")


def _set_retired(
    retired: bool, ids: list[str], filters: dict[str, Any], settings: dict[str, Any], as_json: bool
) -> None:
    store, chosen = Store.open(**settings), Chosen.take(filters | ({"ids": ids} if ids else {}))
    edited = curating.set_retired(store, store.settings.bank, chosen, retired)
    verb, changed = "Retired" if retired else "Brought back", counted(edited.changed, "puzzle")
    if as_json:
        terminal.write_result(edited)
    elif len(ids) == 1 and not chosen.conditions:
        print(f"{verb} {terminal.shown(ids[0])}. That changed {changed}.")
    else:
        print(f"{verb} {changed}.")
