"""One sheet of an xlsx, xlsb, xls or ods workbook as a table."""

import json
import subprocess
import sys
from collections.abc import Sequence

import msgspec

from puzzlemill.core.errors import InputError, ServiceError, unknown
from puzzlemill.core.messages import with_options
from puzzlemill.core.text import some_of
from puzzlemill.words import workbook_process
from puzzlemill.words.account import Account, excerpt
from puzzlemill.words.headings import role_of
from puzzlemill.words.table import SAMPLE, Line, Table, is_comment, is_number, without_blanks
from puzzlemill.words.workbook_process import TOO_LARGE, Sheet, Workbook

_OTHER_DOCUMENTS = {
    b"word/document.xml": "a Word document",
    "WordDocument".encode("utf-16-le"): "a Word document",
    b"opendocument.text": "a text document",
    b"ppt/presentation.xml": "a PowerPoint presentation",
    b"Index/Document.iwa": "a Numbers or Pages document",
    b"collection.anki2": "an Anki package",
}
_FEWEST_CELLS_OF_A_LIST = 5
_NO_SHEET = "\0"
"""A name that no sheet can have."""


def is_workbook(data: bytes) -> bool:
    """Whether a file is in one of the two containers that workbooks use."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_table(data: bytes, wanted: str | None, account: Account) -> Table:
    """The sheet that the user named, or else the first visible one that holds a list."""
    sheets = _open(data, wanted or "", account.name)
    account.outline.sheets = [sheet.name for sheet in sheets]
    read = [sheet for sheet in sheets if sheet.rows is not None]
    if wanted and not read:
        raise unknown(f"sheet in {account.name} called", wanted, (s.name for s in sheets), "sheet")
    filled = [sheet for sheet in read if sheet.rows]
    if not filled:
        others = [sheet.name for sheet in sheets if sheet.rows is None]
        advice = with_options(" Try {sheet}.", sheet=others[0]) if others else ""
        lack = "no words" if sheets else "no sheet, so it may be damaged"
        raise InputError(f"{account.name} has {lack}." + advice)
    fullest = max(filled, key=lambda sheet: len(sheet.rows or ()))
    chosen = next(filter(_holds_a_list, filled), fullest)
    account.outline.sheet = chosen.name
    advice = ""
    if rivals := [sheet for sheet in filled if sheet is not chosen]:
        rival = next(filter(_holds_a_list, rivals), rivals[0])
        advice = with_options("For another, use {sheet}.", sheet=rival.name)
    account.note("sheet", excerpt(chosen.name) + (f", not {_names(rivals)}" * bool(rivals)), advice)
    if hidden := [sheet for sheet in sheets if not sheet.is_visible and sheet is not chosen]:
        account.note("passed over", f"hidden sheets ({_names(hidden)})")
    rows = chosen.rows or []
    lines = without_blanks(Line(row.number, row.cells) for row in rows)
    return Table(
        [line for line in lines if not is_comment(",".join(line.cells[:2]))],
        unit="row",
        formatted={row.number: row.formatted for row in rows if row.formatted},
    )


def sheet_names(data: bytes) -> list[str]:
    """Found without reading any sheet, so even where one is too large. Empty if that fails too."""
    try:
        return [sheet.name for sheet in _open(data, _NO_SHEET, "")]
    except InputError:
        return []


def _open(data: bytes, wanted: str, name: str) -> list[Sheet]:
    command = [sys.executable, "-P", "-m", workbook_process.__name__, json.dumps(wanted)]
    process = subprocess.run(command, input=data, capture_output=True, check=False)
    # A signal means that the system has enforced a limit.
    if process.returncode == TOO_LARGE or process.returncode < 0:
        raise InputError(
            f"{name} is too large to read: it has too many cells, or cells too far apart. "
            + with_options("Name the list's {sheet}, or copy the list into a new workbook.")
        )
    if process.returncode:
        cause = process.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ServiceError(f"The process that opens workbooks failed: {cause}")
    book = msgspec.json.decode(process.stdout, type=Workbook)
    if not book.fault:
        return book.sheets
    if book.is_encrypted:
        raise InputError(f"{name} is protected by a password. Save a copy without one.")
    for mark, kind in _OTHER_DOCUMENTS.items():
        if mark in data:
            raise InputError(f"{name} is {kind}. Save or export its list as text or a workbook.")
    raise InputError(f"{name} is damaged, or is not a spreadsheet: {book.fault.rstrip('.')}.")


def _holds_a_list(sheet: Sheet) -> bool:
    """It has a heading for words, or most rows have a short text. Notes and covers have neither."""
    rows = [[cell for cell in row.cells if cell.strip()] for row in (sheet.rows or [])[:SAMPLE]]
    if any("word" in map(role_of, row) and len(row) > 1 for row in rows[:-1][:10]):
        return True
    entries = [
        row
        for row in rows
        if any(len(cell.split()) <= 3 and not is_number(cell) for cell in row)
        and not row[0].rstrip().endswith((":", "："))
    ]
    return 2 * len(entries) > len(rows) and sum(map(len, entries)) >= _FEWEST_CELLS_OF_A_LIST


def _names(sheets: Sequence[Sheet]) -> str:
    return some_of([excerpt(sheet.name) for sheet in sheets])
