"""Exports, as downloads."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse

from puzzlemill.core.messages import joined
from puzzlemill.core.settings import BankName
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import listed
from puzzlemill.export.destination import download_to
from puzzlemill.export.formats import FORMAT_BY_SUFFIX, ZIP, ExportOptions, FormatOptions
from puzzlemill.generation.selection import Selection
from puzzlemill.services import downloads, exports, formats
from puzzlemill.services.exports import Exported, ExportRequest
from puzzlemill.web import models
from puzzlemill.web.access import needs
from puzzlemill.web.answers import answer
from puzzlemill.web.bodies import JsonBody, json_body
from puzzlemill.web.downloads import ScratchFolder, described, download, warnings_header
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problem, problems
from puzzlemill.web.queries import QueryString
from puzzlemill.web.store import TheStore

_UNZIPPED = {each.name: each.media_type for each in FORMAT_BY_SUFFIX.values()}
_HEADERS = {
    "Puzzlemill-Exported": ("integer", "How many puzzles the file has."),
    "Puzzlemill-Skipped": ("integer", "How many the format could not take."),
    "Puzzlemill-Next": ("integer", "The `after` of an export that is to take only later ones."),
    "Puzzlemill-Warnings": ("string", "A JSON list of sentences, which say why any were skipped."),
}
_DOWNLOAD = described(
    f"The file. Every format but {listed([*_UNZIPPED])} comes as a zip.",
    [*_UNZIPPED.values(), ZIP],
    _HEADERS,
)

router = APIRouter(tags=["banks"])


class Export(FormatOptions, Selection):
    """It has no `feed`, whose cursor would move on even if the download broke off."""


class _ExportQuery(Export, QueryString):
    pass


@router.get("/formats", response_model=models.Formats)
@needs("read")
async def list_formats() -> Response:
    """The export formats, with the options that each takes."""
    return answer(models.Formats(formats.list_formats(), formats.describe_book()))


@router.get(
    "/banks/{bank}/export",
    response_class=FileResponse,
    responses={200: _DOWNLOAD} | problems(404, 422),
)
@needs("read")
async def export_bank(
    http: Request,
    store: TheStore,
    compute: Compute,
    bank: BankName,
    query: Annotated[_ExportQuery, Query()],
    folder: ScratchFolder,
) -> Response:
    """`clues` names a bundled or stored word list, and `font` a family that the server has.

    If every puzzle had to be skipped the answer is 422, with the same headers.
    """
    return await _export(http, store, compute, bank, query, folder)


@router.post(
    "/banks/{bank}/export",
    response_class=FileResponse,
    openapi_extra=json_body("Export"),
    responses={200: _DOWNLOAD} | problems(404, 413, 415, 422),
)
@needs("read")
async def export_by_body(
    http: Request,
    store: TheStore,
    compute: Compute,
    bank: BankName,
    body: JsonBody,
    folder: ScratchFolder,
) -> Response:
    """The same download, for a selection that is too long for an address."""
    return await _export(http, store, compute, bank, Export.parse(body, Sources(), "key"), folder)


@router.post(
    "/banks/{bank}/plan",
    response_model=downloads.Plan,
    openapi_extra=json_body("PlanRequest"),
    responses=problems(404, 413, 415, 422),
)
@needs("read")
async def plan_download(
    store: TheStore, compute: Compute, bank: BankName, body: JsonBody
) -> Response:
    """What a download would hold and leave out, with the request that makes just that file."""
    request = downloads.PlanRequest.parse(body, Sources(), "key")
    return answer(
        await compute(Lane.EXPORTING, downloads.plan_download, store.store, bank, request)
    )


async def _export(
    http: Request,
    store: TheStore,
    compute: Compute,
    bank: str,
    asked: Export,
    folder: ScratchFolder,
) -> Response:
    given, file = asked.model_dump(), folder / "download"
    selection, options = Selection.take(given), ExportOptions.take(given)
    target = download_to(file, bank, options)
    request = ExportRequest(target.destination, selection, options)
    await store.read(exports.check_download_size, bank, request)
    exported = await compute.steps(Lane.EXPORTING, exports.export_bank, store.store, bank, request)
    headers = _headers(exported)
    if exported.report.is_all_skipped:
        field = "question" if options.question else "format"
        return problem(422, joined(" ", exported.warnings), field, headers)
    return await download(http, file, target.file_name, target.media_type, headers)


def _headers(exported: Exported) -> dict[str, str]:
    report, as_text = exported.report, warnings_header(exported.warnings)
    values = report.exported, sum(map(len, report.skipped.values())), report.next, as_text
    return dict(zip(_HEADERS, map(str, values), strict=True))
