"""A pool of local processes that tells which call a dead one was making, and replaces it.

Its processes are new interpreters running `child`, so it works from a notebook and from a script
with no `__main__` guard. The standard pools need that guard, or lose every call when one process
dies.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, TypeVar, cast

from puzzlemill.core.errors import ServiceError

_Result = TypeVar("_Result")

_log = logging.getLogger(__name__)


class DeathError(Exception):
    """The process died during a call. `note` is the last that the call had sent, if any."""

    def __init__(self, note: Any) -> None:
        self.note = note


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Pool:
    """Starts up to `size` processes as they are needed."""

    def __init__(self, size: int, limit_seconds: float) -> None:
        self.size = size
        self._limit_seconds = limit_seconds
        self._threads = ThreadPoolExecutor(size, "puzzlemill")
        self._idle: SimpleQueue[_Child] = SimpleQueue()
        self._children: set[_Child] = set()
        self._logged: set[str] = set()
        self._lock = threading.Lock()
        self._is_closed = False

    def submit(self, function: Callable[..., _Result], *args: Any) -> Future[_Result]:
        return self._threads.submit(self._call, function, args)

    def close(self) -> None:
        """Stop at once. Whatever was being computed can be computed again."""
        with self._lock:
            self._is_closed = True
            for child in self._children:
                child.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for child in self._children:
            child.bury()

    def _call(self, function: Callable[..., _Result], args: tuple[Any, ...]) -> _Result:
        child = self._living_child()
        overrun = threading.Timer(self._limit_seconds, child.process.kill)
        overrun.daemon = True
        overrun.start()
        note = None
        try:
            child.send((function, args))
            while (message := child.receive())[0] in ("note", "log"):
                if message[0] == "note":
                    note = message[1]
                else:
                    self._log_once(*message[1])
        except (EOFError, OSError, pickle.UnpicklingError):
            self._discard(child)
            raise DeathError(note) from None
        finally:
            overrun.cancel()
        self._idle.put(child)
        if message[0] == "error":
            raise message[1]
        return cast(_Result, message[1])

    def _living_child(self) -> "_Child":
        while True:
            try:
                return self._idle.get_nowait()
            except Empty:
                child = self._new_child()
            with suppress(EOFError):
                child.receive()
                return child
            # One that was killed is replaced, but one that fails by itself would fail again.
            if (status := self._discard(child)) > 0:
                raise ServiceError(f"A worker process could not start: it exited with {status}.")

    def _new_child(self) -> "_Child":
        with self._lock:
            if self._is_closed:
                raise DeathError(None)
            child = _Child()
            self._children.add(child)
            return child

    def _discard(self, child: "_Child") -> int:
        status = child.bury()
        with self._lock:
            self._children.discard(child)
        return status

    def _log_once(self, level: int, text: str) -> None:
        with self._lock:
            if text not in self._logged:
                self._logged.add(text)
                _log.log(level, "%s", text)


class _Child:
    def __init__(self) -> None:
        path = os.pathsep.join(filter(None, sys.path))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from puzzlemill.dispatch.child import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the parent to handle.
        )
        self._to = cast(IO[bytes], self.process.stdin)
        self._from = cast(IO[bytes], self.process.stdout)

    def send(self, call: object) -> None:
        pickle.dump(call, self._to)
        self._to.flush()

    def receive(self) -> tuple[str, Any]:
        message: tuple[str, Any] = pickle.load(self._from)
        return message

    def bury(self) -> int:
        with suppress(OSError):
            self._to.close()
        self._from.close()
        return self.process.wait()
