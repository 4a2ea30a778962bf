"""The database, as a place to run transactions.

A transaction is a function of a connection. It is run again after a lost connection or a wait for
a lock, and since a lost commit may have taken effect, doing it twice must be harmless.

Only a write sets a database up. Until then, reads are answered by an empty stand-in.
"""

import hashlib
import logging
import os
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from typing import Concatenate, ParamSpec, Self, TypeAlias, TypeVar

from sqlalchemy import Connection, Engine, event
from sqlalchemy.exc import ArgumentError, DBAPIError

from puzzlemill.bank import schema
from puzzlemill.bank.backfill import backfill, count_unmeasured
from puzzlemill.bank.checkpoints import Checkpoints
from puzzlemill.bank.dialects import Trouble, dialect_of, place_of, read_url
from puzzlemill.bank.read_only import ReadOnlyFile, SqliteFile, StandIn
from puzzlemill.bank.schema import State
from puzzlemill.core.errors import InputError, ServiceError
from puzzlemill.core.settings import Settings

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")
_Substitute: TypeAlias = ReadOnlyFile | StandIn

_PAUSE_SECONDS = 0.2
_QUIET_SECONDS = 2
# Another process may be migrating a large bank, which is no outage.
_MIGRATION_SECONDS = 3600

_log = logging.getLogger(__name__)


class _MayNotWriteError(ServiceError):
    """The server is there, but refuses this user's changes."""


