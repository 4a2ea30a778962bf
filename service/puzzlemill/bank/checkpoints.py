"""Moving SQLite's write-ahead log into the database file whenever writing stops.

By itself SQLite does so only when the log is large, or the last connection closes. So while a
server runs, a copy of the file alone would lack whole jobs.
"""

import sqlite3
import threading
import time
from contextlib import suppress

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

_QUIET_SECONDS = 1
_LONGEST_DELAY_SECONDS = 30
# A reader holds a checkpoint back, but seldom for long.
_TRIES, _PAUSE_SECONDS = 5, 0.02


class Checkpoints:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = threading.RLock()
        self._timer: threading.Timer | None = None
        self._first_write_at = self._last_write_at = 0.0

    def note_write(self) -> None:
        self._last_write_at = time.monotonic()
        with self._lock:
            if self._timer is None:
                self._first_write_at = self._last_write_at
                self._start_timer()

    def run(self) -> None:
        """Checkpoint now and, if a reader is in the way, again later."""
        with self._lock:
            self._stop_timer()
            if not self._checkpoint():
                self.note_write()

    def close(self) -> None:
        with self._lock:
            if self._timer:
                self._stop_timer()
                self._checkpoint()

    def _start_timer(self) -> None:
        self._timer = threading.Timer(_QUIET_SECONDS, self._run_if_due)
        self._timer.daemon = True
        with suppress(RuntimeError):  # Python starts no thread as it exits. `close` is yet to run.
            self._timer.start()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _run_if_due(self) -> None:
        with self._lock:
            if self._timer is not threading.current_thread():
                return  # It was stopped while it waited for the lock.
            due_at = min(
                self._last_write_at + _QUIET_SECONDS, self._first_write_at + _LONGEST_DELAY_SECONDS
            )
            if time.monotonic() < due_at:
                self._start_timer()
            else:
                self.run()

    def _checkpoint(self) -> bool:
        """Whether the file now has everything. What it lacks is still safe in the log."""
        for _ in range(_TRIES):
            try:
                with self._engine.connect() as connection:
                    report = connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")
                    is_busy, logged, moved = report.one()
            except (DBAPIError, sqlite3.Error):
                return False
            if not is_busy and moved == logged:
                return True
            time.sleep(_PAUSE_SECONDS)
        return False
