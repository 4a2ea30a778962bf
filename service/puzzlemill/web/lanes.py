"""Lanes: pools of processes for the use cases that compute.

The server's own process only moves rows and bytes, so no computing can slow its reads. Each sort of
work has a lane of its own, so that slow work never queues ahead of quick work.
"""

import asyncio
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Annotated, Any, ParamSpec, Self, TypeAlias, TypeVar

from fastapi import Depends, Request

from puzzlemill.core.errors import InputError, ServiceError
from puzzlemill.core.settings import Settings
from puzzlemill.processes.pool import Pool, ProcessDiedError, usable_cores
from puzzlemill.services.kinds import load_kinds
from puzzlemill.services.steps import Steps, finish
from puzzlemill.web.store import AsyncStore, store_of

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")

FEWEST_IN_A_LANE = 2
_MOST_IN_A_LANE = 4
# Most calls are over by then, and watching for a hang-up would cost more than they do.
_UNWATCHED_SECONDS = 0.1


class Lane(Enum):
    PLAYING = auto()
    """Questions, marking and pictures."""
    HINTING = auto()
    """Hints, some of which need a search."""
    READING = auto()
    """Reading jobs and word lists."""
    MAKING = auto()
    """Previews and replays."""
    EXPORTING = auto()
    """Exporting and verifying whole banks."""


class Lanes:
    def __init__(self, settings: Settings, most: int = _MOST_IN_A_LANE) -> None:
        size = max(FEWEST_IN_A_LANE, min(usable_cores(), most))
        self.pools = {lane: Pool(size, settings, lazy=True) for lane in Lane}
        self.stopping = asyncio.Event()

    def __enter__(self) -> Self:
        self.pools[Lane.PLAYING].submit(load_kinds)
        return self

    def __exit__(self, *_: object) -> None:
        for pool in self.pools.values():
            pool.close()


class _Computer:
    """Does a request's work, for as long as its client waits and the server runs."""

    def __init__(self, request: Request, store: AsyncStore) -> None:
        self._request, self._store = request, store
        self._lanes: Lanes = request.app.state.lanes

    async def __call__(
        self,
        lane: Lane,
        task: Callable[_Args, _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        await self._store.confirm_key()
        pool = self._lanes.pools[lane]
        call = pool.submit(partial(task, *args, **keywords))
        result = asyncio.wrap_future(call)
        try:
            await asyncio.wait([result], timeout=_UNWATCHED_SECONDS)
            if not result.done():
                await self._watch(result, partial(pool.abandon, call))
            return result.result()
        except ProcessDiedError as death:
            if death.has_overrun:
                raise InputError(
                    "This takes longer than the server allows. Ask for less."
                ) from None
            raise ServiceError(f"A process of the lane {lane.name} died.") from None
        finally:
            result.cancel()

    async def steps(
        self,
        lane: Lane,
        task: Callable[_Args, Steps[Any, _Result]],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        """The same for a use case that yields its progress, which nobody is there to watch."""
        return await self(lane, _finish_steps, partial(task, *args, **keywords))

    async def _watch(self, result: asyncio.Future[Any], abandon: Callable[[], None]) -> None:
        """Wait for the result, unless the client hangs up or the server stops."""
        hang_up = asyncio.create_task(self._hang_up())
        stop = asyncio.create_task(self._lanes.stopping.wait())
        try:
            await _first_of(result, hang_up, stop)
            if result.done():
                return
            # The call may be writing in the request's scratch folder, so wait until it has stopped.
            abandon()
            await _first_of(result, stop)
            raise AbandonedError
        finally:
            for each in (hang_up, stop):
                each.cancel()

    async def _hang_up(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass


def _finish_steps(start: Callable[[], Steps[Any, _Result]]) -> _Result:
    return finish(start())


async def _first_of(*awaited: asyncio.Future[Any]) -> None:
    await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)


class AbandonedError(Exception):
    """The server is stopping, or the client has hung up."""


async def _computer_for(request: Request) -> _Computer:
    return _Computer(request, await store_of(request))


Compute: TypeAlias = Annotated[_Computer, Depends(_computer_for)]