class Database:
    """Connects, and migrates an older database, on first use. Never carry one across a fork."""

    def __init__(
        self,
        settings: Settings,
        has_answered: bool = False,
        fail_fast: bool = False,
        connections: int | None = None,
    ) -> None:
        """A server that has never answered is likely misnamed, so it is not waited for.

        With `fail_fast`, locks are still waited for, but a lost server gets just one more try,
        which is all that a stale connection needs. With `connections`, no more than so many are
        open, and threads take turns at them.
        """
        self.settings = settings
        self._fails_fast = fail_fast
        self._has_answered, self._has_written = has_answered, False
        self.url = read_url(settings.db)
        self._dialect = dialect_of(self.url)
        try:
            self._engine = self._dialect.engine(self.url, connections)
        except (ArgumentError, TypeError, ValueError):
            raise InputError("The database URL has an option with a bad value.") from None
        self._errors = (DBAPIError, self._engine.dialect.loaded_dbapi.Error)
        self._file = SqliteFile(self.url) if self.url.get_backend_name() == "sqlite" else None
        self._checkpoints = Checkpoints(self._engine) if self._file else None
        self._is_ready = False
        self._copy: StandIn | None = None
        self._copying = threading.Lock()
        weakref.finalize(self, _close, self._engine, self._checkpoints)

    def __str__(self) -> str:
        return place_of(self.url)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def may_exist(self) -> bool:
        """False for a SQLite file that a write would create."""
        return self._file is None or self._file.exists()

    def is_read_only(self) -> bool:
        """Whether it is a SQLite file that this process can read but not write."""
        return bool(self._file and self._file.exists() and self._file.obstacle_to_writing())

    def set_up(self) -> None:
        """Create or migrate the database now, rather than at the first write."""
        self._open(writing=True)
        self.checkpoint()

    def identity(self) -> str:
        """The same by whatever address it is reached. It is set up first: a stand-in has none."""
        self._open(writing=True)
        return self._run(self._dialect.identity, False)

    def read(
        self,
        transaction: Callable[Concatenate[Connection, _Args], _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        substitute = self._open(writing=False)
        return self._run(lambda each: transaction(each, *args, **keywords), False, substitute)

    def look_up(
        self,
        queries: Callable[Concatenate[Connection, _Args], _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        """Like `read`, for queries that need no common snapshot and stream no rows.

        A server makes them with no transaction, which would cost three more round trips. Others
        need the transaction, since it is what limits their wait for a lock.
        """
        if not (self._fails_fast and self._is_ready):
            return self.read(queries, *args, **keywords)

        def attempt() -> _Result:
            with self._without_transactions.connect() as connection:
                return queries(connection, *args, **keywords)

        return self._retrying(attempt)

    def write(
        self,
        transaction: Callable[Concatenate[Connection, _Args], _Result],
        *args: _Args.args,
        **keywords: _Args.kwargs,
    ) -> _Result:
        self._open(writing=True)
        return self._run(lambda each: transaction(each, *args, **keywords), True)

    @contextmanager
    def transaction(self, writing: bool) -> Iterator[Connection]:
        """One long transaction, for work that streams. It is not tried again if it fails.

        A reading one sees the whole database as it stood at one moment.
        """
        substitute = self._open(writing)
        begun = substitute.begin() if substitute else self._begin(writing, is_long=True)
        with self._reporting_failure(), begun as connection:
            yield connection

    @contextmanager
    def try_lock(self, name: str) -> Iterator[bool]:
        """Whether the lock of that name was free. If so, it is held until the block ends."""
        self._open(writing=True)
        number = int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])
        with self._reporting_failure(), self._dialect.try_lock(self._engine, number) as is_held:
            yield is_held

    def checkpoint(self) -> None:
        """Make a SQLite file whole without its log. That also happens soon after the last write."""
        if self._checkpoints and self._is_ready:
            self._checkpoints.run()

    def close(self) -> None:
        self._copy = None
        if engine := vars(self).pop("_without_transactions", None):
            engine.dispose()
        _close(self._engine, self._checkpoints)

    def _open(self, writing: bool) -> _Substitute | None:
        """Make the database ready for use, or else return what is to be read in its place."""
        if self._is_ready:
            return None
        if file := self._file:
            if not os.path.isdir(file.path.parent):  # noqa: PTH112 (never raises)
                raise ServiceError(f"The database {self} is in no folder that can be opened.")
            if not (writing or file.exists()):
                return self._empty
            if obstacle := file.obstacle_to_writing():
                if writing:
                    raise ServiceError(f"The database {self} cannot be written: {obstacle}.")
                return self._open_read_only(file)
        state = self._run(schema.state_of, False)
        if state is State.ABSENT and not writing:
            return self._empty
        self._bring_up_to_date(state)
        self._is_ready = True
        return None

    def _bring_up_to_date(self, state: State) -> None:
        run = partial(self._run, lock_seconds=_MIGRATION_SECONDS if state is State.OLD else 0)
        try:
            if state is not State.CURRENT:
                run(schema.upgrade, True)
            self._retrying(self._tune)
            backfill(run)
        except _MayNotWriteError as error:
            if state is State.ABSENT:
                raise
            raise ServiceError(
                f"{error} It is from an earlier release, and this user may not upgrade it. Run "
                "`puzzlemill migrate` once as the owner of its tables, on the primary server."
            ) from None

    def _tune(self) -> None:
        with self._engine.connect() as connection:
            self._dialect.tune(connection)

    def _open_read_only(self, file: SqliteFile) -> _Substitute:
        reader = self._reader
        state = self._run(schema.state_of, False, reader)
        if state is State.ABSENT:
            return self._empty
        if state is State.CURRENT and not self._run(count_unmeasured, False, reader):
            return reader
        with self._copying:
            if self._copy is None:
                _log.info("%s is read-only and from an earlier release, so a copy is read.", self)
                self._copy = self._retrying(partial(StandIn, file))
            return self._copy

    @cached_property
    def _without_transactions(self) -> Engine:
        """SQLite's driver begins none. PostgreSQL gets a second pool, since switching is slow."""
        if self._file:
            return self._engine
        engine = self._dialect.engine(self.url, None)
        event.listen(engine, "connect", lambda driver, _: driver.set_autocommit(True))
        weakref.finalize(self, engine.dispose)
        return engine

    @cached_property
    def _reader(self) -> ReadOnlyFile:
        assert self._file
        return ReadOnlyFile(self._file)

    @cached_property
    def _empty(self) -> StandIn:
        _log.info("Nothing has been stored at %s yet.", self)
        return StandIn(None)

    @contextmanager
    def _begin(self, writing: bool, is_long: bool = False) -> Iterator[Connection]:
        begin = self._dialect.begin_long if is_long else self._dialect.begin
        with self._engine.begin() as connection:
            begin(connection, writing, self.settings)
            self._has_answered = True
            yield connection
        if writing:
            self._has_written = True
            if self._checkpoints:
                self._checkpoints.note_write()

    def _run(
        self,
        transaction: Callable[[Connection], _Result],
        writing: bool,
        substitute: _Substitute | None = None,
        lock_seconds: float = 0,
    ) -> _Result:
        def attempt() -> _Result:
            with substitute.begin() if substitute else self._begin(writing) as connection:
                return transaction(connection)

        return self._retrying(attempt, lock_seconds)

    def _retrying(self, attempt: Callable[[], _Result], lock_seconds: float = 0) -> _Result:
        """Trouble that may pass is waited out for `outage_seconds`, or a lock for longer."""
        began, retries, warned = time.monotonic(), 0, False
        while True:
            try:
                return attempt()
            except self._errors as error:
                cause = _cause_of(error)
            trouble, waited = self._dialect.trouble(cause), time.monotonic() - began
            is_locked = trouble is Trouble.LOCKED
            patience = max(self.settings.outage_seconds, lock_seconds if is_locked else 0)
            if waited > patience or not self._may_pass(trouble, retries):
                is_refusal = trouble in (Trouble.READ_ONLY, Trouble.FORBIDDEN)
                raise (_MayNotWriteError if is_refusal else ServiceError)(self._describe(cause))
            if waited > _QUIET_SECONDS and not warned:
                _log.warning("%s Waiting for it.", self._describe(cause))
                warned = True
            if is_locked and not self._file:
                with suppress(*self._errors), self._engine.connect() as connection:
                    self._dialect.free_locks(connection, self.settings.stall_seconds)
            retries += 1
            time.sleep(_PAUSE_SECONDS)

    def _may_pass(self, trouble: Trouble, retries: int) -> bool:
        is_patient = not (self._fails_fast and retries)
        match trouble:
            case Trouble.LOCKED:
                return True
            case Trouble.AWAY:
                return self._has_answered and is_patient
            case Trouble.READ_ONLY:  # Only a server that once took our writes is failing over.
                return not retries or (self._has_written and is_patient)
            case _:
                return False

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except self._errors as error:
            raise ServiceError(self._describe(_cause_of(error))) from None

    def _describe(self, cause: BaseException) -> str:
        reason = str(cause).strip().partition("\n")[0].rstrip(".")
        reason = reason.replace(self.url.password, "***") if self.url.password else reason
        return f"The database {self} failed: {reason}."


def _cause_of(error: BaseException) -> BaseException:
    """The driver's own error, which SQLAlchemy may have wrapped."""
    return getattr(error, "orig", None) or error


def _close(engine: Engine, checkpoints: Checkpoints | None) -> None:
    if checkpoints:
        checkpoints.close()
    engine.dispose()
