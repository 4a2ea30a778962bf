"""The pool's end of a child process. The other end is `child`."""

import math
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any, cast

# Ctrl-C is for the parent to handle, and Windows sends it to every process of the console.
_PROGRAM = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "from puzzlemill.processes.child import serve; serve({lazy})"
)


class Child:
    def __init__(
        self,
        lazy: bool,
        preparation: Callable[[], object] | None = None,
        shared_files: Sequence[int] = (),
    ) -> None:
        """It is ready once it has started, and has made the call `preparation`."""
        path = os.pathsep.join(filter(None, sys.path))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM.format(lazy=lazy)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=shared_files,
            env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
            # Signals to the parent's group are for the parent. A new session would do as well,
            # but it would escape the parent's niceness.
            process_group=0,
        )
        self._to = cast(IO[bytes], self.process.stdin)
        self._from = cast(IO[bytes], self.process.stdout)
        self._is_ready = False
        with suppress(OSError):  # If it has died already, `wait_until_ready` says so.
            self.send(preparation)
        self.deadline = math.inf
        """When it is to be killed, for overrunning or for idleness."""
        self.awake_at = time.monotonic()

    def wait_until_ready(self) -> bool:
        """False if it exits first."""
        with suppress(EOFError):
            while not self._is_ready:
                self._is_ready = self.receive()[0] == "ready"
        return self._is_ready

    def is_paused(self) -> bool:
        try:
            peek = os.WSTOPPED | os.WNOHANG | os.WNOWAIT
            return os.waitid(os.P_PID, self.process.pid, peek) is not None
        except (AttributeError, ChildProcessError):  # Not every system can tell.
            return False

    def send(self, message: object) -> None:
        pickle.dump(message, self._to)
        self._to.flush()

    def receive(self) -> tuple[str, Any]:
        message: tuple[str, Any] = pickle.load(self._from)
        return message

    def reap(self) -> int:
        """End it, by closing its pipes, and return its exit status."""
        with suppress(OSError):
            self._to.close()
        self._from.close()
        return self.process.wait()
