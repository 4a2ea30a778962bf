"""PostgreSQL. No setting or lock outlasts its transaction, so a pooler can share connections."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Double,
    Engine,
    Table,
    create_engine,
    event,
    func,
    literal_column,
    select,
    text,
)
from sqlalchemy.dialects import postgresql
from sqlalchemy.exc import DataError, DBAPIError

from puzzlemill.bank.dialects.interface import Dialect, Trouble, pool_options
from puzzlemill.core.errors import InputError, ServiceError
from puzzlemill.core.settings import Settings

_CONNECTION_DEFAULTS = {
    "connect_timeout": "10",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "30000",
}
_FIXED_OPTIONS = {"application_name": "puzzlemill", "client_encoding": "utf8"}
# `SQL_ASCII` means no conversion at all, so UTF-8 comes back as it went in.
_UNICODE_ENCODINGS = ("UTF8", "SQL_ASCII")
_MIGRATION_LOCK = int.from_bytes(b"puzzlem")
# Half of the default `deadlock_timeout`.
_GIVE_WAY_MILLISECONDS = 500
_UNIQUE_VIOLATION = "23505"

_TROUBLE_OF_STATE = {
    "55P03": Trouble.LOCKED,  # lock_not_available
    "40P01": Trouble.LOCKED,  # deadlock_detected
    "08": Trouble.AWAY,  # Any connection exception.
    "57P": Trouble.AWAY,  # A shutdown or a restart.
    "25P03": Trouble.AWAY,  # idle_in_transaction_session_timeout
    "53300": Trouble.AWAY,  # too_many_connections
    "25006": Trouble.READ_ONLY,  # read_only_sql_transaction
    "42501": Trouble.FORBIDDEN,  # insufficient_privilege
}
# libpq gives no code for a refused connection. In another language, it is taken for an outage.
_REFUSED = re.compile(r"does not exist|no such (database|user)|authentication failed|pg_hba")

_HAS_LZ4 = """
    SELECT 1 FROM pg_settings WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)
"""
_OWN_TABLES = """
    SELECT oid FROM pg_class WHERE relkind = 'r' AND relnamespace = to_regnamespace(
        quote_ident(current_schema())) AND pg_has_role(relowner, 'USAGE')
"""
# The limit ends the scan at the first lock that is got. With a transaction id, a holder that stalls
# is among those that `free_locks` ends.
_TAKE_CHUNK = """
    SELECT first, txid_current() FROM unnest(%(firsts)s::bigint[]) AS first
    WHERE pg_try_advisory_xact_lock(%(job)s::int, first::bit(32)::int) LIMIT 1
"""
_WAIT_FOR_CHUNK = """
    SELECT pg_advisory_xact_lock_shared(%(job)s::int, %(first)s::bigint::bit(32)::int)
