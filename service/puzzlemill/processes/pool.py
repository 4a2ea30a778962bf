"""A process pool that survives a process's death: only that call fails, and it is replaced.

Its processes are new interpreters running `child`, so it works from a notebook and from a script
with no `__main__` guard. The standard pools need that guard, or lose every call when one process
dies. Nothing is forked, so it works alike on every system.
"""

import logging
import math
import os
import pickle
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from puzzlemill.core.errors import ServiceError
from puzzlemill.core.settings import Settings
from puzzlemill.processes.handle import Child
from puzzlemill.processes.sharing import FairQueue, Ticket

_Result = TypeVar("_Result")

_WATCH_SECONDS = 0.25
_MOST_STARTS = 20
_IDLE_SECONDS = 600
_REPEAT_SECONDS = 60
# A call that is nearly done costs less to finish than its process does to replace.
_ABANDONED_SECONDS = 3

_log = logging.getLogger(__name__)
_started_early: list[Child] = []


class ProcessDiedError(Exception):
    """The process died during a call. `note` is the last that the call had sent, if any."""

    def __init__(self, note: Any, has_overrun: bool = False) -> None:
        self.note, self.has_overrun = note, has_overrun


@dataclass(eq=False)
class _Call(Ticket):
    function: Callable[..., Any]
    args: tuple[Any, ...]
    on_note: Callable[[Any], object] | None
    future: Future[Any] = field(default_factory=Future)
    child: Child | None = None
    wanted_until: float = math.inf


def usable_cores() -> int:
    """What `os.process_cpu_count` gives from Python 3.13 on, which a variable can override."""
    override = os.environ.get("PYTHON_CPU_COUNT", "")
    if override.isdecimal() and int(override):
        return int(override)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def started_early(count: int, preparation: Callable[[], object]) -> Iterator[None]:
    """Start processes for a pool that the block will make, so that they load meanwhile."""
    try:
        _started_early.extend(Child(False, preparation) for _ in range(count))
        yield
    finally:
        while _started_early:
            unused = _started_early.pop()
            unused.process.kill()
            unused.reap()


