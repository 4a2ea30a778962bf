"""A bank's changes, for a mirror to follow."""

import asyncio
import time
from typing import Annotated

from anyio import move_on_after
from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from puzzlemill.core.settings import BankName
from puzzlemill.services.changes import ChangesOptions, page_of_changes
from puzzlemill.web import models
from puzzlemill.web.access import needs
from puzzlemill.web.answers import lines_answer
from puzzlemill.web.problems import problems
from puzzlemill.web.queries import PageSize, QueryString
from puzzlemill.web.store import TheStore

MAX_WAIT_SECONDS = 300
_POLL_SECONDS = 0.25
_LAST_LOOK_SECONDS = 1

router = APIRouter(tags=["banks"])


class _ChangesQuery(ChangesOptions, QueryString):
    limit: PageSize = 100
    wait: float = Field(
        0, ge=0, le=MAX_WAIT_SECONDS, description="How many seconds to wait for a change."
    )


@router.get("/banks/{bank}/changes", response_model=models.Changes, responses=problems(404, 422))
@needs("read")
async def read_changes(
    store: TheStore, bank: BankName, query: Annotated[_ChangesQuery, Query()], request: Request
) -> Response:
    """Whoever stores each `puzzle` under its id ends up with what a fresh export holds."""
    deadline = time.monotonic() + query.wait
    page = await store.read(page_of_changes, bank, query.after, query.limit)
    # Between looks, a waiting request holds neither a thread nor a database connection.
    while not (page.lines or page.warnings) and (left := deadline - time.monotonic()) > 0:
        await asyncio.sleep(min(left, _POLL_SECONDS))
        if request.app.state.lanes.stopping.is_set() or await request.is_disconnected():
            break
        with move_on_after(left + _LAST_LOOK_SECONDS):
            async with store.polling:
                page = await store.read(page_of_changes, bank, page.next, query.limit)
    return lines_answer("changes", page.lines, page.warnings, next=page.next)
