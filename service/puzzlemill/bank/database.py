"""The database, as a place to run transactions.

A transaction is a function of a connection. It is run again after a lost connection or a wait for
a lock, and since a lost commit may have taken effect, doing it twice must be harmless.
"""

import hashlib
import logging
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import ArgumentError, DBAPIError

from puzzlemill.bank import schema
from puzzlemill.bank.backfill import backfill
from puzzlemill.bank.dialects import Trouble, dialect_of, read_url
from puzzlemill.core.errors import InputError, ServiceError
from puzzlemill.core.settings import Settings

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")

_PAUSE_SECONDS = 0.2
_QUIET_SECONDS = 2

_log = logging.getLogger(__name__)


class Database:
    """Connects, and sets up an empty database, on first use. Never carry one across a fork."""

    def __init__(
        self, settings: Settings, has_answered: bool = False, fail_fast: bool = False
    ) -> None:
        """A server that has never answered is likely misnamed, so it is not waited for.

        With `fail_fast`, locks are still waited for, but a lost server gets just one more try,
        which is all that a stale connection needs.
        """
        self.settings = settings
        self._fails_fast = fail_fast
        self._has_answered = has_answered
        self.url = read_url(settings.db)
        self._dialect = dialect_of(self.url)
        try:
            self._engine = self._dialect.engine(self.url, settings)
        except (ArgumentError, TypeError, ValueError):
            raise InputError("The database URL has an option with a bad value.") from None
        self._errors = (DBAPIError, self._engine.dialect.loaded_dbapi.Error)
        self._is_ready = False
        weakref.finalize(self, self._engine.dispose)

    def __str__(self) -> str:
        url = self.url
        port = f":{url.port}" if url.port else ""
        return f"{url.host}{port}/{url.database or ''}" if url.host else str(url.database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def may_exist(self) -> bool:
        """False for a SQLite file that using it would create."""
        return self.url.get_backend_name() != "sqlite" or Path(str(self.url.database)).exists()

    def set_up(self) -> None:
        """Connect and migrate now, rather than on first use."""
        self.read(lambda connection: None)

    def read(
        self,
        transaction: Callable[Concatenate[Connection, _Args], _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        return self._run_with_retries(
            lambda connection: transaction(connection, *args, **keywords), False
        )

    def write(
        self,
        transaction: Callable[Concatenate[Connection, _Args], _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        return self._run_with_retries(
            lambda connection: transaction(connection, *args, **keywords), True
        )

    @contextmanager
    def transaction(self, writing: bool) -> Iterator[Connection]:
        """One long transaction, for work that streams. It is not tried again if it fails.

        A reading one sees the whole database as it stood at one moment.
        """
        self.set_up()
        with self._reporting_failure(), self._engine.begin() as connection:
            self._dialect.begin_long(connection, writing, self.settings.outage_seconds)
            yield connection

    @contextmanager
    def try_lock(self, name: str) -> Iterator[bool]:
        """Whether the lock of that name was free. If so, it is held until the block ends."""
        number = int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])
        with self._reporting_failure(), self._dialect.try_lock(self._engine, number) as is_held:
            yield is_held

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except self._errors as error:
            cause = getattr(error, "orig", None) or error
            raise ServiceError(f"The database {self} failed: {self._describe(cause)}.") from None

    def close(self) -> None:
        self._engine.dispose()

    def _run_with_retries(
        self, transaction: Callable[[Connection], _Result], writing: bool
    ) -> _Result:
        began, retries, warned = time.monotonic(), 0, False
        while True:
            try:
                self._ensure_schema()
                return self._run(transaction, writing)
            except self._errors as error:
                cause = getattr(error, "orig", None) or error
            trouble, waited = self._dialect.trouble(cause), time.monotonic() - began
            problem = f"The database {self} failed: {self._describe(cause)}."
            is_awaited = self._has_answered and not (self._fails_fast and retries)
            hopeless = trouble is Trouble.LASTING or (trouble is Trouble.AWAY and not is_awaited)
            if hopeless or waited > self.settings.outage_seconds:
                raise ServiceError(problem)
            if waited > _QUIET_SECONDS and not warned:
                _log.warning("%s Waiting for it.", problem)
                warned = True
            if trouble is Trouble.LOCKED:
                with suppress(*self._errors), self._engine.connect() as connection:
                    self._dialect.free_locks(connection, self.settings.stall_seconds)
            retries += 1
            time.sleep(_PAUSE_SECONDS)

    def _run(self, transaction: Callable[[Connection], _Result], writing: bool) -> _Result:
        with self._engine.begin() as connection:
            self._dialect.begin(connection, writing)
            return transaction(connection)

    def _ensure_schema(self) -> None:
        if not self._is_ready:
            if not self._run(schema.is_current, writing=False):
                self._run(schema.upgrade, writing=True)
            with self._engine.connect() as connection:
                self._dialect.tune(connection)
            backfill(self._run)
            self._is_ready = self._has_answered = True

    def _describe(self, cause: BaseException) -> str:
        first_line = str(cause).strip().partition("\n")[0].rstrip(".")
        return first_line.replace(self.url.password, "***") if self.url.password else first_line
