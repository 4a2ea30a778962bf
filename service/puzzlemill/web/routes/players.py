"""A player's routes. They need no token, and give away neither a solution nor a seed."""

from typing import Annotated, Any, Literal, TypeAlias

from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import Field, WithJsonSchema

from puzzlemill.bank.puzzles import StoredPuzzle, find_puzzle
from puzzlemill.core.errors import NotFoundError
from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.params import Options
from puzzlemill.core.settings import BankName
from puzzlemill.core.sources import Sources
from puzzlemill.web import models, tasks
from puzzlemill.web.bodies import JsonBody, json_body
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import refuse_strays
from puzzlemill.web.store import TheStore

_ANSWER = {"type": ["string", "integer", "object"]}
_MEDIA = {"svg": "image/svg+xml", "png": "image/png"}
PICTURE: dict[int | str, dict[str, Any]] = {
    200: {"description": "The picture.", "content": {media: {} for media in _MEDIA.values()}}
}

router = APIRouter(prefix="/puzzles/{id}", tags=["players"], responses=problems(404, 409, 422))


async def _entry(
    store: TheStore,
    id: Annotated[str, Path(description="The puzzle's id.")],
    bank: Annotated[BankName | None, Query(description="By default the first that has it.")] = None,
) -> StoredPuzzle:
    if stored := await store.read(find_puzzle, bank, id):
        return stored
    raise NotFoundError(f"There is no puzzle {id!r:.60}{' in that bank' if bank else ''}.", "id")


ThePuzzle: TypeAlias = Annotated[StoredPuzzle, Depends(_entry)]
Lang: TypeAlias = Annotated[Language, Query(description="The language of the wording.")]
Bare: TypeAlias = Annotated[bool, Query(description="Leave out the caption and the lists.")]
PictureFormat: TypeAlias = Literal["svg", "png"]


class Answer(Options):
    answer: Annotated[Any, WithJsonSchema(_ANSWER)] = Field(
        description='A route such as "RRDL", or entries such as {"1 across": "CAT"}.'
    )
    question: str | None = Field(
        None, description="To mark the answer to an exported question: its type."
    )


@router.get("/question")
async def get_question(
    compute: Compute, puzzle: ThePuzzle, lang: Lang = ENGLISH
) -> models.Question:
    """A puzzle's rules, and what a player sees of it."""
    return await compute(Lane.PLAYING, tasks.question, puzzle, lang)


@router.get("/question.{format}", response_class=Response, responses=PICTURE)
async def draw_question(
    compute: Compute,
    puzzle: ThePuzzle,
    format: PictureFormat,
    bare: Bare = False,
    lang: Lang = ENGLISH,
) -> Response:
    """The unsolved puzzle."""
    drawn = await compute(Lane.PLAYING, tasks.picture, puzzle, "question", format, bare, lang)
    return picture(drawn, format)


@router.post(
    "/check",
    dependencies=[Depends(refuse_strays)],
    openapi_extra=json_body("Answer"),
    responses=problems(413, 415),
)
async def check_answer(compute: Compute, puzzle: ThePuzzle, body: JsonBody) -> models.Verdict:
    """For practice, not exams: a player may try answers freely."""
    given = Answer.parse(body, Sources(), "key")
    return await compute(Lane.PLAYING, tasks.check, puzzle, given.answer, given.question)


def picture(drawn: bytes, format: PictureFormat) -> Response:
    return Response(
        drawn, media_type=_MEDIA[format], headers={"Cache-Control": "private, max-age=3600"}
    )
