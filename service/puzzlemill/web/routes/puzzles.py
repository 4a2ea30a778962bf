"""A stored puzzle in full, with its solution and recipe."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Response

from puzzlemill.core.language import ENGLISH
from puzzlemill.services import curating, notes, puzzles
from puzzlemill.services.pictures import PictureOptions
from puzzlemill.web import models
from puzzlemill.web.access import needs
from puzzlemill.web.answers import PICTURE, answer, json_text
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.routes.players import (
    Bare,
    FromBank,
    ImageFormat,
    Lang,
    PuzzleId,
    ThePuzzle,
    drawn,
)
from puzzlemill.web.store import TheStore

router = APIRouter(prefix="/puzzles/{id}", tags=["puzzles"], responses=problems(404, 409, 422))


@router.get("", response_model=models.Record)
@needs("read")
async def get_puzzle(puzzle: ThePuzzle) -> Response:
    """The record, with its bank and position."""
    return json_text(puzzle.line())


@router.get("/notes", response_model=notes.Notes)
@needs("read")
async def get_notes(store: TheStore, compute: Compute, puzzle: ThePuzzle) -> Response:
    """Its job and measures, the words that it leaves out, and the lists that a replay needs."""
    return answer(await compute(Lane.READING, notes.notes_on, store.store, puzzle))


@router.post("/replay", response_model=models.Record)
@needs("read")
async def replay_puzzle(store: TheStore, compute: Compute, puzzle: ThePuzzle) -> Response:
    """Make the puzzle again from its recipe, compare the two, and give the new record."""
    record = await compute(Lane.MAKING, puzzles.replay_puzzle, store.store, puzzle)
    return json_text(msgspec.json.encode(record))


@router.post("/retire", response_model=models.Record)
@needs("write")
async def retire_puzzle(store: TheStore, id: PuzzleId, bank: FromBank = None) -> Response:
    """Withdraw a puzzle from exports. It keeps its position, and still replays.

    `bank` is required where several banks hold the puzzle.
    """
    return json_text((await store.write(curating.set_one_retired, bank, id, True)).line())


@router.post("/unretire", response_model=models.Record)
@needs("write")
async def unretire_puzzle(store: TheStore, id: PuzzleId, bank: FromBank = None) -> Response:
    """Bring a retired puzzle back. `bank` is required where several banks hold it."""
    return json_text((await store.write(curating.set_one_retired, bank, id, False)).line())


@router.get("/solution.{format}", response_class=Response, responses=PICTURE)
@needs("read")
async def draw_solution(
    compute: Compute,
    puzzle: ThePuzzle,
    format: ImageFormat,
    bare: Bare = False,
    lang: Lang = ENGLISH,
    animate: Annotated[bool, Query(description="For svg: play the solution.")] = False,
) -> Response:
    """The solved puzzle."""
    options = PictureOptions(solution=True, animate=animate, bare=bare, lang=lang)
    return await drawn(compute, puzzle, format, options)
