"""Threads for the calls that would block the event loop.

Under load, waking a thread costs more than most reads do. So a thread takes the next call from a
queue by itself, and sleeps only when there is none. The standard library's pool does that too, but
would keep the process from ending while a frozen database held one of its threads.
"""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

_Result = TypeVar("_Result")


@dataclass
class _Call:
    function: Callable[[], Any]
    outcome: asyncio.Future[Any]
    is_running: bool = False
    is_abandoned: bool = False


class Threads:
    """Runs up to `most` calls at once, in the order in which they came."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._queue: SimpleQueue[_Call] = SimpleQueue()
        self._started = self._awaited = 0
        self._lock = threading.Lock()

    async def run(self, function: Callable[[], _Result]) -> _Result:
        """If cancelled, a waiting call is never made, and a running one gives up its place."""
        call = _Call(function, asyncio.get_running_loop().create_future())
        self._awaited += 1
        self._queue.put(call)
        try:
            self._start_if_needed()
            result: _Result = await call.outcome
            return result
        finally:
            self._awaited -= 1
            with self._lock:
                call.is_abandoned = True
                self._started -= call.is_running
            self._start_if_needed()

    def _start_if_needed(self) -> None:
        if self._started < min(self._awaited, self._most):
            threading.Thread(target=self._serve, daemon=True).start()
            self._started += 1

    def _serve(self) -> None:
        while self._see_through(self._queue.get()):
            pass

    def _see_through(self, call: _Call) -> bool:
        """False if another thread has taken this one's place meanwhile."""
        with self._lock:
            if call.is_abandoned:
                return True
            call.is_running = True
        try:
            result, error = call.function(), None
        except Exception as raised:
            result, error = None, raised
        with self._lock:
            if call.is_abandoned:
                return False
            call.is_running = False
        with suppress(RuntimeError):  # The loop has closed.
            call.outcome.get_loop().call_soon_threadsafe(_settle, call.outcome, result, error)
        return True


def _settle(outcome: asyncio.Future[Any], result: object, error: Exception | None) -> None:
    if outcome.cancelled():
        return
    if error is None:
        outcome.set_result(result)
    else:
        outcome.set_exception(error)
