"""`banks`, `list`, `show`, `check` and `retire`: looking into a bank."""

import sys
from typing import Annotated, Any, TypeAlias

import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import AsJson, flags_of, setting_flags, with_flags
from puzzlemill.cli.pictures import Format, write_record
from puzzlemill.core.decoding import decode
from puzzlemill.core.record import Record
from puzzlemill.core.text import counted, printable
from puzzlemill.generation.selection import Selection
from puzzlemill.services import banks, puzzles
from puzzlemill.services.pictures import PictureOptions
from puzzlemill.services.records import check_answer
from puzzlemill.services.store import Store

_LISTED = 100

PuzzleId: TypeAlias = Annotated[str, typer.Argument(metavar="ID", help="The puzzle's id.")]

app = typer.Typer()


@app.command("banks")
@with_flags(settings=setting_flags("db"))
def list_banks(settings: dict[str, Any], as_json: AsJson = False) -> None:
    found = banks.list_banks(Store.open(**settings))
    if as_json:
        terminal.write_result(found)
        return
    terminal.write_table(
        ["BANK", "PUZZLES", "UNFINISHED JOBS", "KINDS"],
        (
            [
                *(bank.name, f"{bank.puzzles:,}", bank.unfinished),
                ", ".join(f"{number:,} {kind}" for kind, number in bank.kinds.items()),
            ]
            for bank in found
        ),
    )


@app.command("list")
@with_flags(given=flags_of(Selection), settings=setting_flags("db", "bank"))
def list_puzzles(given: dict[str, Any], settings: dict[str, Any], as_json: AsJson = False) -> None:
    """The first 100, unless --limit says otherwise."""
    store, selection = Store.open(**settings), Selection.take(given)
    bank = store.settings.bank
    size = banks.bank_size(store, bank)
    if size is None:
        terminal.tell(f"The bank {bank!r} in {store} has had no job yet.")
    limit = _LISTED if selection.limit is None else selection.limit
    one_more = selection.model_copy(update={"limit": limit + 1})
    found = list(map(puzzles.summarise, puzzles.list_puzzles(store, bank, one_more)))
    if as_json:
        terminal.write_result(found[:limit])
    elif found:
        rows = (vars(each) | {"retired": "yes" if each.retired else ""} for each in found[:limit])
        terminal.write_table([*map(str.upper, vars(found[0]))], ([*row.values()] for row in rows))
    elif size is not None:
        terminal.tell(f"Nothing matches. The bank has {counted(size, 'puzzle')}.")
    if len(found) > limit > 0:
        terminal.tell(f"There are more. Add --after {found[limit - 1].position} to see them.")


@app.command()
@with_flags(picture=flags_of(PictureOptions), settings=setting_flags("db", "bank"))
def show(
    puzzle_id: PuzzleId, picture: dict[str, Any], settings: dict[str, Any], format: Format = "text"
) -> None:
    write_record(_record(puzzle_id, settings), format, picture)


@app.command()
@with_flags(settings=setting_flags("db", "bank"))
def check(
    puzzle_id: PuzzleId,
    answer: Annotated[
        str, typer.Argument(help='A route such as RRDL, or {"1 across": "CAT"}; - reads it.')
    ],
    settings: dict[str, Any],
    question: Annotated[
        str | None,
        typer.Option(
            metavar="TYPE",
            help="Mark it as this quiz question: fewest-moves takes a number, and which-route a "
            "choice from 1 to 4.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Exits with 1 if it is wrong."""
    record = _record(puzzle_id, settings)
    given = decode(sys.stdin.buffer.read(), "The answer") if answer == "-" else answer
    verdict = check_answer(record, given, question)
    if as_json:
        terminal.write_result(verdict)
    else:
        print(f"{'Right' if verdict else 'Wrong'}. {printable(verdict.reason)}")
    raise typer.Exit(0 if verdict else 1)


@app.command()
@with_flags(settings=setting_flags("db", "bank"))
def retire(puzzle_id: PuzzleId, settings: dict[str, Any]) -> None:
    store = Store.open(**settings)
    puzzles.retire_puzzle(store, store.settings.bank, puzzle_id)
    print(f"Retired {puzzle_id}.")


def _record(puzzle_id: str, settings: dict[str, Any]) -> Record:
    store = Store.open(**settings)
    return puzzles.get_puzzle(store, store.settings.bank, puzzle_id).record()
