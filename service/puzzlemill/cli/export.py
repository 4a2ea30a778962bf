"""`export` and `schema`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from puzzlemill.api.output import destination
from puzzlemill.bank.database import Database
from puzzlemill.bank.puzzles import Selection
from puzzlemill.bank.word_lists import sources_in
from puzzlemill.cli import terminal
from puzzlemill.cli.flags import AsJson, flags_of, setting_flags, with_flags
from puzzlemill.cli.progress import Meters
from puzzlemill.core.errors import InputError
from puzzlemill.core.settings import Settings
from puzzlemill.core.text import counted
from puzzlemill.export import exporting
from puzzlemill.export.options import ExportOptions
from puzzlemill.export.schema import record_schema

app = typer.Typer()


@app.command()
@with_flags(
    given=flags_of(ExportOptions) | flags_of(Selection), settings=setting_flags("db", "bank")
)
def export(
    out: Annotated[
        Path,
        typer.Option(
            metavar="PATH",
            help="A folder for moodle, ipuz, svg and png, and else a file. For jsonl and csv, "
            "- is standard output. A file's ending must be .jsonl, .csv or .pdf, or have --format.",
        ),
    ],
    given: dict[str, Any],
    settings: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """It is written whole or not at all. Exits with 1 if every puzzle had to be skipped."""
    options, selection = ExportOptions.take(given), Selection.take(given)
    database, target = Database(Settings.load(**settings)), destination(out)
    is_piped = not isinstance(target, Path)
    if is_piped and as_json:
        raise InputError("--json and --out - would both use standard output.")
    with Meters(bars=not (is_piped and sys.stdout.isatty())) as meters:
        report = exporting.export(
            database,
            target,
            selection,
            options,
            sources_in(database, Path()),
            lambda done, total: meters.update("Exporting", done, total),
        )
    skipped = sum(map(len, report.skipped.values()))
    left_out = f", skipped {skipped:,}" if skipped else ""
    left_out += f", left out {report.retired:,} retired" if report.retired else ""
    summary = (
        f"Exported {counted(report.exported, 'puzzle')}{left_out}. Next: --after {report.next}"
    )
    if as_json:
        terminal.write_json(asdict(report))
    else:
        (terminal.tell if is_piped else print)(summary)
    raise typer.Exit(1 if report.is_all_skipped else 0)


@app.command()
def schema() -> None:
    terminal.write(msgspec.json.format(msgspec.json.encode(record_schema())) + b"\n")
