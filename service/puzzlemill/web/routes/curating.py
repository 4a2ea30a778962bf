"""An editor's routes: retiring puzzles, bringing them back, and correcting clues."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field, WithJsonSchema

from puzzlemill.core.settings import BankName
from puzzlemill.core.sources import Sources
from puzzlemill.generation.selection import Filters
from puzzlemill.services import curating
from puzzlemill.services.curating import Chosen, Edited, NewClue
from puzzlemill.web.access import needs
from puzzlemill.web.answers import answer
from puzzlemill.web.bodies import JsonBody, json_body
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.store import TheStore
from puzzlemill.words.finding import ListOptions

router = APIRouter(prefix="/banks/{bank}", tags=["banks"], responses=problems(404, 413, 415, 422))


class Correction(ListOptions, Filters):
    clues: Annotated[Any, WithJsonSchema({"type": ["string", "array", "object"]})] = Field(
        description='A word list as a job gives it, such as {"cat": "It purrs"} or a hash.'
    )


@router.post("/retire", response_model=Edited, openapi_extra=json_body("Chosen"))
@needs("write")
async def retire_puzzles(
    store: TheStore, compute: Compute, bank: BankName, body: JsonBody
) -> Response:
    """Withdraw puzzles by their ids, by filters, or both."""
    chosen = Chosen.parse(body, Sources(), "key")
    return answer(
        await compute(Lane.READING, curating.set_retired, store.store, bank, chosen, True)
    )


@router.post("/unretire", response_model=Edited, openapi_extra=json_body("Chosen"))
@needs("write")
async def unretire_puzzles(
    store: TheStore, compute: Compute, bank: BankName, body: JsonBody
) -> Response:
    """Bring retired puzzles back."""
    chosen = Chosen.parse(body, Sources(), "key")
    return answer(
        await compute(Lane.READING, curating.set_retired, store.store, bank, chosen, False)
    )


@router.post("/corrections", response_model=Edited, openapi_extra=json_body("Correction"))
@needs("write")
async def correct_clues(
    store: TheStore, compute: Compute, bank: BankName, body: JsonBody
) -> Response:
    """Store new clues for the selected crosswords. Their records stay as they are."""
    clues = Correction.parse(body, Sources(), "key").clues
    options, filters = ListOptions.take(body), Filters.take(body)
    return answer(
        await compute.steps(
            Lane.READING, curating.correct_clues, store.store, bank, clues, options, filters
        )
    )


@router.post("/clue", response_model=Edited, openapi_extra=json_body("NewClue"))
@needs("write")
async def set_clue(store: TheStore, compute: Compute, bank: BankName, body: JsonBody) -> Response:
    """Store one correction, exactly as it is given, for the selected crosswords."""
    new = NewClue.parse(body, Sources(), "key")
    return answer(await compute.steps(Lane.READING, curating.set_clue, store.store, bank, new))
