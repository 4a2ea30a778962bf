"""Books, as downloads."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from puzzlemill.core.settings import BankName
from puzzlemill.export.formats import ZIP
from puzzlemill.services import books
from puzzlemill.web.access import needs
from puzzlemill.web.bodies import JsonBody, json_body
from puzzlemill.web.downloads import ScratchFolder, described, download, warnings_header
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.store import TheStore

_HEADERS = {
    "Puzzlemill-Puzzles": ("integer", "How many puzzles the book has."),
    "Puzzlemill-Pages": ("integer", "How many pages it has."),
    "Puzzlemill-Warnings": ("string", "A JSON list of sentences."),
}
_DOWNLOAD = described("A zip of book.pdf and book-ids.csv.", [ZIP], _HEADERS)

router = APIRouter(tags=["banks"])


@router.post(
    "/banks/{bank}/book",
    response_class=FileResponse,
    openapi_extra=json_body("Book"),
    responses={200: _DOWNLOAD} | problems(404, 413, 415, 422),
)
@needs("read")
async def make_book(
    http: Request,
    store: TheStore,
    compute: Compute,
    bank: BankName,
    body: JsonBody,
    folder: ScratchFolder,
) -> Response:
    """The body has the keys of a book file. A chapter may name another bank than this one."""
    request = books.BookRequest(books.Book.read(body), folder / "book", is_zipped=True)
    made = await compute.steps(Lane.EXPORTING, books.make_book, store.store, bank, request)
    values = str(made.puzzles), str(made.pages), warnings_header(made.warnings)
    return await download(
        http, request.out, "book.zip", ZIP, dict(zip(_HEADERS, values, strict=True))
    )
