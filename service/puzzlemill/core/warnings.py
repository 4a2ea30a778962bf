"""Warnings: what a user should know about a request that is carried out all the same.

They arise deep inside validators and writers, far from the use case that returns them as values.
So the use case opens `collected_warnings`, and the code below it calls `warn`.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_collector: ContextVar[list[str] | None] = ContextVar("collector", default=None)


def warn(message: str) -> None:
    """Add a warning to the result of the use case under way. Outside any, log it."""
    collector = _collector.get()
    if collector is None:
        logging.getLogger("puzzlemill").warning(message)
    elif message not in collector:
        collector.append(message)


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """The list that `warn` adds to, until the block ends. A generator must not yield inside it."""
    warnings: list[str] = []
    token = _collector.set(warnings)
    try:
        yield warnings
    finally:
        _collector.reset(token)
