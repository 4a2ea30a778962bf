"""`banks`, `list`, `show`, `check` and `retire`: looking into a bank."""

import sys
from typing import Annotated, Any, TypeAlias

import typer

from puzzlemill.api.pictures import PictureOptions
from puzzlemill.bank import puzzles
from puzzlemill.bank.database import Database
from puzzlemill.bank.puzzles import Selection
from puzzlemill.cli import terminal
from puzzlemill.cli.flags import AsJson, flags_of, setting_flags, with_flags
from puzzlemill.cli.pictures import Format, write_record
from puzzlemill.core.record import Record
from puzzlemill.core.settings import Settings
from puzzlemill.core.text import counted, decode, printable
from puzzlemill.generation.checked import CheckedPuzzle

_LISTED = 100

PuzzleId: TypeAlias = Annotated[str, typer.Argument(metavar="ID", help="The puzzle's id.")]

app = typer.Typer()


@app.command()
@with_flags(settings=setting_flags("db"))
def banks(settings: dict[str, Any], as_json: AsJson = False) -> None:
    found = Database(Settings.load(**settings)).read(puzzles.overview)
    if as_json:
        terminal.write_json(found)
        return
    terminal.write_table(
        ["BANK", "PUZZLES", "UNFINISHED JOBS", "KINDS"],
        (
            [
                *(bank["name"], f"{bank['puzzles']:,}", bank["unfinished"]),
                ", ".join(f"{number:,} {kind}" for kind, number in bank["kinds"].items()),
            ]
            for bank in found
        ),
    )


@app.command("list")
@with_flags(wanted=flags_of(Selection), settings=setting_flags("db", "bank"))
def list_puzzles(wanted: dict[str, Any], settings: dict[str, Any], as_json: AsJson = False) -> None:
    """The first 100, unless --limit says otherwise."""
    database, selection = Database(Settings.load(**settings)), Selection.take(wanted)
    snapshot = database.read(puzzles.find_bank, database.settings.bank)
    if snapshot is None:
        terminal.tell(f"The bank {database.settings.bank!r} in {database} has had no job yet.")
    limit = _LISTED if selection.limit is None else selection.limit
    one_more = selection.model_copy(update={"limit": limit + 1})
    found = puzzles.stored_puzzles(database, snapshot, one_more) if snapshot else []
    lines = [_line(stored.record()) for stored in found]
    if as_json:
        terminal.write_json(lines[:limit])
    elif lines:
        rows = (line | {"retired": "yes" if line["retired"] else ""} for line in lines[:limit])
        terminal.write_table([*map(str.upper, lines[0])], ([*row.values()] for row in rows))
    elif snapshot:
        terminal.tell(f"Nothing matches. The bank has {counted(snapshot.size, 'puzzle')}.")
    if len(lines) > limit > 0:
        terminal.tell(f"There are more. Add --after {lines[limit - 1]['position']} to see them.")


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
    verdict = CheckedPuzzle(record).check(given, question)
    if as_json:
        terminal.write_json(verdict)
    else:
        print(f"{'Right' if verdict else 'Wrong'}. {printable(verdict.reason)}")
    raise typer.Exit(0 if verdict else 1)


@app.command()
@with_flags(settings=setting_flags("db", "bank"))
def retire(puzzle_id: PuzzleId, settings: dict[str, Any]) -> None:
    database = Database(Settings.load(**settings))
    database.write(puzzles.retire, database.settings.bank, puzzle_id)
    print(f"Retired {puzzle_id}.")


def _record(puzzle_id: str, settings: dict[str, Any]) -> Record:
    database = Database(Settings.load(**settings))
    return database.read(puzzles.get_puzzle, database.settings.bank, puzzle_id).record()


def _line(record: Record) -> dict[str, Any]:
    puzzle = record["puzzle"]
    return {
        "position": record["position"],
        "id": record["id"],
        "kind": record["kind"],
        "generator": record["recipe"]["generator"],
        "surface": puzzle["surface"],
        "rows": puzzle["rows"],
        "cols": puzzle["cols"],
        "difficulty": record["grade"]["difficulty"],
        "score": record["grade"]["score"],
        "retired": record.get("retired", False),
    }
