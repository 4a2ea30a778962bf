"""Moving an open connection to another process, unseen by its client."""

import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

# Windows cannot send a socket this way, and macOS may lose one that its sender has closed.
IS_POSSIBLE = sys.platform == "linux"

_MOST_BYTES = 2**14


@dataclass(frozen=True)
class Handover:
    """One end of a queue of connections, each with the bytes that have been read from it.

    Any number of processes may share an end, and none of them ever waits on it.
    """

    end: socket.socket

    def __post_init__(self) -> None:
        self.end.setblocking(False)

    @classmethod
    def pair(cls) -> tuple[Self, Self]:
        one, other = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
        return cls(one), cls(other)

    def put(self, descriptor: int, received: bytes) -> bool:
        """False if there is no room. Otherwise the caller must close its own copy."""
        if len(received) <= _MOST_BYTES:
            with suppress(OSError):
                socket.send_fds(self.end, [received], [descriptor])
                return True
        return False

    def take(self) -> tuple[socket.socket, bytes] | None:
        """None if another process was quicker, or if this one can open no more files."""
        with suppress(BlockingIOError):
            received, descriptors, *_ = socket.recv_fds(self.end, _MOST_BYTES, 1)
            if descriptors:
                return socket.socket(fileno=descriptors[0]), received
        return None
