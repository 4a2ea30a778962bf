"""Listening: which addresses may be served, and running the app on one."""

import gc
import logging
import socket
from functools import partial
from ipaddress import ip_address
from typing import cast

import uvicorn

from puzzlemill.core.errors import InputError
from puzzlemill.core.settings import Settings
from puzzlemill.services import deployment, keys
from puzzlemill.services.store import Store
from puzzlemill.web.app import create_app
from puzzlemill.web.connections import Connection, Connections, connection_limit
from puzzlemill.web.lanes import Lanes
from puzzlemill.web.store import READ_SECONDS, AsyncStore

_BACKLOG = 2048
# A flood is accepted a little at a time, or it would use up the files before any was closed.
_ACCEPTED_AT_ONCE = 16
_TICKS_A_SECOND = 10

_log = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    def __init__(self, store: AsyncStore, lanes: Lanes, is_beyond_loopback: bool) -> None:
        self._lanes, self._connections = lanes, Connections(connection_limit())
        config = uvicorn.Config(
            create_app(store, lanes, is_beyond_loopback),
            http=cast(type[Connection], partial(Connection, self._connections)),
            backlog=_ACCEPTED_AT_ONCE,
            # Its warnings are of malformed requests, with which any client could fill the log.
            log_level="error",
            lifespan="off",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=READ_SECONDS + 1,
            # Unless these are given, it reads other programs' variables, such as WEB_CONCURRENCY.
            workers=1,
            proxy_headers=False,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """asyncio has one number for the system's queue and for how many it accepts at once."""
        await super().startup(sockets)
        for listener in sockets or ():
            listener.listen(_BACKLOG)

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_A_SECOND == 0:
            self._connections.count_a_second()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Requests that wait for a lane are told to come again, so that none is cut off."""
        self._lanes.stopping.set()
        await super().shutdown(sockets)


def serve(settings: Settings, host: str, port: int, workers: int | None) -> None:
    with (
        Store(settings, is_server=True) as store,
        _listener(host, port, store) as listener,
    ):
        deployment.open_for_serving(store)
        lanes = Lanes(settings)
        address, port = listener.getsockname()[:2]
        server = _Server(AsyncStore(store), lanes, not ip_address(address).is_loopback)
        with lanes, deployment.running_all_jobs(store, workers):
            shown = f"[{address}]" if ":" in address else address
            _log.info("Serving on http://%s:%s", shown, port)
            gc.freeze()  # Or each full collection would go through all that has been loaded.
            server.run([listener])


def require_guard(address: str, store: Store) -> None:
    if not (ip_address(address).is_loopback or store.settings.token or keys.has_keys(store)):
        raise InputError(
            f"Other machines could reach {address}, so it needs a token. Set PUZZLEMILL_TOKEN to a "
            "long random secret, or add a key with `puzzlemill keys add`."
        )


def _listener(host: str, port: int, store: Store) -> socket.socket:
    try:
        found = socket.getaddrinfo(
            host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
        # Where a name has both kinds of address, more clients try the IPv4 one.
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    except (OSError, UnicodeError):
        raise InputError(f"{host!r} is not an address. Give one such as 127.0.0.1.") from None
    require_guard(str(address[0]), store)
    try:
        listener = socket.create_server(address, family=family, backlog=_BACKLOG)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(f"Cannot listen on port {port} of {host}: {cause}.") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
