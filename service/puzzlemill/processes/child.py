"""What a process of the local pool runs: calls in on one pipe, results out on another."""

import gc
import logging
import os
import pickle
import sys
import threading
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, NoReturn

from puzzlemill.core.errors import PuzzlemillError
from puzzlemill.core.kernel import compiled_when_hot, load_compiler

_inbox: SimpleQueue[Any] = SimpleQueue()
"""Calls, and the answers to notes."""
# A call may leave a thread behind that logs.
_sending = threading.Lock()


def note(value: object) -> Any:
    """Tell the pool's owner how far the call has come, and wait for its answer."""
    _send("note", value)
    return _inbox.get()


def serve(lazy: bool) -> NoReturn:
    _results()
    calls = _calls()
    log = logging.getLogger("puzzlemill")
    log.addHandler(_Forwarded())
    log.setLevel(logging.INFO)
    gc.disable()  # Collecting while many lasting objects load would only waste time.
    if not lazy:
        load_compiler()
    threading.Thread(target=_listen, args=[calls], daemon=True).start()
    if preparation := _inbox.get():
        preparation()
    gc.freeze()
    gc.enable()
    _send("ready", None)
    while True:
        function, args = _inbox.get()
        try:
            with compiled_when_hot():
                _send("result", function(*args))
        except PuzzlemillError as error:
            _send("error", error)


def _listen(calls: IO[bytes]) -> None:
    """The pipe closes when the parent goes, however it goes, and then so does this process."""
    try:
        while True:
            _inbox.put(pickle.load(calls))
    finally:
        os._exit(0)


def _calls() -> IO[bytes]:
    """The pipe from the parent, moved off standard input.

    On Windows, loading a library such as SciPy's hangs while a thread is blocked on reading that.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return pipe


@cache
def _results() -> IO[bytes]:
    """The pipe to the parent, moved out of the way of any stray `print`."""
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return pipe


def _send(what: str, value: object) -> None:
    try:
        with _sending:
            pickle.dump((what, value), _results())
            _results().flush()
    except BrokenPipeError:
        os._exit(0)


class _Forwarded(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _send("log", (record.levelno, record.getMessage()))
