"""All that differs between SQLite and PostgreSQL."""

import re
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Table,
    create_engine,
    event,
    func,
    make_url,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from puzzlemill.core.errors import InputError
from puzzlemill.core.settings import Settings

_READ_ONLY = "25006"
# libpq gives no code for a refused connection. In another language, it is taken for an outage.
_REFUSED = re.compile(r"does not exist|no such (database|user)|authentication failed|pg_hba")


class Trouble(Enum):
    LOCKED = auto()
    AWAY = auto()
    LASTING = auto()


class Dialect(ABC):
    BYTEWISE_COLLATION: str

    @staticmethod
    @abstractmethod
    def engine(url: URL, settings: Settings) -> Engine: ...

    @staticmethod
    @abstractmethod
    def trouble(error: BaseException) -> Trouble:
        """What a driver's error means for trying again."""

    @staticmethod
    @abstractmethod
    def begin(connection: Connection, writing: bool) -> None: ...

    @staticmethod
    @abstractmethod
    def begin_long(connection: Connection, writing: bool, wait_seconds: float) -> None:
        """Begin a transaction that will not be tried again, and that reads from one snapshot."""

    @staticmethod
    @abstractmethod
    def tune(connection: Connection) -> None:
        """Lasting settings, for a database that is known to be ours."""

    @staticmethod
    @abstractmethod
    def free_locks(connection: Connection, silent_seconds: float) -> None:
        """Take the locks from any Puzzlemill process that has stalled inside a transaction."""

    @staticmethod
    @abstractmethod
    def try_lock(engine: Engine, number: int) -> AbstractContextManager[bool]:
        """Whether this process got the lock of that number. Its death releases the lock."""

    @staticmethod
    @abstractmethod
    def now(connection: Connection) -> float:
        """The time by one clock that all of the database's users share."""

    @staticmethod
    @abstractmethod
    def identity(connection: Connection) -> str:
        """The same by whatever address the database is reached, and unlike any other's."""

    @staticmethod
    @abstractmethod
    def insert(table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""

    @staticmethod
    @abstractmethod
    def insert_rows(
        connection: Connection, table: Table, columns: str, rows: Sequence[tuple[Any, ...]]
    ) -> None:
        """The quickest way in for many rows. JSON is given as text, and stored as given."""

    @staticmethod
    @abstractmethod
    def known_fingerprints(connection: Connection, bank_id: int, sought: list[bytes]) -> set[bytes]:
        """Those that the bank has."""


class Sqlite(Dialect):
    BYTEWISE_COLLATION = "BINARY"

    @staticmethod
    def engine(url: URL, settings: Settings) -> Engine:
        # SQLite waits deaf to Ctrl-C, so it waits briefly and `Database` tries again.
        engine = create_engine(url, connect_args={"timeout": 1, "isolation_level": None})

        @event.listens_for(engine, "connect")
        def configure(driver: sqlite3.Connection, _: object) -> None:
            for pragma in (
                "foreign_keys = ON",
                "synchronous = FULL",
                "secure_delete = OFF",
                # Large pages take bulk inserts a third faster. This acts only on a new file.
                "page_size = 16384",
                # Room for the two indexes that inserts hit at random, in a bank of a million.
                "cache_size = -98304",
                "wal_autocheckpoint = 8192",
            ):
                driver.execute(f"PRAGMA {pragma}")

        return engine

    @staticmethod
    def trouble(error: BaseException) -> Trouble:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        busy = code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
        return Trouble.LOCKED if busy else Trouble.LASTING

    @staticmethod
    def begin(connection: Connection, writing: bool) -> None:
        # Taking the one write lock at the start stands in for all of PostgreSQL's row locks.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    @staticmethod
    def begin_long(connection: Connection, writing: bool, wait_seconds: float) -> None:
        deadline = time.monotonic() + wait_seconds
        while True:
            try:
                return Sqlite.begin(connection, writing)
            except OperationalError as error:
                is_locked = Sqlite.trouble(error.orig or error) is Trouble.LOCKED
                if not is_locked or time.monotonic() > deadline:
                    raise

    @staticmethod
    def tune(connection: Connection) -> None:
        if connection.exec_driver_sql("PRAGMA journal_mode").scalar() != "wal":
            # A read-only file can still be read, and a busy one is tuned by its next user.
            with suppress(sqlite3.OperationalError):
                connection.connection.cursor().execute("PRAGMA journal_mode = WAL")

    @staticmethod
    def free_locks(connection: Connection, silent_seconds: float) -> None:
        """A file's lock cannot be taken from its holder."""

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
    def now(connection: Connection) -> float:
        return time.time()

    @staticmethod
    def identity(connection: Connection) -> str:
        file = Path(connection.exec_driver_sql("PRAGMA database_list").all()[0].file).stat()
        return f"{file.st_dev} {file.st_ino}"

    @staticmethod
    def insert(table: Table) -> sqlite.Insert:
        return sqlite.insert(table)

    @staticmethod
    def insert_rows(
        connection: Connection, table: Table, columns: str, rows: Sequence[tuple[Any, ...]]
    ) -> None:
        slots = ", ".join("?" * len(rows[0]))
        connection.exec_driver_sql(f"INSERT INTO {table} ({columns}) VALUES ({slots})", list(rows))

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


class Postgres(Dialect):
    BYTEWISE_COLLATION = "C"

    @staticmethod
    def engine(url: URL, settings: Settings) -> Engine:
        defaults = {
            "client_encoding": "utf8",
            "connect_timeout": "10",
            "keepalives_idle": "10",
            "keepalives_interval": "5",
            "keepalives_count": "3",
            "tcp_user_timeout": "30000",
        }
        engine = create_engine(
            url.set(query={**defaults, **url.query, "application_name": "puzzlemill"}),
            isolation_level="READ COMMITTED",
            # A plan made while a table was empty would be kept as it grew.
            connect_args={"prepare_threshold": None},
        )

        @event.listens_for(engine, "connect")
        def configure(driver: Any, _: object) -> None:
            driver.execute(f"SET lock_timeout = {round(500 * settings.stall_seconds)}")
            # Compressing a long record is most of the cost of storing it, unless by lz4.
            driver.execute(
                "SELECT set_config(name, 'lz4', false) FROM pg_settings "
                "WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)"
            )
            driver.commit()

        @event.listens_for(engine, "handle_error")
        def reconnect_after_failover(context: Any) -> None:
            """Connections to a demoted server stay open, while new ones reach its successor."""
            if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
                context.is_disconnect = True

        return engine

    @staticmethod
    def trouble(error: BaseException) -> Trouble:
        import psycopg

        state = getattr(error, "sqlstate", None)
        if state in ("55P03", "40P01"):
            return Trouble.LOCKED
        lost = state is None and isinstance(
            error, psycopg.OperationalError | psycopg.InterfaceError
        )
        if lost and _REFUSED.search(str(error)):
            return Trouble.LASTING
        away = lost or (state or "").startswith(("08", "57P", "25P03", "53300", _READ_ONLY))
        return Trouble.AWAY if away else Trouble.LASTING

    @staticmethod
    def begin(connection: Connection, writing: bool) -> None:
        """The driver begins by itself."""

    @staticmethod
    def begin_long(connection: Connection, writing: bool, wait_seconds: float) -> None:
        if not writing:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")

    @staticmethod
    def tune(connection: Connection) -> None:
        """The server's settings are its owner's."""

    @staticmethod
    def free_locks(connection: Connection, silent_seconds: float) -> None:
        # `idle_in_transaction_session_timeout` would miss a process that stalls in mid-COPY.
        statement = """
            SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE application_name = 'puzzlemill' AND datname = current_database()
              AND usename = current_user AND backend_xid IS NOT NULL AND wait_event_type = 'Client'
              AND state_change < clock_timestamp() - make_interval(secs => :seconds)
        """
        connection.execute(text(statement), {"seconds": silent_seconds})

    @staticmethod
    @contextmanager
    def try_lock(engine: Engine, number: int) -> Iterator[bool]:
        # A transaction's lock, since a pooler such as PgBouncer would leak a session's.
        connection = engine.connect()
        try:
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield bool(connection.scalar(select(func.pg_try_advisory_xact_lock(number))))
        finally:
            with suppress(DBAPIError):  # A lost connection has released the lock already.
                connection.close()

    @staticmethod
    def now(connection: Connection) -> float:
        return float(connection.scalar(text("SELECT extract(epoch FROM clock_timestamp())")))

    @staticmethod
    def identity(connection: Connection) -> str:
        names = "SELECT concat_ws(' ', current_database(), current_schema()"
        if connection.scalar(
            text("SELECT has_function_privilege('pg_control_system()', 'execute')")
        ):
            names += ", (pg_control_system()).system_identifier"  # A standby has its primary's.
        return str(connection.scalar(text(names + ")")))

    @staticmethod
    def insert(table: Table) -> postgresql.Insert:
        return postgresql.insert(table)

    @staticmethod
    def insert_rows(
        connection: Connection, table: Table, columns: str, rows: Sequence[tuple[Any, ...]]
    ) -> None:
        cursor: Any = connection.connection.cursor()
        with cursor, cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

    @staticmethod
    def known_fingerprints(connection: Connection, bank_id: int, sought: list[bytes]) -> set[bytes]:
        # The bank is tested here, or stale statistics could send the planner through all its rows.
        query = "SELECT fingerprint, bank_id FROM puzzles WHERE fingerprint = ANY(%b::bytea[])"
        rows = connection.exec_driver_sql(query, (sought,))
        return {fingerprint for fingerprint, holder in rows if holder == bank_id}


_DIALECTS: dict[str, type[Dialect]] = {"sqlite": Sqlite, "postgresql": Postgres}


def dialect_of(user: Connection | URL) -> type[Dialect]:
    return _DIALECTS[user.get_backend_name() if isinstance(user, URL) else user.dialect.name]


def read_url(address: str) -> URL:
    """The URL for a setting, which is one already or else an absolute path."""
    if Path(address).is_absolute():
        return URL.create("sqlite", database=address)
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    # These errors leave the address out, since it may hold a password.
    if url is None or "@" in f"{url.host}{url.database if url.password else ''}":
        raise InputError(
            "The database must be a file or a URL, such as postgresql://user:password@host/name, "
            "with any @ in the password written %40."
        )
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise InputError(f"The database must be SQLite or PostgreSQL, not {backend}.")
    if url.host:
        raise InputError("The database URL needs three slashes, as in sqlite:///puzzles.db.")
    if url.database in (None, "", ":memory:"):
        raise InputError("The database must be a file, since several processes share it.")
    return url.set(drivername="sqlite")
