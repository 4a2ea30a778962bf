"""What a set's link opens. These routes need no token, and name no bank, id, seed or recipe."""

from collections.abc import AsyncIterator
from typing import Annotated, TypeAlias

from fastapi import APIRouter, Depends, Path, Request, Response

from puzzlemill.core.engine import Verdict
from puzzlemill.core.hints import Hint, HintRequest
from puzzlemill.core.language import ENGLISH
from puzzlemill.core.sources import Sources
from puzzlemill.generation.player_question import PlayerQuestion
from puzzlemill.services import shared
from puzzlemill.services.pictures import PictureOptions
from puzzlemill.services.shared import SharedPuzzle
from puzzlemill.web.access import needs
from puzzlemill.web.answers import PICTURE, answer
from puzzlemill.web.bodies import json_body
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.routes import players
from puzzlemill.web.routes.players import Bare, ImageFormat, Lang, ReasonLang
from puzzlemill.web.store import TheStore

router = APIRouter(prefix="/shared/{secret}", tags=["players"], responses=problems(404, 409, 422))

Secret: TypeAlias = Annotated[str, Path(description="The last part of the set's link.")]


async def _shared_puzzle(
    store: TheStore,
    secret: Secret,
    number: Annotated[int, Path(description="The puzzle's place in the set, from 1.")],
) -> AsyncIterator[SharedPuzzle]:
    with shared.damage_named_by(number):
        yield await store.read(shared.puzzle_of_set, secret, number)


ThePuzzle: TypeAlias = Annotated[SharedPuzzle, Depends(_shared_puzzle)]


@router.get("", response_model=shared.SetContents)
@needs("nothing")
async def open_set(store: TheStore, secret: Secret, lang: Lang = ENGLISH) -> Response:
    """The set's title, and its puzzles in order."""
    return answer(await store.read(shared.contents, secret, lang))


@router.get("/{number}/question", response_model=PlayerQuestion)
@needs("nothing")
async def get_set_question(compute: Compute, puzzle: ThePuzzle, lang: Lang = ENGLISH) -> Response:
    """A puzzle's rules, and what a player sees of it. Its `id` is only its number in the set."""
    return answer(await compute(Lane.PLAYING, shared.question, puzzle, lang))


@router.get("/{number}/question.{format}", response_class=Response, responses=PICTURE)
@needs("nothing")
async def draw_set_question(
    compute: Compute,
    puzzle: ThePuzzle,
    format: ImageFormat,
    bare: Bare = False,
    lang: Lang = ENGLISH,
) -> Response:
    """The unsolved puzzle."""
    options = PictureOptions(bare=bare, lang=lang)
    drawn = await players.drawn(compute, puzzle.stored, format, options)
    drawn.headers["Cache-Control"] = "private, no-cache"
    return drawn


@router.post(
    "/{number}/check",
    response_model=Verdict,
    openapi_extra=json_body("Answer"),
    responses=problems(413, 415),
)
@needs("nothing")
async def check_set_answer(
    request: Request, compute: Compute, puzzle: ThePuzzle, lang: ReasonLang = None
) -> Response:
    """A player may try answers freely."""
    return await players.check_answer(request, compute, puzzle.stored, lang)


@router.post(
    "/{number}/hint",
    response_model=Hint,
    openapi_extra=json_body("HintRequest"),
    responses=problems(413, 415),
)
@needs("nothing")
async def give_hint(request: Request, compute: Compute, puzzle: ThePuzzle) -> Response:
    """One step on from the player's answer so far. It is 403 unless the set gives hints."""
    body = await players.body_with_answer(request, puzzle.stored.record())
    asked = HintRequest.parse(body, Sources(), "key")
    return answer(await compute(Lane.HINTING, shared.hint, puzzle, asked))


@router.get("/{number}/answer", response_model=shared.AnswerKey)
@needs("nothing")
async def give_answer(compute: Compute, puzzle: ThePuzzle) -> Response:
    """It is 403 unless the set gives answers."""
    return answer(await compute(Lane.PLAYING, shared.answer_key, puzzle))
