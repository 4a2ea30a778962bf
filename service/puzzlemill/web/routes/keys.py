"""Keys: adding, listing and removing them."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from pydantic import Field

from puzzlemill.core.settings import BankName
from puzzlemill.core.sources import Sources
from puzzlemill.services import keys
from puzzlemill.web import models
from puzzlemill.web.access import needs
from puzzlemill.web.answers import answer
from puzzlemill.web.bodies import JsonBody, json_body
from puzzlemill.web.problems import problems
from puzzlemill.web.store import TheStore

router = APIRouter(prefix="/keys", tags=["keys"], responses=problems(422))


class KeyRequest(keys.KeyOptions):
    bank: BankName | None = Field(None, description="The one bank that it reaches. By default all.")


@router.post(
    "",
    status_code=201,
    response_model=keys.NewKey,
    openapi_extra=json_body("KeyRequest"),
    responses=problems(413, 415),
)
@needs("owner")
async def add_key(store: TheStore, body: JsonBody) -> Response:
    """This answer is the only place where the key's token is ever shown."""
    asked = KeyRequest.parse(body, Sources(), "key")
    key = await store.write(keys.add_key, asked.bank, asked)
    return answer(key, 201, {"Cache-Control": "no-store"})


@router.get("", response_model=models.Keys)
@needs("owner")
async def list_keys(
    store: TheStore,
    bank: Annotated[BankName | None, Query(description="Only those tied to this bank.")] = None,
) -> Response:
    """Oldest first."""
    return answer(models.Keys(await store.read(keys.list_keys, bank)))


@router.delete("/{id}", response_model=keys.Key, responses=problems(404))
@needs("owner")
async def remove_key(
    store: TheStore, id: Annotated[str, Path(description="The key's id.")]
) -> Response:
    """Every server refuses it from now on, even in a long poll that has begun."""
    return answer(await store.write(keys.remove_key, id))
