"""Exporting a bank: whole or not at all, and the same bytes each time."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from puzzlemill.bank import feeds, puzzles
from puzzlemill.bank.database import Database
from puzzlemill.bank.puzzles import Entry, Selection
from puzzlemill.core.errors import InputError
from puzzlemill.core.text import counted, some_of
from puzzlemill.export import canvas, csv, ipuz, jsonl, moodle, pdf, pictures, qti
from puzzlemill.export.files import whole_file, whole_folder
from puzzlemill.export.options import ExportOptions, Format
from puzzlemill.export.run import Report, Run

_FILES: dict[Format, Callable[[Run, BinaryIO], None]] = {
    "jsonl": jsonl.write,
    "csv": csv.write,
    "qti": qti.write,
    "canvas": canvas.write,
    "pdf": pdf.write,
}
_FOLDERS: dict[Format, Callable[[Run, Path], None]] = {
    "moodle": moodle.write,
    "ipuz": ipuz.write,
    "svg": pictures.write_svg,
    "png": pictures.write_png,
}

_log = logging.getLogger(__name__)


def export(
    database: Database,
    out: Path | BinaryIO,
    selection: Selection,
    options: ExportOptions,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Report:
    """`progress` is told how many positions have been passed, and of how many."""
    shelf = database.read(puzzles.get_shelf, database.settings.bank)
    remembered = database.read(feeds.cursor, shelf, options.feed, selection) if options.feed else 0
    if "after" not in selection.model_fields_set:
        selection = selection.model_copy(update={"after": remembered})
    if options.feed and selection.after > shelf.size:
        raise InputError(
            f"The bank ends at {shelf.size:,}. A feed set beyond that would skip some."
        )
    last, taken, job_ids = selection.after, 0, set()

    def seen(entry: Entry) -> None:
        nonlocal last, taken
        last, taken = entry.position, taken + 1
        job_ids.add(entry.job_id)
        if selection.limit and selection.limit < shelf.size - selection.after:
            progress(taken, selection.limit)
        else:
            progress(last - selection.after, shelf.size - selection.after)

    run = Run(puzzles.entries(database, shelf, selection), options, seen)
    if not isinstance(out, Path):
        if options.format not in ("jsonl", "csv"):
            raise InputError(f"Only jsonl and csv go to standard output, not {options.format}.")
        _FILES[options.format](run, out)
        out.flush()
    elif options.format in _FOLDERS:
        with whole_folder(out) as folder:
            _FOLDERS[options.format](run, folder)
    elif out.resolve() == Path(database.url.database or "").resolve():
        raise InputError(f"{out} is the database itself. Name another file.")
    else:
        with whole_file(out) as file:
            _FILES[options.format](run, file)
            if options.format == "jsonl":
                jsonl.write_word_lists(database, job_ids, out)

    run.report.next = last if taken == selection.limit else max(last, shelf.size)
    if options.feed:
        database.write(feeds.advance, shelf, options.feed, selection, remembered, run.report.next)
    for reason, ids in run.report.skipped.items():
        _log.warning(
            "Skipped %s. %s They are: %s.", counted(len(ids), "puzzle"), reason, some_of(ids)
        )
    if unused := run.unused_corrections():
        _log.warning("No exported puzzle has these corrected words: %s.", some_of(unused))
    return run.report
