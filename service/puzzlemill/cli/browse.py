"""`banks`, `list`, `show` and `check`: looking into a bank."""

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
        page = puzzles.SummaryPage([], more=False, next=None, warnings=[])
    else:
        limit = _LISTED if selection.limit is None else selection.limit
        page = puzzles.list_summaries(store, bank, selection.model_copy(update={"limit": limit}))
    terminal.warn(page.warnings)
    if as_json:
        terminal.write_result(page.puzzles)
    elif page.puzzles:
        rows = [_table_row(each, selection) for each in page.puzzles]
        terminal.write_table([*map(str.upper, rows[0])], ([*row.values()] for row in rows))
    elif size is not None and not page.more:
        terminal.tell(f"Nothing matches. The bank has {counted(size, 'puzzle')}.")
    if page.more and page.puzzles:
        advice = "Raise --limit" if page.next is None else f"Add --after {page.next}"
        terminal.tell(f"There are more. {advice} to see them.")


def _table_row(summary: puzzles.PuzzleSummary, selection: Selection) -> dict[str, object]:
    """The usual columns, and the job or any measure that the selection names."""
    row = vars(summary) | {"retired": "yes" if summary.retired else ""}
    del row["job"], row["measures"]
    further = summary.measures | {"job": summary.job}
    named = [*(each.field for each in selection.conditions), (selection.order or "").lstrip("-")]
    return row | {name: further.get(name, "") for name in named if name and name not in row}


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
        str,
        typer.Argument(help='A route such as RRDL, or {"1 across": "CAT"}; - for standard input.'),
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


def _record(puzzle_id: str, settings: dict[str, Any]) -> Record:
    store = Store.open(**settings)
    return puzzles.get_puzzle(store, store.settings.bank, puzzle_id).record()
