"""Exporting a bank: whole or not at all, and the same bytes each time."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NamedTuple

from puzzlemill.bank import puzzles
from puzzlemill.bank.database import Database
from puzzlemill.bank.feeds import Feed
from puzzlemill.bank.puzzles import Selection
from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import option
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import counted, some_of
from puzzlemill.core.warnings import warn
from puzzlemill.export import canvas, csv, ipuz, jsonl, moodle, pdf, pictures, qti
from puzzlemill.export.context import ExportContext, Report
from puzzlemill.export.files import whole_file, whole_folder
from puzzlemill.export.options import ExportOptions, Format


class _File(NamedTuple):
    write: Callable[[ExportContext, BinaryIO], None]
    may_be_piped: bool = False
    finish: Callable[[ExportContext, Path], None] | None = None
    """Called with the file's path, before the file appears there."""


class _Folder(NamedTuple):
    write: Callable[[ExportContext, Path], None]
    finish: Callable[[ExportContext, Path, Path], None] | None = None
    """Called with the new files' folder and the one that they are about to join."""


_FORMATS: dict[Format, _File | _Folder] = {
    "jsonl": _File(jsonl.write, may_be_piped=True, finish=jsonl.write_word_lists),
    "csv": _File(csv.write, may_be_piped=True),
    "moodle": _Folder(moodle.write, finish=moodle.warn_of_overlap),
    "qti": _File(qti.write),
    "canvas": _File(canvas.write),
    "ipuz": _Folder(ipuz.write),
    "pdf": _File(pdf.write),
    "svg": _Folder(pictures.write_svg),
    "png": _Folder(pictures.write_png),
}
_BY_SUFFIX: dict[str, Format] = {"": "jsonl", ".jsonl": "jsonl", ".csv": "csv", ".pdf": "pdf"}


def export(
    database: Database,
    out: Path | BinaryIO,
    selection: Selection,
    options: ExportOptions,
    sources: Sources,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Report:
    """`progress` is told how far the export has come, and of how much."""
    if isinstance(out, Path) and "format" not in options.model_fields_set:
        options = options.model_copy(update={"format": _format_of(out)})
    snapshot = database.read(puzzles.get_bank, database.settings.bank)
    feed = options.feed and Feed(snapshot.id, options.feed, _flags(selection, options))
    remembered = database.read(feed.position) if feed else 0
    if "after" not in selection.model_fields_set:
        selection = selection.model_copy(update={"after": remembered})
    if feed and selection.after > snapshot.size:
        raise InputError(f"The bank ends at {snapshot.size:,}. A feed set beyond would skip some.")
    export = ExportContext(database, snapshot, selection, options, sources, progress)
    _write(export, out)
    report = export.report
    for reason, ids in report.skipped.items():
        warn(f"Skipped {counted(len(ids), 'puzzle')}. {reason} They are: {some_of(ids)}.")
    if unused := export.unused_corrections():
        warn(f"No exported puzzle has these corrected words: {some_of(unused)}.")
    if feed and report.is_all_skipped:
        report.next = selection.after  # More likely a wrong flag than puzzles to pass over.
    elif feed:
        database.write(feed.move, remembered, report.next)
    return report


def writes_a_folder(format: Format) -> bool:
    return isinstance(_FORMATS[format], _Folder)


def _format_of(out: Path) -> Format:
    if format := _BY_SUFFIX.get(out.suffix.lower()):
        return format
    raise InputError("Say which " + option("format") + f" {out} is to have.", "format")


def _write(export: ExportContext, out: Path | BinaryIO) -> None:
    format = _FORMATS[export.options.format]
    if not isinstance(out, Path):
        if not (isinstance(format, _File) and format.may_be_piped):
            raise InputError(
                f"Only jsonl and csv go to standard output, not {export.options.format}."
            )
        format.write(export, out)
        out.flush()
    elif isinstance(format, _Folder):
        with whole_folder(out) as folder:
            format.write(export, folder)
            if format.finish:
                format.finish(export, folder, out)
    elif out.resolve() == Path(export.database.url.database or "").resolve():
        raise InputError(f"{out} is the database itself. Name another file.")
    else:
        with whole_file(out) as file:
            format.write(export, file)
            if format.finish:
                format.finish(export, out)


def _flags(selection: Selection, options: ExportOptions) -> str:
    chosen = {"format": options.format, "kind": selection.kind, "difficulty": selection.difficulty}
    return " ".join(f"--{flag} {value}" for flag, value in chosen.items() if value)
