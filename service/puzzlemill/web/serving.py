"""What each of a server's processes does: run the app on the connections that it has."""

import asyncio
import gc
import socket
import time
from functools import partial
from typing import cast

import uvicorn
from fastapi import FastAPI

from puzzlemill.web.connections import Connection, Connections, connection_limit
from puzzlemill.web.handover import Handover
from puzzlemill.web.lanes import Lanes
from puzzlemill.web.store import READ_SECONDS

BACKLOG = 2048
STOPPING_SECONDS = READ_SECONDS + 1

# A flood is accepted a little at a time, or it would use up the files before any was closed.
_ACCEPTED_AT_ONCE = 16
_TICKS_A_SECOND = 10


class Serving(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        self.connections = Connections(connection_limit())
        self._lanes: Lanes = app.state.lanes
        self._new_connection = partial(Connection, self.connections)
        self._adoptions: set[asyncio.Task[object]] = set()
        self._second_began = time.monotonic()
        config = uvicorn.Config(
            app,
            http=cast(type[Connection], self._new_connection),
            backlog=_ACCEPTED_AT_ONCE,
            # Its warnings are of malformed requests, with which any client could fill the log.
            log_level="error",
            lifespan="off",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=STOPPING_SECONDS,
            # Unless these are given, it reads other programs' variables, such as WEB_CONCURRENCY.
            workers=1,
            proxy_headers=False,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """asyncio has one number for the system's queue and for how many it accepts at once."""
        await super().startup(sockets)
        for listener in sockets or ():
            listener.listen(BACKLOG)
        gc.freeze()  # Or each full collection would go through all that has been loaded.

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_A_SECOND == 0:
            began, self._second_began = self._second_began, time.monotonic()
            await self.each_second(lag=self._second_began - began - 1)
        return await super().on_tick(counter)

    async def each_second(self, lag: float) -> None:
        """A second is counted in ticks, which run late by `lag` when the loop has much to do."""
        self.connections.count_a_second()

    def adopt_one(self, handover: Handover) -> bool:
        """Serve the next connection that waits there. False if none does."""
        if (taken := handover.take()) is None:
            return False
        client, received = taken
        new = partial(
            self._new_connection,
            received,
            config=self.config,
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        task = asyncio.create_task(asyncio.get_running_loop().connect_accepted_socket(new, client))
        self._adoptions.add(task)
        task.add_done_callback(self._adoptions.discard)
        return True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Requests that wait for a lane are told to come again, so that none is cut off."""
        self._lanes.stopping.set()
        await super().shutdown(sockets)
