"""Dealing puzzles that a player has not seen."""

from fastapi import APIRouter, Response

from puzzlemill.core.settings import BankName
from puzzlemill.core.sources import Sources
from puzzlemill.services import deals
from puzzlemill.web import models
from puzzlemill.web.access import needs
from puzzlemill.web.answers import lines_answer
from puzzlemill.web.bodies import OptionalJsonBody, json_body
from puzzlemill.web.problems import problems
from puzzlemill.web.store import TheStore

router = APIRouter(tags=["banks"])


@router.post(
    "/banks/{bank}/deals",
    response_model=models.Deal,
    openapi_extra=json_body("DealRequest", required=False),
    responses=problems(404, 409, 413, 415, 422),
)
@needs("deal")
async def deal_puzzles(store: TheStore, bank: BankName, body: OptionalJsonBody) -> Response:
    """With too few left, none is dealt and the answer is 409."""
    dealt = await store.write(deals.deal, bank, deals.DealRequest.parse(body, Sources(), "key"))
    return lines_answer("puzzles", dealt.lines, dealt.warnings)
