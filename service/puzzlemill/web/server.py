"""Listening: which addresses may be served, and running the app on one."""

import asyncio
import logging
import socket
from contextlib import nullcontext
from ipaddress import ip_address

from fastapi import FastAPI

from puzzlemill.core.errors import InputError
from puzzlemill.core.settings import Settings
from puzzlemill.processes.pool import usable_cores
from puzzlemill.services import deployment, keys
from puzzlemill.services.store import Store
from puzzlemill.web import handover
from puzzlemill.web.app import create_app
from puzzlemill.web.assistants import Assistants
from puzzlemill.web.lanes import Lanes
from puzzlemill.web.metrics import RequestTimes
from puzzlemill.web.serving import BACKLOG, Serving
from puzzlemill.web.store import AsyncStore

_USUAL_MOST_PROCESSES = 4
# More than a browser opens, so that one person never makes a server start another process.
_FEW_CONNECTIONS = 8
_TOLERATED_LAG_SECONDS = 0.05

_log = logging.getLogger(__name__)


class _Assisted(Serving):
    """The first process of a server that may have more."""

    def __init__(self, app: FastAPI, assistants: Assistants) -> None:
        super().__init__(app)
        self._assistants = assistants

    async def each_second(self, lag: float) -> None:
        await super().each_second(lag)
        if len(self.connections) > _FEW_CONNECTIONS and lag > _TOLERATED_LAG_SECONDS:
            self._assistants.add_one()
        self.connections.pass_on = self._assistants.take if self._assistants.ready else None
        # Those that were on their way to an assistant that has died.
        while not self._assistants.ready and self.adopt_one(self._assistants.incoming):
            pass

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._assistants.is_stopping, self.connections.pass_on = True, None
        await super().shutdown(sockets)
        if not self.force_exit:
            await asyncio.to_thread(self._assistants.wait_until_stopped)


def serve(
    settings: Settings, host: str, port: int, workers: int | None, processes: int | None = None
) -> None:
    processes = processes or min(usable_cores(), _USUAL_MOST_PROCESSES)
    with (
        Store(settings, is_server=True) as store,
        _listener(host, port, store) as listener,
    ):
        deployment.open_for_serving(store)
        address, port = listener.getsockname()[:2]
        is_beyond_loopback = not ip_address(address).is_loopback
        lanes, times = Lanes(settings), RequestTimes()
        app = create_app(AsyncStore(store), lanes, is_beyond_loopback, times)
        with (
            lanes,
            deployment.running_all_jobs(store, workers),
            Assistants(processes - 1, settings, is_beyond_loopback, times)
            if processes > 1 and handover.IS_POSSIBLE
            else nullcontext() as assistants,
        ):
            shown = f"[{address}]" if ":" in address else address
            _log.info("Serving on http://%s:%s", shown, port)
            (_Assisted(app, assistants) if assistants else Serving(app)).run([listener])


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
        listener = socket.create_server(address, family=family, backlog=BACKLOG)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(f"Cannot listen on port {port} of {host}: {cause}.") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