class Pool:
    """Starts processes as they are needed, and ends idle ones.

    `size` of them work at once, or else one a core. `sharing` says when there are more.
    """

    def __init__(
        self,
        size: int | None,
        settings: Settings,
        *,
        endless: bool = False,
        lazy: bool = False,
        shared_files: Sequence[int] = (),
    ) -> None:
        """A call is killed after `chunk_limit_seconds`, unless the pool is `endless`.

        Each process loads numba as it starts, unless the pool is `lazy`, and inherits the
        descriptors `shared_files`.
        """
        self._start_child = partial(Child, lazy, shared_files=shared_files)
        self.size = size or usable_cores()
        self._lease_seconds = settings.lease_seconds
        self._limit_seconds = math.inf if endless else settings.chunk_limit_seconds
        self._queue: FairQueue[_Call] = FairQueue(self.size)
        self._threads = ThreadPoolExecutor(self._queue.most_running, "puzzlemill")
        self._calls: dict[Future[Any], _Call] = {}
        self._children: list[Child] = []
        self._idle: list[Child] = []
        self._logged_at: dict[str, float] = {}
        self._lock = threading.Condition()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(
        self,
        function: Callable[..., _Result],
        *args: Any,
        owner: Hashable = None,
        on_note: Callable[[Any], object] | None = None,
    ) -> Future[_Result]:
        """Owners share the pool fairly. `on_note` answers each of the call's notes."""
        call = _Call(function, args, on_note, owner=owner)
        call.future.add_done_callback(self._calls.pop)
        with self._lock:
            if self._closed.is_set():
                raise ProcessDiedError(None)
            self._calls[call.future] = call
            self._queue.add(call)
            self._start_calls()
        return call.future

    def abandon(self, future: Future[Any]) -> None:
        """Cancel a waiting call. A running one gets a few more seconds, and is then killed."""
        with self._lock:
            if (call := self._calls.get(future)) is None:
                return
            call.wanted_until = min(call.wanted_until, time.monotonic() + _ABANDONED_SECONDS)
            was_waiting = self._queue.withdraw(call)
        if was_waiting:
            _drop(future)

    def has_room_for(self, owner: Hashable) -> bool:
        with self._lock:
            return self._queue.has_room_for(owner, time.monotonic())

    def wait_for_a_process(self, seconds: float) -> bool:
        """Whether fewer than `size` calls are running, now or within this time."""
        with self._lock:
            return self._lock.wait_for(lambda: len(self._queue.running) < self.size, seconds)

    def keep_started(self) -> list[int]:
        """Have `size` processes standing by, for a while longer, and return their ids."""
        with self._lock:
            self._discard_dead_idlers()
            while len(self._children) < self.size:
                self._idle.append(self._new_child())
            kept = self._children[: self.size]
            for child in set(kept).intersection(self._idle):
                child.deadline = time.monotonic() + _IDLE_SECONDS
            return [child.process.pid for child in kept]

    def close(self) -> None:
        """Stop at once. Whatever was being computed can be computed again."""
        with self._lock:
            self._closed.set()
            for child in self._children:
                child.process.kill()
            waiting = [call for call in self._queue.waiting if self._queue.withdraw(call)]
        for call in waiting:
            _drop(call.future)
        self._threads.shutdown()
        for child in self._children:
            child.reap()

    def _start_calls(self) -> None:
        while call := self._queue.next_to_start(now := time.monotonic()):
            if not (call.was_stopped or call.future.set_running_or_notify_cancel()):
                self._queue.withdraw(call)
                continue
            if (stopped := self._queue.start(call, now)) and stopped.child:
                stopped.child.process.kill()
            self._threads.submit(self._see_through, call)

    def _see_through(self, call: _Call) -> None:
        try:
            result, error = self._run_in_child(call), None
        except Exception as raised:
            result, error = None, raised
        with self._lock:
            if is_counted := call in self._queue.running:
                self._queue.running.remove(call)
            is_wanted = call.wanted_until == math.inf and not self._closed.is_set()
            if starts_again := not is_counted and is_wanted and isinstance(error, ProcessDiedError):
                self._queue.add(call)
            self._start_calls()
            self._lock.notify_all()
        if error is None:
            call.future.set_result(result)
        elif not starts_again:
            call.future.set_exception(error)

    def _run_in_child(self, call: _Call) -> Any:
        child, note = self._ready_child(), None
        with self._lock:
            call.child, call.began = child, time.monotonic()
            child.deadline = call.began + self._limit_seconds
        has_answered = False
        try:
            child.send((call.function, call.args))
            while (message := child.receive())[0] in ("note", "log"):
                if message[0] == "log":
                    self._log_once(*message[1])
                    continue
                note = message[1]
                child.send(call.on_note(note) if call.on_note else None)
            has_answered = True
        except (EOFError, OSError, pickle.UnpicklingError):
            raise ProcessDiedError(note, time.monotonic() > child.deadline) from None
        finally:
            self._take_back(call, child, has_answered)
        if message[0] == "error":
            raise message[1]
        return message[1]

    def _take_back(self, call: _Call, child: Child, has_answered: bool) -> None:
        with self._lock:
            call.child, call.began = None, math.inf
            if has_answered and call in self._queue.running:
                child.deadline = time.monotonic() + _IDLE_SECONDS
                self._idle.append(child)
                return
        child.process.kill()
        self._discard(child)

    def _watch(self) -> None:
        """Kill any process that overruns, is not wanted, or has been paused for a whole lease."""
        while not self._closed.wait(_WATCH_SECONDS):
            with self._lock:
                now, running = time.monotonic(), self._queue.running
                # The time that a call loses to spare processes does not count against its limit.
                lost = _WATCH_SECONDS * (1 - self.size / max(self.size, len(running)))
                for call in running:
                    if call.child:
                        call.child.deadline += lost
                        if now > call.wanted_until:
                            call.child.process.kill()
                for child in self._children:
                    if not child.is_paused():
                        child.awake_at = now
                    if now > min(child.deadline, child.awake_at + self._lease_seconds):
                        child.process.kill()
                self._start_calls()  # A call may have become slow.

    def _ready_child(self) -> Child:
        for _ in range(_MOST_STARTS):
            with self._lock:
                self._discard_dead_idlers()
                child = self._idle.pop() if self._idle else self._new_child()
            if child.wait_until_ready():
                return child
            # One that was killed is replaced, but one that fails by itself would fail again.
            if (status := self._discard(child)) > 0:
                break
        raise ServiceError(f"A worker process could not start: it exited with {status}.")

    def _new_child(self) -> Child:
        if self._closed.is_set():
            raise ProcessDiedError(None)
        child = _started_early.pop() if _started_early else self._start_child()
        child.awake_at = time.monotonic()
        self._children.append(child)
        return child

    def _discard_dead_idlers(self) -> None:
        for child in list(self._idle):
            # One that is about to be ended for idleness is not worth the race.
            if child.process.poll() is not None or child.deadline < time.monotonic() + 1:
                self._idle.remove(child)
                child.process.kill()
                self._discard(child)

    def _discard(self, child: Child) -> int:
        status = child.reap()
        with self._lock:
            self._children.remove(child)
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


def _drop(future: Future[Any]) -> None:
    """End a waiting call's future. That of a stopped call has begun, and cannot be cancelled."""
    if not future.cancel():
        future.set_exception(ProcessDiedError(None))
