"""A player's routes. They need no token, and give away neither a solution nor a seed."""

from typing import Annotated, Any, Literal, TypeAlias

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import Field, WithJsonSchema

from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import NotFoundError
from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.params import Options
from puzzlemill.core.record import Record
from puzzlemill.core.settings import BankName
from puzzlemill.core.sources import Sources
from puzzlemill.engines import engine_for
from puzzlemill.generation.answer_limits import longest_answer, too_long
from puzzlemill.generation.player_question import PlayerQuestion
from puzzlemill.services import pictures, playing, puzzles
from puzzlemill.services.pictures import PictureOptions
from puzzlemill.services.puzzles import StoredPuzzle
from puzzlemill.web.access import bank_in_query, needs
from puzzlemill.web.answers import PICTURE, answer, picture
from puzzlemill.web.bodies import json_body, short_json_object
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import refuse_strays
from puzzlemill.web.store import store_of

_ANSWER = {"type": ["string", "integer", "array", "object"]}
# As JSON escapes it: \u0301.
_BYTES_A_CHARACTER = 6
_WHICH_BANK = "By default the first that has it."

router = APIRouter(prefix="/puzzles/{id}", tags=["players"], responses=problems(404, 409, 422))

PuzzleId: TypeAlias = Annotated[str, Path(description="The puzzle's id.")]
FromBank: TypeAlias = Annotated[str | None, bank_in_query(_WHICH_BANK)]


async def _stored_puzzle(
    request: Request,
    id: PuzzleId,
    bank: Annotated[BankName | None, Query(description=_WHICH_BANK)] = None,
) -> StoredPuzzle:
    """Its error names no other bank, since anyone may read it.

    It has no dependencies of its own, each of which would add to the cost of every request.
    """
    store = await store_of(request)
    bank = bank or store.store.only_bank
    if stored := await store.read(puzzles.find_puzzle, bank, id):
        return stored
    raise NotFoundError(f"There is no puzzle {id!r:.60}{' in that bank' if bank else ''}.", "id")


ThePuzzle: TypeAlias = Annotated[StoredPuzzle, Depends(_stored_puzzle)]
Lang: TypeAlias = Annotated[Language, Query(description="The language of the wording.")]
ReasonLang: TypeAlias = Annotated[
    Language | None,
    Query(description="Word the reason for a player, with rows and columns counted from 1."),
]
Bare: TypeAlias = Annotated[bool, Query(description="Leave out the caption and the lists.")]
ImageFormat: TypeAlias = Literal["svg", "png"]


class Answer(Options):
    answer: Annotated[Any, WithJsonSchema(_ANSWER)] = Field(
        description='A route such as "RRDL", or entries such as {"1 across": "CAT"}.'
    )
    question: str | None = Field(
        None, description="To mark the answer to an exported question: its type."
    )


@router.get("/question", response_model=PlayerQuestion)
@needs("nothing")
async def get_question(compute: Compute, puzzle: ThePuzzle, lang: Lang = ENGLISH) -> Response:
    """A puzzle's rules, and what a player sees of it."""
    return answer(await compute(Lane.PLAYING, playing.question, puzzle.record(), lang))


@router.get("/question.{format}", response_class=Response, responses=PICTURE)
@needs("nothing")
async def draw_question(
    compute: Compute,
    puzzle: ThePuzzle,
    format: ImageFormat,
    bare: Bare = False,
    lang: Lang = ENGLISH,
) -> Response:
    """The unsolved puzzle."""
    return await drawn(compute, puzzle, format, PictureOptions(bare=bare, lang=lang))


@router.post(
    "/check",
    response_model=Verdict,
    dependencies=[Depends(refuse_strays)],
    openapi_extra=json_body("Answer"),
    responses=problems(413, 415),
)
@needs("nothing")
async def check_answer(
    request: Request, compute: Compute, puzzle: ThePuzzle, lang: ReasonLang = None
) -> Response:
    """For practice, not exams: a player may try answers freely."""
    record = puzzle.record()
    given = Answer.parse(await body_with_answer(request, record), Sources(), "key")
    return answer(
        await compute(Lane.PLAYING, playing.mark, record, given.answer, given.question, lang)
    )


async def body_with_answer(request: Request, record: Record) -> dict[str, Any]:
    """The request's JSON, which is refused if it is longer than an answer to this puzzle can be."""
    longest = longest_answer(record)
    return await short_json_object(request, _BYTES_A_CHARACTER * longest, too_long(longest))


async def drawn(
    compute: Compute, puzzle: StoredPuzzle, format: ImageFormat, options: PictureOptions
) -> Response:
    record = puzzle.record()
    image = await compute(Lane.PLAYING, pictures.draw_for_a_page, record, format, options)
    shows_clues = engine_for(record["kind"]).reclue is not None and not options.bare
    return picture(image, format, may_change=shows_clues)
