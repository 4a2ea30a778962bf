"""Exports, as downloads."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import FileResponse
from pydantic import Field

from puzzlemill.bank import puzzles
from puzzlemill.bank.puzzles import Selection
from puzzlemill.core.errors import InputError
from puzzlemill.core.settings import BankName
from puzzlemill.export.context import Report
from puzzlemill.export.exporting import writes_a_folder
from puzzlemill.export.options import ExportOptions, FormatOptions
from puzzlemill.web import tasks
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problem, problems
from puzzlemill.web.queries import QueryString
from puzzlemill.web.store import TheStore

# A download is made whole before its first byte is sent, so it has to be done within minutes.
MAX_ROWS, MAX_DRAWN = 1_000_000, 2000
_LONGEST_WARNINGS = 2000

_ZIP = "application/zip"
_UNZIPPED = {"jsonl": "application/jsonl", "csv": "text/csv", "pdf": "application/pdf"}
_HEADERS = {
    "Puzzlemill-Exported": ("integer", "How many puzzles the file has."),
    "Puzzlemill-Skipped": ("integer", "How many the format could not take."),
    "Puzzlemill-Next": ("integer", "The `after` of an export that is to take only later ones."),
    "Puzzlemill-Warnings": ("string", "A JSON list of sentences, which say why any were skipped."),
}
_DOWNLOAD = {
    "description": "The file. Every format but jsonl, csv and pdf comes as a zip.",
    "content": {media: {} for media in (*_UNZIPPED.values(), _ZIP)},
    "headers": {
        name: {"schema": {"type": shape}, "description": text}
        for name, (shape, text) in _HEADERS.items()
    },
}

router = APIRouter(tags=["banks"])


class _ExportQuery(FormatOptions, Selection, QueryString):
    """It has no `feed`, whose cursor would move on even if the download broke off."""

    word_lists: bool = Field(
        False, description="For jsonl: send a zip that also has the word lists that a replay needs."
    )


def _scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="puzzlemill-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@router.get(
    "/banks/{bank}/export",
    response_class=FileResponse,
    responses={200: _DOWNLOAD} | problems(404, 422),
)
async def export_bank(
    store: TheStore,
    compute: Compute,
    bank: BankName,
    wanted: Annotated[_ExportQuery, Query()],
    folder: Annotated[Path, Depends(_scratch_folder)],
) -> Response:
    """`clues` names a bundled or stored word list, and `font` a family that the server has.

    If every puzzle had to be skipped the answer is 422, with the same headers.
    """
    given = wanted.model_dump()
    selection, options = Selection.take(given), ExportOptions.take(given)
    format, snapshot = options.format, await store.read(puzzles.get_bank, bank)
    most = MAX_ROWS if format in ("jsonl", "csv") else MAX_DRAWN
    if await store.read(puzzles.holds_more_than, snapshot, selection, most):
        raise InputError(
            f"A download of {format} holds at most {most:,} puzzles. Take them in parts, with "
            "limit and after, or use `puzzlemill export`, which has no such bound.",
            "limit",
        )
    file, settings = folder / "download", store.settings.model_copy(update={"bank": bank})
    is_zipped = writes_a_folder(format) or (format == "jsonl" and wanted.word_lists)
    report, warnings = await compute(
        Lane.EXPORTING, tasks.export, settings, selection, options, file, is_zipped
    )
    headers = _headers(report, warnings)
    if report.is_all_skipped:
        return problem(
            422, " ".join(warnings), "question" if options.question else "format", headers
        )
    if format in _UNZIPPED and not is_zipped:
        return FileResponse(file, 200, headers, _UNZIPPED[format], filename=f"{bank}.{format}")
    return FileResponse(file, 200, headers, _ZIP, filename=f"{bank}-{format}.zip")


def _headers(report: Report, warnings: Sequence[str]) -> dict[str, str]:
    # A proxy refuses an answer whose headers pass a few kilobytes.
    while len(listed := json.dumps(warnings)) > _LONGEST_WARNINGS:
        warnings = warnings[:-1]
    told = report.exported, sum(map(len, report.skipped.values())), report.next, listed
    return dict(zip(_HEADERS, map(str, told), strict=True))
