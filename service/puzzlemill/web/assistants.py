"""Assistants: further processes that answer requests when one cannot keep up.

The first process alone listens, and passes a share of its connections on. A server keeps nothing
but in its database, so an assistant needs only the settings, and reports only its request times.
"""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from itertools import count
from typing import NamedTuple, Self

from puzzlemill.core.settings import Settings
from puzzlemill.processes import child
from puzzlemill.processes.pool import Pool
from puzzlemill.services.store import Store
from puzzlemill.web.app import create_app
from puzzlemill.web.handover import Handover
from puzzlemill.web.lanes import FEWEST_IN_A_LANE, Lanes
from puzzlemill.web.metrics import RequestTimes, Timing
from puzzlemill.web.serving import STOPPING_SECONDS, Serving
from puzzlemill.web.store import AsyncStore

_log = logging.getLogger(__name__)


class _Report(NamedTuple):
    """From an assistant, each second and whenever it is asked for the metrics."""

    timings: list[Timing]
    takes_connections: bool
    wants_metrics: bool


class _Reply(NamedTuple):
    metrics: bytes
    is_stopping: bool


class Assistants:
    """The first process's side: up to `most` of them, which stay until the server stops."""

    def __init__(
        self, most: int, settings: Settings, is_beyond_loopback: bool, times: RequestTimes
    ) -> None:
        self._most, self._times = most, times
        self._outgoing, self.incoming = Handover.pair()
        descriptor = self.incoming.end.fileno()
        self._arguments = settings, is_beyond_loopback, descriptor
        self._pool = Pool(most, settings, endless=True, lazy=True, shared_files=[descriptor])
        self._running: dict[int, Future[None]] = {}
        self._is_ready: dict[int, bool] = {}
        """Whether each takes connections, once it has started."""
        self._numbers, self._turns = count(), count()
        self.is_stopping = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.is_stopping = True
        self._pool.close()
        self._outgoing.end.close()
        self.incoming.end.close()

    @property
    def ready(self) -> int:
        return sum(self._is_ready.copy().values())

    def add_one(self) -> None:
        """Unless there are enough, or one is still starting."""
        if self.ready == len(self._running) < self._most:
            number = next(self._numbers)
            call = self._pool.submit(_assist, *self._arguments, on_note=self._reply_to(number))
            self._running[number] = call
            call.add_done_callback(lambda _: self._forget(number))

    def take(self, descriptor: int, received: bytes) -> bool:
        """Whether a connection has gone to them. The first process has its turn too."""
        is_their_turn = next(self._turns) % (self.ready + 1) > 0
        return is_their_turn and self._outgoing.put(descriptor, received)

    def wait_until_stopped(self) -> None:
        """They finish their answers once `is_stopping` is set, which they learn within a second."""
        started = [call for each, call in self._running.copy().items() if each in self._is_ready]
        wait(started, STOPPING_SECONDS + 2)

    def _reply_to(self, number: int) -> Callable[[_Report], _Reply]:
        def reply(report: _Report) -> _Reply:
            self._is_ready[number] = report.takes_connections
            for timing in report.timings:
                self._times.add(timing)
            return _Reply(self._times.text() if report.wants_metrics else b"", self.is_stopping)

        return reply

    def _forget(self, number: int) -> None:
        self._is_ready.pop(number, None)
        error = self._running.pop(number).exception()
        if not self.is_stopping:
            _log.warning("A process that answers requests stopped (%r).", error)


class _RelayedTimes:
    """An assistant's request times, which the first process adds to its own."""

    def __init__(self) -> None:
        self.takes_connections = True
        self._unreported: list[Timing] = []
        self._reporting = threading.Lock()

    def add(self, timing: Timing) -> None:
        self._unreported.append(timing)

    def text(self) -> bytes:
        return self.report(wants_metrics=True).metrics

    def report(self, wants_metrics: bool = False) -> _Reply:
        with self._reporting:
            timings = self._unreported.copy()
            del self._unreported[: len(timings)]
            reply: _Reply = child.note(_Report(timings, self.takes_connections, wants_metrics))
            return reply


class _Assistant(Serving):
    def __init__(
        self, store: Store, lanes: Lanes, is_beyond_loopback: bool, incoming: Handover
    ) -> None:
        self._incoming, self._times = incoming, _RelayedTimes()
        super().__init__(create_app(AsyncStore(store), lanes, is_beyond_loopback, self._times))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        asyncio.get_running_loop().add_reader(self._incoming.end, self.adopt_one, self._incoming)

    async def each_second(self, lag: float) -> None:
        await super().each_second(lag)
        self.should_exit |= (await asyncio.to_thread(self._times.report)).is_stopping

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._times.takes_connections = False
        await asyncio.to_thread(self._times.report)
        asyncio.get_running_loop().remove_reader(self._incoming.end)
        await super().shutdown()


def _assist(settings: Settings, is_beyond_loopback: bool, descriptor: int) -> None:
    with (
        Store(settings, is_server=True, has_answered=True) as store,
        Lanes(settings, FEWEST_IN_A_LANE) as lanes,
        socket.socket(fileno=descriptor) as end,
    ):
        _Assistant(store, lanes, is_beyond_loopback, Handover(end)).run()
