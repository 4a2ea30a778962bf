"""Banks, and the feed of their puzzles."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from sqlalchemy import Connection

from puzzlemill.bank import puzzles
from puzzlemill.bank.puzzles import Selection
from puzzlemill.core.settings import BankName
from puzzlemill.web import models
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import PageSize, QueryString
from puzzlemill.web.store import TheStore

router = APIRouter(tags=["banks"])


class _PageQuery(Selection, QueryString):
    limit: PageSize = 100


@router.get("/banks")
async def list_banks(store: TheStore) -> models.Banks:
    """Oldest first. A bank begins with its first job."""
    found = [models.Bank(**bank) for bank in await store.read(puzzles.overview)]
    return models.Banks(banks=found, default=store.settings.bank)


@router.get("/banks/{bank}", responses=problems(404, 422))
async def get_bank(store: TheStore, bank: BankName) -> models.BankInFull:
    """A bank, with its puzzles counted by kind and band."""
    return await store.read(_in_full, bank)


@router.get("/banks/{bank}/puzzles", response_model=models.Feed, responses=problems(404, 422))
async def read_feed(
    store: TheStore, bank: BankName, wanted: Annotated[_PageQuery, Query()]
) -> Response:
    """Records in position order. Passing each `next` as `after` gives every puzzle exactly once,
    even while jobs are writing."""
    return Response(await store.read(_feed, bank, wanted), media_type="application/json")


def _in_full(connection: Connection, name: str) -> models.BankInFull:
    bands = puzzles.bands(connection, puzzles.get_bank(connection, name))
    (bank,) = puzzles.overview(connection, name)
    # A job may have stored more between the two queries, so the totals come from the first.
    kinds = {kind: sum(bands.get(kind, {}).values()) for kind in bank["kinds"]}
    totals = {"kinds": kinds, "puzzles": sum(kinds.values())}
    return models.BankInFull(**bank | totals, bands=bands)


def _feed(connection: Connection, name: str, wanted: _PageQuery) -> bytes:
    """The stored text is passed on as it is, since parsing it would be most of the cost."""
    snapshot = puzzles.get_bank(connection, name)
    page = puzzles.page(connection, snapshot, wanted, wanted.after, wanted.limit)
    reached = page[-1].position if page else max(wanted.after, snapshot.size)
    return b'{"puzzles":[%s],"next":%d}' % (b",".join(stored.line() for stored in page), reached)
