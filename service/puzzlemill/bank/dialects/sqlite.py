"""SQLite: one file with a write-ahead log, and one writer at a time."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Engine,
    LargeBinary,
    Table,
    create_engine,
    event,
    func,
    literal,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import OperationalError

from puzzlemill.bank.dialects.interface import Dialect, Trouble, pool_options
from puzzlemill.core.errors import ServiceError
from puzzlemill.core.settings import Settings

# The first with `NULLS LAST`, and with `FILTER` on aggregates.
_OLDEST_VERSION = (3, 30)
# That version takes 999 values in a statement.
_ROWS_A_STATEMENT = 32

_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",
    # On macOS, a plain `fsync` stops at the drive's own cache.
    "fullfsync = ON",
    "secure_delete = OFF",
    # Large pages take bulk inserts a third faster. This acts only on a new file.
    "page_size = 16384",
    # Room for the two indexes that inserts hit at random, in a bank of a million.
    "cache_size = -98304",
    "wal_autocheckpoint = 8192",
)

lenient_text = partial(str, encoding="utf-8", errors="surrogateescape")
"""SQLite stores any bytes as text. A record that is not UTF-8 must not fail the whole query."""


class Sqlite(Dialect):
    BYTEWISE_COLLATION = "BINARY"
    HAS_MANY_WRITERS = False

    @staticmethod
    def engine(url: URL, connections: int | None) -> Engine:
        if sqlite3.sqlite_version_info < _OLDEST_VERSION:
            raise ServiceError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Puzzlemill needs "
                f"{'.'.join(map(str, _OLDEST_VERSION))}. Use a newer Python, or PostgreSQL."
            )
        # SQLite waits deaf to Ctrl-C, so it waits briefly and `Database` tries again.
        engine = create_engine(
            url, connect_args={"timeout": 1, "isolation_level": None}, **pool_options(connections)
        )

        @event.listens_for(engine, "connect")
        def configure(driver: sqlite3.Connection, _: object) -> None:
            driver.text_factory = lenient_text
            for pragma in _PRAGMAS:
                driver.execute(f"PRAGMA {pragma}")

        return engine

    @staticmethod
    def trouble(error: BaseException) -> Trouble:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        busy = code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
        return Trouble.LOCKED if busy else Trouble.LASTING

    @staticmethod
    def begin(connection: Connection, writing: bool, settings: Settings) -> None:
        # Taking the one write lock at the start stands in for all of PostgreSQL's row locks.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    @staticmethod
    def begin_long(connection: Connection, writing: bool, settings: Settings) -> None:
        deadline = time.monotonic() + settings.outage_seconds
        while True:
            try:
                return Sqlite.begin(connection, writing, settings)
            except OperationalError as error:
                is_locked = Sqlite.trouble(error.orig or error) is Trouble.LOCKED
                if not is_locked or time.monotonic() > deadline:
                    raise

    @staticmethod
    @contextmanager
    def try_lock(engine: Engine, number: int) -> Iterator[bool]:
        from filelock import FileLock, Timeout  # It is slow to load.

        file = Path(str(engine.url.database)).resolve()
        lock = FileLock(file.with_name(f"{file.name}-locks") / f"{number:x}", blocking=False)
        with suppress(Timeout):
            lock.acquire()
        try:
            yield lock.is_locked
        finally:
            lock.release()

    @staticmethod
    def take_chunk(connection: Connection, job_id: int, firsts: list[int]) -> int | None:
        return firsts[0]

    @staticmethod
    def wait_for_chunk(connection: Connection, job_id: int, first: int) -> None:
        """No other transaction is writing."""

    @staticmethod
    def give_way(connection: Connection) -> None:
        """The transaction already has the one write lock."""

    @staticmethod
    def tentatively(connection: Connection, write: Callable[[], bool]) -> bool:
        """With one writer at a time, there is nothing to gain by trying."""
        return False

    @staticmethod
    def check_new(connection: Connection) -> None:
        """Any file will do."""

    @staticmethod
    def check_text(connection: Connection, text: bytes) -> None:
        """Every file holds all of Unicode."""

    @staticmethod
    def migrating(connection: Connection) -> AbstractContextManager[None]:
        """The transaction already has the one write lock, and a file has no users."""
        return nullcontext()

    @staticmethod
    def tune(connection: Connection) -> None:
        if connection.exec_driver_sql("PRAGMA journal_mode").scalar() != "wal":
            with suppress(sqlite3.OperationalError):  # A busy file is tuned by its next user.
                connection.connection.cursor().execute("PRAGMA journal_mode = WAL")

    @staticmethod
    def free_locks(connection: Connection, silent_seconds: float) -> None:
        """A file's lock cannot be taken from its holder."""

    @staticmethod
    def now() -> ColumnElement[float]:
        return literal(time.time())

    @staticmethod
    def identity(connection: Connection) -> str:
        file = Path(connection.exec_driver_sql("PRAGMA database_list").all()[0].file).stat()
        return f"{file.st_dev} {file.st_ino}"

    @staticmethod
    def stored_size(column: ColumnElement[Any]) -> ColumnElement[int]:
        return func.length(column.cast(LargeBinary))

    @staticmethod
    def insert(table: Table) -> sqlite.Insert:
        return sqlite.insert(table)

    @staticmethod
    def insert_rows(
        connection: Connection, table: Table, columns: Mapping[str, Sequence[object]]
    ) -> None:
        # Several rows a statement are twice as quick, unless SQLite must be able to undo the
        # statement alone. `OR FAIL` spares it that, but a foreign key does not.
        rows_a_statement = 1 if table.foreign_keys else _ROWS_A_STATEMENT
        start = f"INSERT OR FAIL INTO {table} ({', '.join(columns)}) VALUES "
        row, values = f"({', '.join('?' * len(columns))})", list(columns.values())
        whole = len(values[0]) - len(values[0]) % rows_a_statement
        strides = (
            column[offset:whole:rows_a_statement]
            for offset in range(rows_a_statement)
            for column in values
        )
        cursor: Any = connection.connection.cursor()
        with closing(cursor):
            statement = start + ", ".join([row] * rows_a_statement)
            cursor.executemany(statement, zip(*strides, strict=True))
            cursor.executemany(start + row, zip(*(each[whole:] for each in values), strict=True))

    @staticmethod
    def staged_outcomes(connection: Connection, job_id: int, first: int) -> bytes | None:
        query = "SELECT outcomes FROM chunks WHERE job_id = ? AND first = ?"
        return connection.exec_driver_sql(query, (job_id, first)).scalar()

    @staticmethod
    def known_fingerprints(connection: Connection, bank_id: int, sought: list[bytes]) -> set[bytes]:
        known: set[bytes] = set()
        for first in range(0, len(sought), 500):
            some = tuple(sought[first : first + 500])
            slots = ", ".join("?" * len(some))
            query = (
                f"SELECT fingerprint FROM puzzles WHERE fingerprint IN ({slots}) AND +bank_id = ?"
            )
            known.update(connection.exec_driver_sql(query, (*some, bank_id)).scalars())
        return known
