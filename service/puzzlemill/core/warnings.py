"""Warnings: what a user should know about a request that is carried out all the same.

They arise deep inside validators and writers, far from the use case that returns them as values.
So the use case opens `collected_warnings`, and the code below it calls `warn`.
"""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from puzzlemill.core.errors import PuzzlemillError

_collector: ContextVar[list[str] | None] = ContextVar("collector", default=None)


def warn(message: str) -> None:
    """Add a warning to the result of the use case under way. Outside any, log it."""
    collector = _collector.get()
    if collector is None:
        log_warnings([message])
    elif message not in collector:
        collector.append(message)


def log_warnings(warnings: Iterable[str]) -> None:
    """How Python presents a result's warnings."""
    for message in warnings:
        logging.getLogger("puzzlemill").warning(message)


@contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """The list that `warn` adds to, until the block ends. A generator must not yield inside it."""
    warnings: list[str] = []
    token = _collector.set(warnings)
    try:
        yield warnings
    except PuzzlemillError as error:
        error.warnings = [*warnings, *error.warnings]
        raise
    finally:
        _collector.reset(token)
