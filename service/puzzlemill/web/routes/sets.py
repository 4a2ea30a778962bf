"""A bank's sets, for their owner. Every route needs `write`, since a link is a secret."""

from typing import Annotated, TypeAlias

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from puzzlemill.core.links import SiteAddress
from puzzlemill.core.settings import BankName
from puzzlemill.core.sources import Sources
from puzzlemill.services import sets
from puzzlemill.services.sets import PuzzleSet, SetRequest
from puzzlemill.web import models
from puzzlemill.web.access import needs
from puzzlemill.web.answers import PICTURE, answer, picture
from puzzlemill.web.bodies import OptionalJsonBody, json_body
from puzzlemill.web.problems import problems
from puzzlemill.web.routes.players import ImageFormat
from puzzlemill.web.store import TheStore

_SECRET = {"Cache-Control": "no-store"}
_SITE = (
    "What links begin with, unless the server has `PUZZLEMILL_PUBLIC_URL`. By default the address "
    "of this request, which lacks any proxy's prefix."
)

router = APIRouter(prefix="/banks/{bank}/sets", tags=["sets"], responses=problems(404))


async def _site(
    request: Request, site: Annotated[SiteAddress | None, Query(description=_SITE)] = None
) -> str:
    return site or str(request.base_url).rstrip("/")


Site: TypeAlias = Annotated[str, Depends(_site)]
SetId: TypeAlias = Annotated[str, Path(description="The set's id.")]


@router.post(
    "",
    status_code=201,
    response_model=PuzzleSet,
    openapi_extra=json_body("SetRequest", required=False),
    responses=problems(413, 415),
)
@needs("write")
async def add_set(store: TheStore, bank: BankName, body: OptionalJsonBody, site: Site) -> Response:
    """Share the puzzles that are selected now, by one link that needs no token."""
    request = SetRequest.parse(body, Sources(), "key")
    return answer(await store.write(sets.add_set, bank, request, site), 201, _SECRET)


@router.get("", response_model=models.Sets)
@needs("write")
async def list_sets(store: TheStore, bank: BankName, site: Site) -> Response:
    """Oldest first, withdrawn ones too."""
    return answer(models.Sets(await store.read(sets.list_sets, bank, site)), 200, _SECRET)


@router.get("/{id}/qr.{format}", response_class=Response, responses=PICTURE)
@needs("write")
async def draw_set_code(
    store: TheStore, bank: BankName, id: SetId, format: ImageFormat, site: Site
) -> Response:
    """The QR code of its link."""
    code = await store.read(lambda own: sets.draw_code(sets.get_set(own, bank, id, site), format))
    drawn = picture(code, format, may_change=True)
    drawn.headers.update(_SECRET)
    return drawn


@router.post("/{id}/withdraw", response_model=PuzzleSet)
@needs("write")
async def withdraw_set(store: TheStore, bank: BankName, id: SetId) -> Response:
    """Its link opens nothing from now on."""
    return answer(await store.write(sets.withdraw_set, bank, id))
