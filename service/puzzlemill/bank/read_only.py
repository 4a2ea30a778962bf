"""Reading without writing: from a SQLite file that may not be changed, or from a stand-in.

Even to read, SQLite makes a `-wal` and a `-shm` beside the file. In a read-only folder it cannot,
and beside a read-only file it leaves read-only ones, which block the owner's later writes.
"""

import os
import sqlite3
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from sqlalchemy import URL, Connection, NullPool, StaticPool, create_engine

from puzzlemill.bank import schema
from puzzlemill.bank.backfill import backfill
from puzzlemill.bank.dialects.sqlite import lenient_text
from puzzlemill.bank.tables import metadata

_Result = TypeVar("_Result")

_LOCKLESS_VFS = "win32-none" if sys.platform == "win32" else "unix-none"


class SqliteFile:
    def __init__(self, url: URL) -> None:
        name = str(url.database)
        if "uri" in url.query and name.startswith("file:"):
            from urllib.request import url2pathname

            name = url2pathname(urlsplit(name).path)
        self.path = Path(os.path.realpath(name))
        self._log, self._index, self._journal = (
            Path(f"{self.path}-{suffix}") for suffix in ("wal", "shm", "journal")
        )
        self._is_named_read_only = "uri" in url.query and (
            url.query.get("mode") == "ro" or url.query.get("immutable") == "1"
        )

    def exists(self) -> bool:
        return _stamp(self.path) is not None

    def obstacle_to_writing(self) -> str | None:
        if self._is_named_read_only:
            return "its URL says to read only"
        parts = [self.path, self._log, self._index]
        for part in parts:
            if not _may_write(part) and _stamp(part):
                return f"{part.name} is read-only"
        if _may_write(self.path.parent) or all(map(_stamp, parts)):
            return None
        return "its folder is read-only"

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection that makes no file. It reports as busy if a write may have spoilt it."""
        file, log = _stamp(self.path), _stamp(self._log)
        takes_locks = bool((log and _stamp(self._index)) or _stamp(self._journal))
        options = "" if takes_locks else f"&vfs={_LOCKLESS_VFS}" if log else "&immutable=1"
        uri = f"{self.path.as_uri()}?mode=ro{options}"
        try:
            with closing(sqlite3.connect(uri, 1, isolation_level=None, uri=True)) as driver:
                driver.text_factory = lenient_text
                if not takes_locks:  # The log's index is then kept in memory.
                    driver.execute("PRAGMA locking_mode = EXCLUSIVE")
                yield driver
        except Exception:
            if (file, bool(log)) == (_stamp(self.path), bool(_stamp(self._log))):
                raise
        else:
            if takes_locks or file == _stamp(self.path):
                return
        busy = sqlite3.OperationalError("it changed while it was being read")
        busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
        raise busy


class ReadOnlyFile:
    """Each transaction connects afresh, and so sees what the file's owner has written since."""

    def __init__(self, file: SqliteFile) -> None:
        self._file, self._opened = file, threading.local()
        opened = self._opened
        self._engine = create_engine("sqlite://", creator=lambda: opened.driver, poolclass=NullPool)

    @contextmanager
    def begin(self) -> Iterator[Connection]:
        with self._file.reading() as self._opened.driver, self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection


class StandIn:
    """A private database at this release's schema, which is read in place of the real one.

    SQLite keeps it in a nameless temporary file, so not even a kill leaves it behind.
    """

    def __init__(self, original: SqliteFile | None) -> None:
        """A migrated copy of `original` or, without one, an empty database."""
        driver = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        driver.text_factory = lenient_text
        weakref.finalize(self, driver.close)
        self._engine = create_engine("sqlite://", creator=lambda: driver, poolclass=StaticPool)
        self._lock = threading.RLock()
        if original:
            with original.reading() as source:
                source.backup(driver)
            self._run(schema.upgrade, True)
            backfill(self._run)
        else:
            self._run(metadata.create_all, True)
        driver.execute("PRAGMA query_only = ON")

    @contextmanager
    def begin(self) -> Iterator[Connection]:
        with self._lock, self._engine.begin() as connection:
            yield connection

    def _run(self, transaction: Callable[[Connection], _Result], writing: bool) -> _Result:
        with self.begin() as connection:
            connection.exec_driver_sql("BEGIN")
            return transaction(connection)


def _may_write(path: Path) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)


def _stamp(path: Path) -> tuple[int, int, int] | None:
    """What changes whenever the file does. None if there is no such file."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns
