"""Long work, as a generator that yields its progress and returns its result."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import NamedTuple, TypeAlias, TypeVar

_Step = TypeVar("_Step")
_Result = TypeVar("_Result")

Steps: TypeAlias = Generator[_Step, None, _Result]
"""Nothing is done until it is iterated. Closing it early stops the work and tidies up."""


class Progress(NamedTuple):
    done: int
    total: int | None


def finish(
    steps: Steps[_Step, _Result], on_step: Callable[[_Step], object] | None = None
) -> _Result:
    """Do all of the work, show each step to `on_step`, and return the result."""
    with closing(steps):
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                outcome: _Result = end.value
                return outcome
            if on_step:
                on_step(step)
