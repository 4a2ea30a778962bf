"""Banks, and their puzzles a page at a time."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from puzzlemill.core.settings import BankName
from puzzlemill.generation.selection import Selection
from puzzlemill.services import banks, puzzles
from puzzlemill.web import models
from puzzlemill.web.access import needs, require
from puzzlemill.web.answers import answer, lines_answer
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import PageSize, QueryString
from puzzlemill.web.store import TheStore

router = APIRouter(prefix="/banks", tags=["banks"])


class _PageQuery(Selection, QueryString):
    limit: PageSize = 100


@router.get("", response_model=models.Banks)
@needs("read")
async def list_banks(store: TheStore) -> Response:
    """Oldest first. A bank begins with its first job."""
    return answer(models.Banks(await store.read(banks.list_banks), store.store.default_bank))


@router.get("/{bank}", response_model=banks.BankDetails, responses=problems(404, 422))
@needs("read")
async def get_bank(store: TheStore, bank: BankName) -> Response:
    """A bank, with its puzzles counted by kind and difficulty."""
    return answer(await store.read(banks.describe_bank, bank))


@router.get("/{bank}/puzzles", response_model=models.RecordPage, responses=problems(404, 422))
@needs("read")
async def read_feed(
    store: TheStore, bank: BankName, query: Annotated[_PageQuery, Query()]
) -> Response:
    """Records in position order. Passing each `next` as `after` gives every puzzle exactly once,
    even while jobs are writing. With `order`, there is only the one page."""
    page = await store.read(puzzles.page_of_lines, bank, query, query.limit)
    return lines_answer("puzzles", page.lines, page.warnings, next=page.next)


@router.get("/{bank}/list", response_model=puzzles.SummaryPage, responses=problems(404, 422))
@needs("read")
async def list_puzzles(
    store: TheStore, bank: BankName, query: Annotated[_PageQuery, Query()]
) -> Response:
    """A line about each puzzle, with its job and measures."""
    return answer(await store.read(puzzles.list_summaries, bank, query))


@router.post("/{bank}/verify", response_model=banks.Verification, responses=problems(404, 422))
@needs("read")
async def verify_bank(
    store: TheStore,
    compute: Compute,
    bank: BankName,
    repair: Annotated[
        bool, Query(description="Make those that differ again from their seeds.")
    ] = False,
) -> Response:
    """Replay and check every puzzle, on one core. For a large bank, use `puzzlemill verify`.

    `repair` needs the role write.
    """
    if repair:
        require(store, "write")
    steps = banks.verify_bank
    return answer(await compute.steps(Lane.EXPORTING, steps, store.store, bank, 1, repair))


@router.delete("/{bank}", response_model=banks.Deleted, responses=problems(404, 422))
@needs("write")
async def delete_bank(store: TheStore, compute: Compute, bank: BankName) -> Response:
    """Remove a bank and all that belongs to it. That cannot be undone."""
    return answer(await compute(Lane.EXPORTING, banks.delete_bank, store.store, bank))
