"""Quick use cases, run in threads for routes to await. Those that compute go to `lanes`."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Annotated, Concatenate, ParamSpec, Self, TypeAlias, TypeVar

from anyio import Lock
from fastapi import Depends, HTTPException, Request

from puzzlemill.core.errors import ServiceError
from puzzlemill.services.keys import Key, find_key, has_keys
from puzzlemill.services.store import Store
from puzzlemill.web.threads import Threads

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")

READ_SECONDS = 10
# More readers would only take turns at the interpreter, and each holds a connection.
_READERS = 4
_WRITERS = 40


class AsyncStore:
    """Calls a use case with the server's `Store` as its first argument.

    A request that came with a key has a copy of its own, which is confined to the key's bank. It
    looks the key up again at each use, so a long poll or a slow upload cannot outlast its key.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.settings = store.settings
        self._readers, self._writers = Threads(_READERS), Threads(_WRITERS)
        self.polling = Lock()
        """Held for each look of a long poll, so that all of them take only one reader's place."""
        self.key: Key | None = None
        self._token = ""
        self._next_look: asyncio.Future[bool] | None = None

    async def for_token(self, token: str) -> Self:
        key, own = _known(await self.read(find_key, token)), copy(self)
        own.key, own._token, own.store = key, token, self.store.confined_to(key.bank)
        return own

    async def has_keys(self) -> bool:
        """Requests share a look at the keys, but only one that begins after they came."""
        if (look := self._next_look) is None:
            look = self._next_look = asyncio.ensure_future(self.read(self._look_for_keys))
            look.add_done_callback(self._forget_look)
        return await asyncio.shield(look)

    def _look_for_keys(self, store: Store) -> bool:
        self._next_look = None
        return has_keys(store)

    def _forget_look(self, look: asyncio.Future[bool]) -> None:
        """For one that timed out before it could begin."""
        if self._next_look is look:
            self._next_look = None

    async def confirm_key(self) -> None:
        if self.key:
            await self.read(lambda store: None)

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
        return await self._within(self.settings.outage_seconds, call, self._writers)

    async def _within(
        self, seconds: float, call: Callable[[], _Result], threads: Threads
    ) -> _Result:
        """A frozen database breaks no connection, so only a timeout can tell that it is gone."""

        def call_if_allowed() -> _Result:
            if self.key:
                _known(find_key(self.store, self._token))
            return call()

        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await threads.run(call_if_allowed)
        raise ServiceError(f"The database {self.store} gave no answer in {seconds:g} s.")


def unauthorized(cause: str) -> HTTPException:
    advice = "Send it as Authorization: Bearer TOKEN."
    return HTTPException(401, f"{cause} {advice}", {"WWW-Authenticate": "Bearer"})


def _known(key: Key | None) -> Key:
    if key is None:
        raise unauthorized("That key is unknown, or has been removed. Ask for a new one.")
    return key


async def store_of(request: Request) -> AsyncStore:
    store: AsyncStore = getattr(request.state, "store", request.app.state.store)
    return store


TheStore: TypeAlias = Annotated[AsyncStore, Depends(store_of)]
