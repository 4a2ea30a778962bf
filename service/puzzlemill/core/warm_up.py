"""A clock that stands still while kernels are compiled, or run slowly for want of compiling."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_seconds_warming_up = 0.0


def working_seconds() -> float:
    """For a deadline that should allow a first run as much work as any later one."""
    return time.monotonic() - _seconds_warming_up


@contextmanager
def warming_up() -> Iterator[None]:
    """The clock does not count this block. Blocks may nest."""
    global _seconds_warming_up
    stopped_at = working_seconds()
    try:
        yield
    finally:
        _seconds_warming_up = time.monotonic() - stopped_at
