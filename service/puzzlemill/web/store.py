"""The database, for routes to await."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Concatenate, ParamSpec, TypeAlias, TypeVar

from anyio import CapacityLimiter, move_on_after, to_thread
from fastapi import Depends, Request
from sqlalchemy import Connection, select

from puzzlemill.bank.database import Database
from puzzlemill.bank.tables import banks
from puzzlemill.core.errors import ServiceError

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")

READ_SECONDS = 10
# More readers would only take turns at the interpreter, and each holds a connection.
_READERS = 4


class Store:
    def __init__(self, database: Database) -> None:
        self.settings = database.settings
        self._database = database
        self._readers = CapacityLimiter(_READERS)

    async def read(
        self,
        transaction: Callable[Concatenate[Connection, _Args], _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        call = partial(self._database.read, transaction, *args, **keywords)
        seconds = min(READ_SECONDS, self.settings.outage_seconds)
        return await self._within(seconds, call, self._readers)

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

    async def _within(
        self, seconds: float, call: Callable[[], _Result], limiter: CapacityLimiter | None
    ) -> _Result:
        """A frozen server breaks no connection, so only a clock can tell that it is gone."""
        with move_on_after(seconds):
            return await to_thread.run_sync(call, abandon_on_cancel=True, limiter=limiter)
        raise ServiceError(f"The database {self._database} gave no answer in {seconds:g} s.")


async def _store_of(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


TheStore: TypeAlias = Annotated[Store, Depends(_store_of)]
