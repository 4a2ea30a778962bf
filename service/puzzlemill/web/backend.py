"""All that a route may wait for: the database, and processes that do the engines' work.

The server's own process only moves rows and bytes. Whatever computes goes to a lane of other
processes, so that it cannot slow the reads, and slow work cannot get in the way of quick work.
"""

import asyncio
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Annotated, Concatenate, ParamSpec, Self, TypeAlias, TypeVar

from anyio import CapacityLimiter, move_on_after, to_thread
from fastapi import Depends, Request
from sqlalchemy import Connection, select

from puzzlemill.bank.database import Database
from puzzlemill.bank.tables import banks
from puzzlemill.core.errors import ServiceError
from puzzlemill.core.settings import Settings
from puzzlemill.dispatch.pool import DeathError, Pool, usable_cores
from puzzlemill.web import tasks

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")

# More readers would only take turns at the interpreter, and each holds a connection.
_READERS = 4
_READ_SECONDS = 10
_MOST_IN_A_LANE = 4


class Lane(Enum):
    PLAYING = auto()
    """Questions, marking and pictures."""
    ORDERING = auto()
    """Reading jobs and word lists."""
    MAKING = auto()
    """Previews and replays."""
    EXPORTING = auto()


class Backend:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._database = Database(settings, has_answered=True, hasty=True)
        self._readers = CapacityLimiter(_READERS)
        size = max(2, min(usable_cores(), _MOST_IN_A_LANE))
        self._pools = {lane: Pool(size, settings) for lane in Lane}

    def __enter__(self) -> Self:
        self._pools[Lane.PLAYING].submit(tasks.warm_up)
        return self

    def __exit__(self, *_: object) -> None:
        for pool in self._pools.values():
            pool.close()
        self._database.close()

    async def read(
        self,
        transaction: Callable[Concatenate[Connection, _Args], _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        call = partial(self._database.read, transaction, *args, **keywords)
        return await self._within(
            min(_READ_SECONDS, self.settings.outage_seconds), call, self._readers
        )

    async def write(
        self,
        transaction: Callable[Concatenate[Connection, _Args], _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        call = partial(self._database.write, transaction, *args, **keywords)
        return await self._within(self.settings.outage_seconds, call, None)

    async def ping(self) -> None:
        await self.read(lambda connection: connection.execute(select(banks.c.id).limit(1)).all())

    async def compute(
        self,
        lane: Lane,
        task: Callable[_Args, _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        try:
            return await asyncio.wrap_future(
                self._pools[lane].submit(partial(task, *args, **keywords))
            )
        except DeathError:
            raise ServiceError(f"The process for {task.__name__} died, or overran.") from None

    async def _within(
        self, seconds: float, call: Callable[[], _Result], limiter: CapacityLimiter | None
    ) -> _Result:
        """A frozen server breaks no connection, so only a clock can tell that it is gone."""
        with move_on_after(seconds):
            return await to_thread.run_sync(call, abandon_on_cancel=True, limiter=limiter)
        raise ServiceError(f"The database {self._database} gave no answer in {seconds:g} s.")


async def _backend_of(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


TheBackend: TypeAlias = Annotated[Backend, Depends(_backend_of)]
