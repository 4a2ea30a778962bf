"""Release 1.0.0 as a peer. RELEASED names its `puzzlemill` program, installed with `print`."""

import os
from collections.abc import Callable
from statistics import median

RELEASED = os.environ.get("RELEASED")


def require_released() -> None:
    if not RELEASED:
        raise SystemExit("Set RELEASED to the puzzlemill program of release 1.0.0.")


def medians_in_turns(measure: Callable[[str | None], float], rounds: int) -> tuple[float, float]:
    """The median of `measure` for 1.0.0's program, and for this one, which it is given as None.

    The two take turns, since a shared machine's speed changes from minute to minute.
    """
    require_released()
    released, current = zip(
        *((measure(RELEASED), measure(None)) for _ in range(rounds)), strict=True
    )
    return median(released), median(current)
