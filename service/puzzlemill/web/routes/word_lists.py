"""Word lists: storing a user's file, and handing out the lists that recipes name."""

from typing import Annotated, TypeAlias

from fastapi import APIRouter, Query, Response
from pydantic import Field

from puzzlemill.core.errors import attributed_to
from puzzlemill.services import deployment, list_readings, word_lists
from puzzlemill.web.access import needs
from puzzlemill.web.answers import answer, json_text
from puzzlemill.web.bodies import FILE_BODY, FileBody
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import PageSize, QueryString
from puzzlemill.web.store import TheStore
from puzzlemill.words.account import UNNAMED
from puzzlemill.words.finding import ListOptions, Upload

Hash: TypeAlias = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]

router = APIRouter(prefix="/word-lists", tags=["word lists"], responses=problems(422))


class _ListsQuery(QueryString):
    after: Hash | None = Field(None, description="Only stored lists with a later hash.")
    limit: PageSize = 100


class _UploadQuery(ListOptions, QueryString):
    filename: str = Field(UNNAMED, max_length=200, description="What messages are to call it.")


@router.get("", response_model=word_lists.WordListPage)
@needs("read")
async def list_word_lists(
    store: TheStore, compute: Compute, query: Annotated[_ListsQuery, Query()]
) -> Response:
    """The bundled lists, which are model-written, and then the stored ones by hash."""
    await store.read(deployment.ping)
    after, limit = query.after, query.limit
    return answer(
        await compute(Lane.READING, word_lists.list_word_lists, store.store, after, limit)
    )


@router.post(
    "",
    status_code=201,
    response_model=word_lists.StoredWordList,
    openapi_extra=FILE_BODY,
    responses=problems(413, 415),
)
@needs("write")
async def store_word_list(
    store: TheStore, compute: Compute, file: FileBody, query: Annotated[_UploadQuery, Query()]
) -> Response:
    """The body is a file's bytes: text, CSV, JSON or a spreadsheet. Equal lists share a hash."""
    await store.read(deployment.ping)
    upload = Upload(file, query.filename)
    options = ListOptions.take(query.model_dump())
    with attributed_to("body"):
        stored = await compute(
            Lane.READING, word_lists.store_word_list, store.store, upload, options
        )
    return answer(stored, 201)


@router.post(
    "/readings",
    response_model=list_readings.ListReading,
    openapi_extra=FILE_BODY,
    responses=problems(413, 415),
)
@needs("write")
async def read_word_list(
    store: TheStore, compute: Compute, file: FileBody, query: Annotated[_UploadQuery, Query()]
) -> Response:
    """How the file that is the body is read, or why it is refused. Nothing is stored."""
    upload, options = Upload(file, query.filename), ListOptions.take(query.model_dump())
    return answer(
        await compute(Lane.READING, list_readings.show_reading, store.store, upload, options)
    )


@router.delete("/{hash}", response_model=word_lists.WordListSummary, responses=problems(404, 409))
@needs("write")
async def remove_word_list(store: TheStore, compute: Compute, hash: Hash) -> Response:
    """Remove a stored list, unless a job uses it."""
    await store.read(deployment.ping)
    return answer(await compute(Lane.READING, word_lists.remove_word_list, store.store, hash))


@router.get("/{hash}", response_model=dict[str, object], responses=problems(404))
@needs("read")
async def get_word_list(store: TheStore, hash: Hash) -> Response:
    """A list as it is stored, whose SHA-256 is its hash. `puzzlemill replay` takes it as words."""
    return json_text(await store.read(word_lists.word_list_content, hash))