"""
_GRANTS_LIKE_PUZZLES = """
    SELECT format('GRANT %s ON %s TO %s', privilege_type, added::regclass,
                  CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
    FROM unnest(CAST(:added AS oid[])) AS added, pg_class,
         aclexplode(coalesce(relacl, acldefault('r', relowner)))
    WHERE pg_class.oid = to_regclass('puzzles')
"""


class Postgres(Dialect):
    BYTEWISE_COLLATION = "C"
    HAS_MANY_WRITERS = True

    @staticmethod
    def engine(url: URL, connections: int | None) -> Engine:
        try:
            import psycopg
        except ImportError:
            raise ServiceError(
                "PostgreSQL needs the package psycopg and the library libpq, and one of them is "
                "missing. Install both: pip install 'psycopg[binary]'"
            ) from None
        engine = create_engine(
            url.set(query={**_CONNECTION_DEFAULTS, **url.query, **_FIXED_OPTIONS}),
            isolation_level="READ COMMITTED",
            # A plan made while a table was empty would be kept as it grew.
            connect_args={"prepare_threshold": None},
            pool_logging_name="puzzlemill",
            **pool_options(connections),
        )
        # It would print a traceback for each cursor that a lost server can no longer close.
        logging.getLogger("sqlalchemy.pool.impl.QueuePool.puzzlemill").disabled = True

        @event.listens_for(engine, "do_connect")
        def prefer_primary(_: Any, record: Any, args: Any, options: dict[str, Any]) -> Any:
            """Of several hosts, the one that takes writes. Failing that, any will do to read."""
            if "," in options.get("host", "") and "target_session_attrs" not in options:
                with suppress(psycopg.OperationalError):
                    return psycopg.connect(*args, **options, target_session_attrs="read-write")
            return None

        @event.listens_for(engine, "connect")
        def look_for_lz4(driver: Any, record: Any) -> None:
            record.info["has_lz4"] = bool(driver.execute(_HAS_LZ4).fetchone())
            driver.rollback()

        @event.listens_for(engine, "handle_error")
        def reconnect_after_failover(context: Any) -> None:
            """Connections to a demoted server stay open, while new ones reach its successor."""
            if Postgres.trouble(context.original_exception) is Trouble.READ_ONLY:
                context.is_disconnect = True

        return engine

    @staticmethod
    def trouble(error: BaseException) -> Trouble:
        import psycopg

        if state := getattr(error, "sqlstate", None):
            known = (each for prefix, each in _TROUBLE_OF_STATE.items() if state.startswith(prefix))
            return next(known, Trouble.LASTING)
        is_lost = isinstance(error, psycopg.OperationalError | psycopg.InterfaceError)
        return Trouble.AWAY if is_lost and not _REFUSED.search(str(error)) else Trouble.LASTING

    @staticmethod
    def begin(connection: Connection, writing: bool, settings: Settings) -> None:
        local = _writing_settings(connection) if writing else {}
        _set_local(connection, lock_timeout=round(500 * settings.stall_seconds), **local)

    @staticmethod
    def begin_long(connection: Connection, writing: bool, settings: Settings) -> None:
        if not writing:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        _set_local(
            connection,
            lock_timeout=round(1000 * settings.outage_seconds),
            idle_in_transaction_session_timeout=0,
            **_writing_settings(connection),
        )

    @staticmethod
    @contextmanager
    def try_lock(engine: Engine, number: int) -> Iterator[bool]:
        connection = engine.connect()
        try:
            _set_local(connection, idle_in_transaction_session_timeout=0)
            yield bool(connection.scalar(select(func.pg_try_advisory_xact_lock(number))))
        finally:
            with suppress(DBAPIError):  # A lost connection has released the lock already.
                connection.close()

    @staticmethod
    def take_chunk(connection: Connection, job_id: int, firsts: list[int]) -> int | None:
        return connection.exec_driver_sql(_TAKE_CHUNK, {"job": job_id, "firsts": firsts}).scalar()

    @staticmethod
    def wait_for_chunk(connection: Connection, job_id: int, first: int) -> None:
        connection.exec_driver_sql(_WAIT_FOR_CHUNK, {"job": job_id, "first": first})

    @staticmethod
    def give_way(connection: Connection) -> None:
        _set_local(connection, lock_timeout=_GIVE_WAY_MILLISECONDS)

    @staticmethod
    def tentatively(connection: Connection, write: Callable[[], bool]) -> bool:
        import psycopg

        connection.exec_driver_sql("SAVEPOINT tentative")
        try:
            if write():
                return True
        except (DBAPIError, psycopg.Error) as error:
            cause = getattr(error, "orig", error)
            is_duplicate = getattr(cause, "sqlstate", None) == _UNIQUE_VIOLATION
            if not is_duplicate and Postgres.trouble(cause) is not Trouble.LOCKED:
                raise
        connection.exec_driver_sql("ROLLBACK TO tentative")
        return False

    @staticmethod
    def check_new(connection: Connection) -> None:
        if encoding := _narrow_encoding(connection):
            raise ServiceError(
                f"The database's encoding is {encoding}, which cannot hold every language's words. "
                "Make one for Puzzlemill with: createdb -E UTF8 -T template0 -l C NAME"
            )

    @staticmethod
    def check_text(connection: Connection, text: bytes) -> None:
        """Release 1.0.0 took any encoding, and the banks that it made there stay in use."""
        if encoding := _narrow_encoding(connection):
            try:
                connection.execute(select(func.length(text.decode())))
            except DataError:
                raise InputError(
                    f"The database's encoding is {encoding}, which cannot hold these words. Move "
                    "its banks to a UTF-8 database, with `puzzlemill dump` and `puzzlemill load`."
                ) from None

    @staticmethod
    @contextmanager
    def migrating(connection: Connection) -> Iterator[None]:
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        before = set(connection.scalars(text(_OWN_TABLES)))
        yield
        added = list(set(connection.scalars(text(_OWN_TABLES))) - before)
        for grant in connection.scalars(text(_GRANTS_LIKE_PUZZLES), {"added": added}).all():
            connection.exec_driver_sql(grant, execution_options={"no_parameters": True})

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
    def now() -> ColumnElement[float]:
        return literal_column("date_part('epoch', clock_timestamp())", Double)

    @staticmethod
    def identity(connection: Connection) -> str:
        names = "SELECT concat_ws(' ', current_database(), current_schema()"
        if connection.scalar(
            text("SELECT has_function_privilege('pg_control_system()', 'execute')")
        ):
            names += ", (pg_control_system()).system_identifier"  # A standby has its primary's.
        return str(connection.scalar(text(names + ")")))

    @staticmethod
    def stored_size(column: ColumnElement[Any]) -> ColumnElement[int]:
        return func.pg_column_size(column)

    @staticmethod
    def insert(table: Table) -> postgresql.Insert:
        return postgresql.insert(table)

    @staticmethod
    def insert_rows(
        connection: Connection, table: Table, columns: Mapping[str, Sequence[object]]
    ) -> None:
        cursor: Any = connection.connection.cursor()
        with cursor, cursor.copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
            for row in zip(*columns.values(), strict=True):
                copy.write_row(row)

    @staticmethod
    def staged_outcomes(connection: Connection, job_id: int, first: int) -> bytes | None:
        # SQLAlchemy would have them sent in hexadecimal.
        query = "SELECT outcomes FROM chunks WHERE job_id = %s AND first = %s"
        cursor: Any = connection.connection.cursor()
        with cursor:
            row = cursor.execute(query, (job_id, first), binary=True).fetchone()
        return row[0] if row else None

    @staticmethod
    def known_fingerprints(connection: Connection, bank_id: int, sought: list[bytes]) -> set[bytes]:
        # The bank is tested here, or stale statistics could send the planner through all its rows.
        query = "SELECT fingerprint, bank_id FROM puzzles WHERE fingerprint = ANY(%b::bytea[])"
        rows = connection.exec_driver_sql(query, (sought,))
        return {fingerprint for fingerprint, holder in rows if holder == bank_id}


def _writing_settings(connection: Connection) -> dict[str, object]:
    # A short `statement_timeout` would end the wait for a lock before a stalled holder is noticed,
    # and would stop a large chunk or a migration at every try.
    settings: dict[str, object] = {"statement_timeout": 0}
    if connection.info["has_lz4"]:
        # Compressing a long record is most of the cost of storing it, unless by lz4.
        settings["default_toast_compression"] = "lz4"
    return settings


def _set_local(connection: Connection, **settings: object) -> None:
    """In one round trip, and until the transaction ends."""
    statements = (f"SET LOCAL {name} = {value}" for name, value in settings.items())
    connection.exec_driver_sql("; ".join(statements))


def _narrow_encoding(connection: Connection) -> str | None:
    """The database's encoding, if it lacks some of Unicode."""
    encoding = str(connection.scalar(text("SHOW server_encoding")))
    return None if encoding in _UNICODE_ENCODINGS else encoding
