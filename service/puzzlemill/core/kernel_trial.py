"""Running a kernel as plain Python for a limited time, so that a small job need not compile it.

Nothing tells beforehand how long a call will take. So it is watched as a debugger would watch it,
and if it runs out of time it is stopped and its arrays are put back as they were.
"""

import sys
import time
from collections.abc import Callable, Container, Iterator
from types import CodeType, FrameType
from typing import Any

import numpy as np

_MOST_BYTES = 2**24
"""Of one call's arguments, which are copied."""
_LINES_A_CHECK = 2000


class AbandonedError(Exception):
    """The call was not finished, and has left no trace."""


class Trial:
    """One kernel's calls as plain Python.

    `allows` says whether they may go on after so many CPU-seconds in all. They are only ever
    stopped in a function that is among `stoppable`.
    """

    def __init__(self, allows: Callable[[float], bool], stoppable: Container[CodeType]) -> None:
        self._allows, self._stoppable = allows, stoppable
        self._seconds = 0.0

    def call(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        began = time.thread_time()
        arrays = list(_changeable(args))
        if sum(array.nbytes for array in arrays) > _MOST_BYTES or not self._allows(self._seconds):
            raise AbandonedError
        copies, debugger = [array.copy() for array in arrays], sys.gettrace()
        sys.settrace(self._watcher(began))
        try:
            return _as_if_compiled(function(*args))
        except Exception as error:  # Whatever it was, the compiled kernel has the last word.
            for array, copy in zip(arrays, copies, strict=True):
                array[...] = copy
            raise AbandonedError from error
        finally:
            sys.settrace(debugger)
            self._seconds += time.thread_time() - began

    def _watcher(self, began: float) -> Callable[[FrameType, str, Any], Any]:
        lines = 0

        def on_line(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal lines
            lines += 1
            if lines == _LINES_A_CHECK:
                lines = 0
                if not self._allows(self._seconds + time.thread_time() - began):
                    raise TimeoutError
            return on_line

        return lambda frame, event, value: on_line if frame.f_code in self._stoppable else None


def _as_if_compiled(result: Any) -> Any:
    """A compiled kernel returns Python's own numbers, never NumPy's."""
    if isinstance(result, tuple):
        return tuple.__new__(type(result), map(_as_if_compiled, result))
    return result.item() if isinstance(result, np.generic) else result


def _changeable(value: object) -> Iterator[np.ndarray[Any, Any]]:
    """The arrays that a kernel could write to. Changes to anything else could not be undone."""
    if isinstance(value, tuple):
        for part in value:
            yield from _changeable(part)
    elif isinstance(value, np.ndarray):
        if value.flags.writeable:
            yield value
    elif not isinstance(value, int | float | np.number | np.bool_):
        raise AbandonedError
