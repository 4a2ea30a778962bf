"""The heartbeat of a worker's main process, which hands the other processes their chunks."""

import math
import time
from multiprocessing.sharedctypes import RawValue


class Heartbeat:
    """Made before the fork, in memory that all of a worker's processes then share."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        """How often it is to beat."""
        self._last = RawValue("d", -math.inf)

    def beat(self) -> None:
        self._last.value = time.monotonic()

    def is_recent(self) -> bool:
        """Whether the main process is awake. One late beat is allowed."""
        return bool(time.monotonic() - self._last.value < 2 * self.seconds)
