"""Word lists: storing a user's file, and handing out the lists that recipes name."""

from typing import Annotated, TypeAlias

from fastapi import APIRouter, Query, Response
from pydantic import Field

from puzzlemill.bank import word_lists
from puzzlemill.core.errors import NotFoundError
from puzzlemill.web import models, tasks
from puzzlemill.web.bodies import FileBody
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import PageSize, QueryString
from puzzlemill.web.store import TheStore
from puzzlemill.words.bundled import bundled_with
from puzzlemill.words.finding import SpellingOptions

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}

Hash: TypeAlias = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]

router = APIRouter(prefix="/word-lists", tags=["word lists"], responses=problems(422))


class _ListsQuery(QueryString):
    after: Hash | None = Field(None, description="Only stored lists with a later hash.")
    limit: PageSize = 100


class _Upload(SpellingOptions, QueryString):
    filename: str = Field("The list", max_length=200, description="What messages are to call it.")


@router.get("")
async def list_word_lists(
    store: TheStore, compute: Compute, wanted: Annotated[_ListsQuery, Query()]
) -> models.WordLists:
    """The bundled lists, which are model-written, and then the stored ones by hash."""
    found = await store.read(word_lists.digests, wanted.after or "", wanted.limit + 1)
    page = found[: wanted.limit]
    described = await compute(
        Lane.ORDERING, tasks.describe_words, store.settings, page, with_bundled=not wanted.after
    )
    return models.WordLists(word_lists=described, next=page[-1] if found != page else None)


@router.post(
    "",
    status_code=201,
    openapi_extra={"requestBody": {"required": True, "content": _FILE}},
    responses=problems(413, 415),
)
async def store_word_list(
    store: TheStore, compute: Compute, file: FileBody, upload: Annotated[_Upload, Query()]
) -> models.StoredWordList:
    """The body is a file's bytes: text, CSV, JSON or a spreadsheet. Equal lists share a hash."""
    await store.ping()
    spelling = SpellingOptions.take(upload.model_dump())
    return await compute(
        Lane.ORDERING, tasks.store_words, store.settings, file, upload.filename, spelling
    )


@router.get("/{hash}", response_model=dict[str, object], responses=problems(404))
async def get_word_list(store: TheStore, hash: Hash) -> Response:
    """A list as it is stored, whose SHA-256 is its hash. `puzzlemill replay` takes it as words."""
    content = await store.read(word_lists.fetch, hash)
    if content is None and (bundled := bundled_with(hash)):
        content = bundled.content
    if content is None:
        raise NotFoundError(f"There is no word list {hash}.", "hash")
    return Response(content, media_type="application/json")
