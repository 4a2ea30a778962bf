"""Computing, in other processes than the server's, which only moves rows and bytes.

So no work can slow the reads. Each sort of work has a lane of its own, so that slow work cannot get
in the way of quick work.
"""

import asyncio
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Annotated, Any, ParamSpec, Self, TypeAlias, TypeVar

from fastapi import Depends, Request

from puzzlemill.core.errors import InputError, ServiceError
from puzzlemill.core.settings import Settings
from puzzlemill.dispatch.pool import DeathError, Pool, usable_cores
from puzzlemill.web import tasks

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")

_MOST_IN_A_LANE = 4


class Lane(Enum):
    PLAYING = auto()
    """Questions, marking and pictures."""
    ORDERING = auto()
    """Reading jobs and word lists."""
    MAKING = auto()
    """Previews and replays."""
    EXPORTING = auto()


class Lanes:
    def __init__(self, settings: Settings) -> None:
        size = max(2, min(usable_cores(), _MOST_IN_A_LANE))
        self.pools = {lane: Pool(size, settings, lazy=True) for lane in Lane}
        self.stopping = asyncio.Event()

    def __enter__(self) -> Self:
        self.pools[Lane.PLAYING].submit(tasks.warm_up)
        return self

    def __exit__(self, *_: object) -> None:
        for pool in self.pools.values():
            pool.close()


class _Computer:
    """Does a request's work, for as long as its client waits and the server runs."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._lanes: Lanes = request.app.state.lanes

    async def __call__(
        self,
        lane: Lane,
        task: Callable[_Args, _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        pool = self._lanes.pools[lane]
        call = pool.submit(partial(task, *args, **keywords))
        result = asyncio.wrap_future(call)
        hang_up = asyncio.create_task(self._hang_up())
        stop = asyncio.create_task(self._lanes.stopping.wait())
        try:
            await _first_of(result, hang_up, stop)
            if result.done():
                return result.result()
            # It may be writing in the request's folder, which is not to be cleared away before.
            pool.abandon(call)
            await _first_of(result, stop)
            raise AbandonedError
        except DeathError as death:
            if death.has_overrun:
                raise InputError(
                    "This takes longer than the server allows. Ask for less."
                ) from None
            raise ServiceError(f"The process for {task.__name__} died.") from None
        finally:
            for each in (hang_up, stop):
                each.cancel()
            result.cancel()

    async def _hang_up(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass


async def _first_of(*awaited: asyncio.Future[Any]) -> None:
    await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)


class AbandonedError(Exception):
    """The server is stopping, or else nobody is left to hear the answer."""


async def _computer_for(request: Request) -> _Computer:
    return _Computer(request)


Compute: TypeAlias = Annotated[_Computer, Depends(_computer_for)]
