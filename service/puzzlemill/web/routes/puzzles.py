"""A stored puzzle in full, with its solution and recipe."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from puzzlemill.bank.puzzles import holders, retire
from puzzlemill.core.errors import InputError
from puzzlemill.core.language import ENGLISH
from puzzlemill.core.text import some_of
from puzzlemill.web import models, tasks
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.routes.players import PICTURE, Bare, Lang, PictureFormat, ThePuzzle, picture
from puzzlemill.web.store import TheStore

router = APIRouter(prefix="/puzzles/{id}", tags=["puzzles"], responses=problems(404, 409, 422))


@router.get("", response_model=models.Record)
async def get_puzzle(puzzle: ThePuzzle) -> Response:
    """The record, with its bank and position."""
    return _json(puzzle.line())


@router.post("/replay", response_model=models.Record)
async def replay_puzzle(store: TheStore, compute: Compute, puzzle: ThePuzzle) -> Response:
    """Make the puzzle again from its recipe, compare the two, and give the new record."""
    return _json(await compute(Lane.MAKING, tasks.replay, store.settings, puzzle))


@router.post("/retire", response_model=models.Record)
async def retire_puzzle(store: TheStore, puzzle: ThePuzzle, request: Request) -> Response:
    """Withdraw a puzzle from exports. It keeps its position, and still replays.

    This cannot be undone, so `bank` is required where several banks hold the puzzle.
    """
    if (
        "bank" not in request.query_params
        and len(names := await store.read(holders, puzzle.id)) > 1
    ):
        raise InputError(f"Say which bank to retire it from: {some_of(names)}.", "bank")
    await store.write(retire, puzzle.bank, puzzle.id)
    return _json(puzzle._replace(retired=True).line())


@router.get("/solution.{format}", response_class=Response, responses=PICTURE)
async def draw_solution(
    compute: Compute,
    puzzle: ThePuzzle,
    format: PictureFormat,
    bare: Bare = False,
    lang: Lang = ENGLISH,
    animate: Annotated[bool, Query(description="For svg: play the solution.")] = False,
) -> Response:
    """The solved puzzle."""
    if animate and format != "svg":
        raise InputError("Only an svg can be animated.", "animate")
    drawn = await compute(
        Lane.PLAYING,
        tasks.picture,
        puzzle,
        "animation" if animate else "solution",
        format,
        bare,
        lang,
    )
    return picture(drawn, format)


def _json(text: bytes) -> Response:
    return Response(text, media_type="application/json")
