"""Banks, and their puzzles a page at a time."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from puzzlemill.core.settings import BankName
from puzzlemill.generation.selection import Selection
from puzzlemill.services import banks, puzzles
from puzzlemill.web import models
from puzzlemill.web.answers import answer, json_text
from puzzlemill.web.lanes import Compute, Lane
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import PageSize, QueryString
from puzzlemill.web.store import TheStore

router = APIRouter(prefix="/banks", tags=["banks"])


class _PageQuery(Selection, QueryString):
    limit: PageSize = 100


@router.get("", response_model=models.Banks)
async def list_banks(store: TheStore) -> Response:
    """Oldest first. A bank begins with its first job."""
    return answer(models.Banks(await store.read(banks.list_banks), store.settings.bank))


@router.get("/{bank}", response_model=banks.BankDetails, responses=problems(404, 422))
async def get_bank(store: TheStore, bank: BankName) -> Response:
    """A bank, with its puzzles counted by kind and difficulty."""
    return answer(await store.read(banks.describe_bank, bank))


@router.get("/{bank}/puzzles", response_model=models.RecordPage, responses=problems(404, 422))
async def read_feed(
    store: TheStore, bank: BankName, query: Annotated[_PageQuery, Query()]
) -> Response:
    """Records in position order. Passing each `next` as `after` gives every puzzle exactly once,
    even while jobs are writing."""
    page = await store.read(puzzles.page_of_puzzles, bank, query, query.limit)
    # The stored text is passed on as it is, since parsing it would be most of the cost.
    lines = b",".join(stored.line() for stored in page.puzzles)
    return json_text(b'{"puzzles":[%s],"next":%d}' % (lines, page.next))


@router.post("/{bank}/verify", response_model=banks.Verification, responses=problems(404, 422))
async def verify_bank(store: TheStore, compute: Compute, bank: BankName) -> Response:
    """Replay and check every puzzle, on one core. For a large bank, use `puzzlemill verify`."""
    return answer(await compute.steps(Lane.EXPORTING, banks.verify_bank, store.store, bank, 1))
