"""A worker's background work, which outlives any outage."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from puzzlemill.core.errors import ServiceError

_REPEAT_SECONDS = 30

_log = logging.getLogger(__name__)


@contextmanager
def logging_errors() -> Iterator[None]:
    """Whatever a worker drops because of an error, the reconciler sends again."""
    try:
        yield
    except ServiceError as error:
        _log.warning("%s Carrying on.", error)
    except Exception:
        _log.exception("This is a bug in Puzzlemill. Carrying on.")


def repeat(chore: Callable[[], None], seconds: float, until: threading.Event) -> None:
    """On a thread of its own, so that a frozen broker or a locked bank cannot cost a lease."""

    def loop() -> None:
        while not until.is_set():
            with logging_errors():
                chore()
            until.wait(seconds)

    threading.Thread(target=loop, daemon=True).start()


class WithoutFloods(logging.Filter):
    """Lets each complaint through twice a minute, and drops the tracebacks of routine ones."""

    def __init__(self) -> None:
        super().__init__()
        self._logged_at: dict[object, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        is_ours = record.name.startswith(("puzzlemill", "celery.app.trace"))
        if not is_ours and not str(record.msg).startswith("Unrecoverable"):
            record.exc_info = None  # Celery logs one for each lost connection.
        # Celery's complaints differ only in their counts of retries.
        complaint, now = record.getMessage() if is_ours else str(record.msg), time.monotonic()
        recent = {said: at for said, at in self._logged_at.items() if at > now - _REPEAT_SECONDS}
        self._logged_at = {complaint: now} | recent
        return complaint not in recent
