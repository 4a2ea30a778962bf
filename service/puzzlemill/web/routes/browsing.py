"""Looking through a bank as the page does: by numbered pages, and from puzzle to puzzle."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from puzzlemill.core.settings import BankName
from puzzlemill.core.sources import Sources
from puzzlemill.generation.selection import Filters, Ordered
from puzzlemill.services import browsing
from puzzlemill.web import models
from puzzlemill.web.access import needs
from puzzlemill.web.answers import answer
from puzzlemill.web.bodies import JsonBody, json_body
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import QueryString
from puzzlemill.web.store import TheStore

router = APIRouter(tags=["banks"])


class _PageQuery(browsing.PageRequest, QueryString):
    pass


class _NeighboursQuery(Ordered, QueryString):
    position: browsing.Position = Field(description="The puzzle whose neighbours are wanted.")


@router.get("/fields", response_model=models.FilterFields)
@needs("read")
async def list_fields(store: TheStore) -> Response:
    """The fields and measures that `where` and `order` take."""
    return answer(models.FilterFields(await store.read(lambda _: browsing.list_fields())))


@router.get("/banks/{bank}/browse", response_model=browsing.NumberedPage, responses=problems(404))
@needs("read")
async def browse_bank(
    store: TheStore, bank: BankName, query: Annotated[_PageQuery, Query()]
) -> Response:
    """Any page of the selection, in any order, and how many match. It scans the bank, so a
    program that wants every puzzle should read the feed."""
    return answer(await store.read(browsing.numbered_page, bank, query))


@router.get("/banks/{bank}/neighbours", response_model=browsing.Neighbours, responses=problems(404))
@needs("read")
async def find_neighbours(
    store: TheStore, bank: BankName, query: Annotated[_NeighboursQuery, Query()]
) -> Response:
    """The puzzles before and after one, in the selection's order."""
    return answer(await store.read(browsing.find_neighbours, bank, query, query.position))


@router.post(
    "/banks/{bank}/matches",
    response_model=browsing.Matches,
    openapi_extra=json_body("Filters"),
    responses=problems(404, 413, 415),
)
@needs("read")
async def find_matches(store: TheStore, bank: BankName, body: JsonBody) -> Response:
    """How many puzzles the filters select, and which. It changes nothing."""
    filters = Filters.parse(body, Sources(), "key")
    return answer(await store.read(browsing.find_matches, bank, filters))
