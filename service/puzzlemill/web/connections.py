"""Connections: how many may be open, and how long a client may keep one waiting.

uvicorn bounds neither the wait for a request nor the wait for a client to read its answer, and at
its own limit on connections it refuses the newcomers, so silent clients would shut out all others.
Here the connection that has waited longest for its client is closed to make room.
"""

import asyncio
import sys
from collections.abc import Callable
from enum import Enum, auto
from http import HTTPStatus
from typing import Any, TypeAlias

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from puzzlemill.web.problems import problem

MOST_CONNECTIONS = 1000
REQUEST_SECONDS = 15
"""For all of a request's headers, and for any pause in its body."""
ANSWER_SECONDS = 60
"""For a client to take any more of an answer."""
SLOWEST_BODY = 1024
"""In bytes a second."""

# For the database, the lanes' pipes, and connections that are accepted but not yet counted.
_OTHER_FILES = 256

PassOn: TypeAlias = Callable[[int, bytes], bool]
"""Offers another process a socket and the start of its next request. True if it is taken."""


class _Awaited(Enum):
    """What a connection needs from its client."""

    HEADERS = auto()
    BODY = auto()
    READING = auto()


class Connections:
    """The open connections of one process."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self.pass_on: PassOn | None = None
        """While it is set, each connection is offered to it once, as a request begins."""
        # An ordered set, from the connection whose client has been quiet longest.
        self._open: dict[Connection, None] = {}

    def __len__(self) -> int:
        return len(self._open)

    def admit(self, newcomer: "Connection") -> None:
        if len(self._open) >= self._limit:
            closed = next((each for each in self._open if each.awaited), newcomer)
            closed.refuse(503, "The server has too many connections. Try again soon.")
            if closed is newcomer:
                return
        self._open[newcomer] = None

    def note_activity(self, connection: "Connection") -> None:
        if connection in self._open:
            self._open[connection] = self._open.pop(connection)

    def forget(self, connection: "Connection") -> None:
        self._open.pop(connection, None)

    def count_a_second(self) -> None:
        """Seconds are counted, not timed, so that a pause of the server's costs no client any."""
        for connection in list(self._open):
            connection.count_a_second()


class Connection(H11Protocol):
    def __init__(self, peers: Connections, received: bytes = b"", **uvicorns: Any) -> None:
        """`received` is what another process had read, if that has passed the connection on."""
        super().__init__(**uvicorns)
        self._peers, self._received = peers, received
        self._was_offered = bool(received)
        self._waited = 0.0
        self._unsent = 0

    @property
    def awaited(self) -> _Awaited | None:
        """None while it is the server's turn."""
        if self.transport.get_write_buffer_size():
            return _Awaited.READING
        if self.conn.their_state is h11.IDLE:
            return _Awaited.HEADERS
        if self.conn.their_state is not h11.SEND_BODY or self.flow.read_paused:
            return None
        return None if self.cycle.waiting_for_100_continue else _Awaited.BODY

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._peers.admit(self)
        if self._received and not transport.is_closing():
            self.data_received(self._received)

    def connection_lost(self, exc: Exception | None) -> None:
        self._peers.forget(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._has_moved_with(data):
            self.transport.abort()
            return
        before = self.cycle
        if self.awaited is _Awaited.BODY:
            self._credit(len(data) / SLOWEST_BODY)
        super().data_received(data)
        if self.cycle is not before:
            self._credit(self._waited)

    def resume_writing(self) -> None:
        self._credit(self._waited)
        super().resume_writing()

    def count_a_second(self) -> None:
        awaited, unsent = self.awaited, self.transport.get_write_buffer_size()
        if awaited is None or unsent < self._unsent:
            self._credit(self._waited)
        else:
            self._waited += 1
        self._unsent = unsent
        if self._waited > (ANSWER_SECONDS if awaited is _Awaited.READING else REQUEST_SECONDS):
            self.refuse(408, f"The request was too slow: it stalled for {REQUEST_SECONDS} seconds.")

    def refuse(self, status: int, detail: str) -> None:
        """Close at once, and say why unless an answer has already begun."""
        self._peers.forget(self)
        is_unanswered = self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE)
        if is_unanswered and self.awaited is not _Awaited.READING:
            self.transport.write(_last_answer(status, detail))
        self.transport.abort()

    def _has_moved_with(self, data: bytes) -> bool:
        """It can move only between requests, with nothing half read or still to be written."""
        if self._was_offered or self._peers.pass_on is None:
            return False
        if self.awaited is not _Awaited.HEADERS or self.conn.trailing_data[0]:
            return False
        self._was_offered = True
        return self._peers.pass_on(self.transport.get_extra_info("socket").fileno(), data)

    def _credit(self, seconds: float) -> None:
        self._waited = max(0, self._waited - seconds)
        self._peers.note_activity(self)


def _last_answer(status: int, detail: str) -> bytes:
    answer = problem(status, detail, headers={"Connection": "close", "Retry-After": "5"})
    headers = b"".join(b"%s: %s\r\n" % header for header in answer.raw_headers)
    phrase = HTTPStatus(status).phrase.encode()
    return b"HTTP/1.1 %d %s\r\n%s\r\n%s" % (status, phrase, headers, answer.body)


def connection_limit() -> int:
    """As many as the process may open files for, after raising its own limit if need be.

    Each may need two: its socket, and a file for a large body or a download.
    """
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = 2 * MOST_CONNECTIONS + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max(files - _OTHER_FILES, files // 4) // 2
