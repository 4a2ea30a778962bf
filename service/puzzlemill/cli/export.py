"""`export` and `schema`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from puzzlemill.cli import terminal
from puzzlemill.cli.flags import AsJson, flags_of, setting_flags, with_flags
from puzzlemill.cli.progress import watched
from puzzlemill.core.errors import InputError
from puzzlemill.core.text import counted, listed
from puzzlemill.export.formats import FOLDER_FORMATS, FORMAT_BY_SUFFIX, PIPED_FORMATS, ExportOptions
from puzzlemill.export.schema import record_schema
from puzzlemill.generation.selection import Selection
from puzzlemill.services.exports import ExportRequest, export_bank
from puzzlemill.services.store import Store

app = typer.Typer()


def _out_help() -> str:
    folders = listed([each.name for each in FOLDER_FORMATS])
    piped = listed([each.name for each in PIPED_FORMATS])
    return (
        f"A folder for {folders}, and otherwise a file. For {piped}, - is standard output. "
        f"A name that ends in {listed([*FORMAT_BY_SUFFIX], 'or')} needs no --format."
    )


@app.command()
@with_flags(
    given=flags_of(ExportOptions) | flags_of(Selection), settings=setting_flags("db", "bank")
)
def export(
    out: Annotated[Path, typer.Option(metavar="PATH", help=_out_help())],
    given: dict[str, Any],
    settings: dict[str, Any],
    as_json: AsJson = False,
) -> None:
    """It is all or nothing. Exits with 1 if every puzzle was skipped, or any is damaged."""
    request, store = ExportRequest.read(out, given), Store.open(**settings)
    is_piped = not isinstance(request.destination.out, Path)
    if is_piped and as_json:
        raise InputError("--json and --out - would both use standard output.")
    steps = export_bank(store, store.settings.bank, request)
    exported = watched("Exporting", steps, bars=not (is_piped and sys.stdout.isatty()))
    terminal.warn(exported.warnings)
    report = exported.report
    skipped = sum(map(len, report.skipped.values()))
    left_out = f", skipped {skipped:,}" if skipped else ""
    left_out += f", left out {report.retired:,} retired" if report.retired else ""
    cursor = "" if request.selection.order else f" Next: --after {report.next}"
    summary = f"Exported {counted(report.exported, 'puzzle')}{left_out}.{cursor}"
    if as_json:
        terminal.write_result(report)
    else:
        (terminal.tell if is_piped else print)(summary)
    raise typer.Exit(1 if report.is_all_skipped or exported.has_met_damage else 0)


@app.command()
def schema() -> None:
    terminal.write(msgspec.json.format(msgspec.json.encode(record_schema())) + b"\n")
