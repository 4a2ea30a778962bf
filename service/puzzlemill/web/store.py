"""Quick use cases, run in threads for routes to await. Those that compute go to `lanes`."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Concatenate, ParamSpec, TypeAlias, TypeVar

from anyio import CapacityLimiter, move_on_after, to_thread
from fastapi import Depends, Request

from puzzlemill.core.errors import ServiceError
from puzzlemill.services.store import Store

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")

READ_SECONDS = 10
# More readers would only take turns at the interpreter, and each holds a connection.
_READERS = 4


class AsyncStore:
    """Calls a use case with the server's `Store` as its first argument."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.settings = store.settings
        self._readers = CapacityLimiter(_READERS)

    async def read(
        self,
        use_case: Callable[Concatenate[Store, _Args], _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        call = partial(use_case, self.store, *args, **keywords)
        seconds = min(READ_SECONDS, self.settings.outage_seconds)
        return await self._within(seconds, call, self._readers)

    async def write(
        self,
        use_case: Callable[Concatenate[Store, _Args], _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        """It may wait for a lock, so it does not take a reader's place."""
        call = partial(use_case, self.store, *args, **keywords)
        return await self._within(self.settings.outage_seconds, call, None)

    async def _within(
        self, seconds: float, call: Callable[[], _Result], limiter: CapacityLimiter | None
    ) -> _Result:
        """A frozen database breaks no connection, so only a timeout can tell that it is gone."""
        with move_on_after(seconds):
            return await to_thread.run_sync(call, abandon_on_cancel=True, limiter=limiter)
        raise ServiceError(f"The database {self.store} gave no answer in {seconds:g} s.")


async def _store_of(request: Request) -> AsyncStore:
    store: AsyncStore = request.app.state.store
    return store


TheStore: TypeAlias = Annotated[AsyncStore, Depends(_store_of)]
