"""A process pool that survives a process's death: only that call fails, and it is replaced.

Its processes are new interpreters running `child`, so it works from a notebook and from a script
with no `__main__` guard. The standard pools need that guard, or lose every call when one process
dies.
"""

import logging
import math
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, LifoQueue
from typing import IO, Any, TypeVar, cast
from weakref import WeakKeyDictionary

from puzzlemill.core.errors import ServiceError
from puzzlemill.core.settings import Settings

_Result = TypeVar("_Result")

_WATCH_SECONDS = 0.25
_MOST_STARTS = 20
_IDLE_SECONDS = 600
_REPEAT_SECONDS = 60
# A call that is nearly done costs less to finish than its process does to replace.
_ABANDONED_SECONDS = 3

_log = logging.getLogger(__name__)


class ProcessDiedError(Exception):
    """The process died during a call. `note` is the last that the call had sent, if any."""

    def __init__(self, note: Any, has_overrun: bool = False) -> None:
        self.note, self.has_overrun = note, has_overrun


@dataclass
class _Call:
    function: Callable[..., Any]
    args: tuple[Any, ...]
    wanted_until: float = math.inf


def usable_cores() -> int:
    """What `os.process_cpu_count` gives from Python 3.13 on, which a variable can override."""
    override = os.environ.get("PYTHON_CPU_COUNT", "")
    if override.isdecimal() and int(override):
        return int(override)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Pool:
    """Starts processes as they are needed, up to `size` or else one a core, and ends idle ones."""

    def __init__(
        self, size: int | None, settings: Settings, *, endless: bool = False, lazy: bool = False
    ) -> None:
        """A call is killed after `chunk_limit_seconds`, unless the pool is `endless`.

        Each process loads numba as it starts, unless the pool is `lazy`.
        """
        self._is_lazy = lazy
        self.size = size or usable_cores()
        self._lease_seconds = settings.lease_seconds
        self._limit_seconds = math.inf if endless else settings.chunk_limit_seconds
        self._threads = ThreadPoolExecutor(self.size, "puzzlemill")
        self._idle: LifoQueue[_Child] = LifoQueue()
        self._children: set[_Child] = set()
        self._calls: WeakKeyDictionary[Future[Any], _Call] = WeakKeyDictionary()
        self._logged_at: dict[str, float] = {}
        self._lock = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, function: Callable[..., _Result], *args: Any) -> Future[_Result]:
        call = _Call(function, args)
        future: Future[_Result] = self._threads.submit(self._run_in_child, call)
        self._calls[future] = call
        return future

    def abandon(self, future: Future[Any]) -> None:
        """Cancel a waiting call. A running one gets a few more seconds, and is then killed."""
        future.cancel()
        self._calls[future].wanted_until = time.monotonic() + _ABANDONED_SECONDS

    def close(self) -> None:
        """Stop at once. Whatever was being computed can be computed again."""
        with self._lock:
            self._closed.set()
            for child in self._children:
                child.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for child in self._children:
            child.reap()

    def _run_in_child(self, call: _Call) -> Any:
        child = self._living_child()
        child.call, child.overruns_at = call, time.monotonic() + self._limit_seconds
        note = None
        try:
            child.send((call.function, call.args))
            while (message := child.receive())[0] in ("note", "log"):
                if message[0] == "note":
                    note = message[1]
                else:
                    self._log_once(*message[1])
        except (EOFError, OSError, pickle.UnpicklingError):
            self._discard(child)
            raise ProcessDiedError(note, time.monotonic() > child.overruns_at) from None
        with self._lock:
            child.call, child.overruns_at = None, time.monotonic() + _IDLE_SECONDS
        self._idle.put(child)
        if message[0] == "error":
            raise message[1]
        return message[1]

    def _watch(self) -> None:
        """Kill any process that overruns, is not wanted, or has been paused for a whole lease."""
        while not self._closed.wait(_WATCH_SECONDS):
            with self._lock:
                now = time.monotonic()
                for child in self._children:
                    if not child.is_paused():
                        child.awake_at = now
                    wanted_until = child.call.wanted_until if child.call else math.inf
                    if now > min(
                        child.overruns_at, wanted_until, child.awake_at + self._lease_seconds
                    ):
                        child.process.kill()

    def _living_child(self) -> "_Child":
        with suppress(Empty):
            while True:
                child = self._idle.get_nowait()
                # One that is about to be ended for idleness is not worth the race.
                if child.process.poll() is None and child.overruns_at > time.monotonic() + 1:
                    return child
                self._discard(child)
        for _ in range(_MOST_STARTS):
            child = self._new_child()
            with suppress(EOFError):
                child.receive()
                return child
            # One that was killed is replaced, but one that fails by itself would fail again.
            if (status := self._discard(child)) > 0:
                break
        raise ServiceError(f"A worker process could not start: it exited with {status}.")

    def _new_child(self) -> "_Child":
        with self._lock:
            if self._closed.is_set():
                raise ProcessDiedError(None)
            child = _Child(self._is_lazy)
            self._children.add(child)
            return child

    def _discard(self, child: "_Child") -> int:
        status = child.reap()
        with self._lock:
            self._children.discard(child)
        return status

    def _log_once(self, level: int, text: str) -> None:
        """Log a process's message, unless another process has just logged the same."""
        with self._lock:
            now = time.monotonic()
            recent = {
                said: at for said, at in self._logged_at.items() if at > now - _REPEAT_SECONDS
            }
            if text not in recent:
                _log.log(level, "%s", text)
            self._logged_at = {text: now} | recent


class _Child:
    def __init__(self, lazy: bool) -> None:
        path = os.pathsep.join(filter(None, sys.path))
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-c",
                f"from puzzlemill.processes.child import serve; serve({lazy})",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
            # Ctrl-C is for the parent to handle. A new session would also escape its niceness.
            process_group=0,
        )
        self._to = cast(IO[bytes], self.process.stdin)
        self._from = cast(IO[bytes], self.process.stdout)
        self.call: _Call | None = None
        self.overruns_at, self.awake_at = math.inf, time.monotonic()

    def is_paused(self) -> bool:
        try:
            peek = os.WSTOPPED | os.WNOHANG | os.WNOWAIT
            return os.waitid(os.P_PID, self.process.pid, peek) is not None
        except (AttributeError, ChildProcessError):  # Not every system can tell.
            return False

    def send(self, call: object) -> None:
        pickle.dump(call, self._to)
        self._to.flush()

    def receive(self) -> tuple[str, Any]:
        message: tuple[str, Any] = pickle.load(self._from)
        return message

    def reap(self) -> int:
        with suppress(OSError):
            self._to.close()
        self._from.close()
        return self.process.wait()
