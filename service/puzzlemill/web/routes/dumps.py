"""A whole bank as one file, out and in."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse

from puzzlemill.core.errors import attributed_to
from puzzlemill.core.settings import BankName
from puzzlemill.services import dumps
from puzzlemill.web.access import needs
from puzzlemill.web.answers import answer
from puzzlemill.web.bodies import FILE_BODY, FileBody
from puzzlemill.web.downloads import ScratchFolder, download
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import QueryString
from puzzlemill.web.store import TheStore

_MEDIA_TYPE = "application/jsonl"

router = APIRouter(prefix="/banks/{bank}", tags=["banks"], responses=problems(422))


class _DumpQuery(dumps.DumpOptions, QueryString):
    pass


@router.get(
    "/dump",
    response_class=FileResponse,
    responses={200: {"description": "The dump.", "content": {_MEDIA_TYPE: {}}}} | problems(404),
)
@needs("read")
async def dump_bank(
    request: Request,
    store: TheStore,
    compute: Compute,
    bank: BankName,
    query: Annotated[_DumpQuery, Query()],
    folder: ScratchFolder,
) -> Response:
    """The bank as it stood at one moment. Its sets' secrets are there only for a `write` key."""
    with_secrets = store.key is None or store.key.has_role("write")
    file = folder / "dump"
    await compute.steps(
        Lane.EXPORTING, dumps.dump_bank, store.store, bank, file, query, with_secrets
    )
    return await download(request, file, f"{bank}.dump", _MEDIA_TYPE)


@router.post(
    "/load",
    response_model=dumps.Loaded,
    openapi_extra=FILE_BODY,
    responses=problems(409, 413, 415),
)
@needs("write")
async def load_bank(
    store: TheStore, compute: Compute, bank: BankName, body: FileBody, folder: ScratchFolder
) -> Response:
    """The body is a dump, for a bank that does not exist yet, or a `jsonl` export to add."""
    file = folder / "body"
    await to_thread.run_sync(file.write_bytes, body)
    with attributed_to("body"):
        loaded = await compute.steps(
            Lane.EXPORTING, dumps.load_file, store.store, bank, file, [], 1
        )
    return answer(loaded)
