"""What each sort of database must provide."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from enum import Enum, auto
from typing import Any

from sqlalchemy import URL, ColumnElement, Connection, Engine, Table
from sqlalchemy.dialects import postgresql, sqlite

from puzzlemill.core.settings import Settings


class Trouble(Enum):
    """What a driver's error means for trying again."""

    LOCKED = auto()
    AWAY = auto()
    READ_ONLY = auto()
    """Either a failover, which passes, or a standby or a reader's account, which does not."""
    FORBIDDEN = auto()
    LASTING = auto()


def pool_options(connections: int | None) -> dict[str, Any]:
    return (
        {"pool_size": connections, "max_overflow": 0, "pool_timeout": None} if connections else {}
    )


class Dialect(ABC):
    BYTEWISE_COLLATION: str
    HAS_MANY_WRITERS: bool
    """Whether several transactions can write at once."""

    @staticmethod
    @abstractmethod
    def engine(url: URL, connections: int | None) -> Engine:
        """With a limit on `connections`, a thread waits for a free one."""

    @staticmethod
    @abstractmethod
    def trouble(error: BaseException) -> Trouble: ...

    @staticmethod
    @abstractmethod
    def begin(connection: Connection, writing: bool, settings: Settings) -> None:
        """Begin a transaction that waits only briefly for a lock, since it will be tried again."""

    @staticmethod
    @abstractmethod
    def begin_long(connection: Connection, writing: bool, settings: Settings) -> None:
        """Begin a transaction that will not be tried again, and that reads from one snapshot."""

    @staticmethod
    @abstractmethod
    def try_lock(engine: Engine, number: int) -> AbstractContextManager[bool]:
        """Whether this process got the lock of that number. Its death releases the lock."""

    @staticmethod
    @abstractmethod
    def take_chunk(connection: Connection, job_id: int, firsts: list[int]) -> int | None:
        """The first of these chunks that no other transaction has. It is now this one's."""

    @staticmethod
    @abstractmethod
    def wait_for_chunk(connection: Connection, job_id: int, first: int) -> None:
        """Wait for the end of any other transaction that has taken the chunk."""

    @staticmethod
    @abstractmethod
    def give_way(connection: Connection) -> None:
        """From here on, give up waiting for a lock before a deadlock could fail its holder."""

    @staticmethod
    @abstractmethod
    def tentatively(connection: Connection, write: Callable[[], bool]) -> bool:
        """Undo `write` if it returns False, or clashes with another's rows or locks.

        Returns whether it stands. The transaction goes on either way.
        """

    @staticmethod
    @abstractmethod
    def check_new(connection: Connection) -> None:
        """Raises `ServiceError` if a database that has no bank yet is unfit to hold one."""

    @staticmethod
    @abstractmethod
    def check_text(connection: Connection, text: bytes) -> None:
        """Raises `InputError` if records that are made from this UTF-8 could not be stored."""

    @staticmethod
    @abstractmethod
    def migrating(connection: Connection) -> AbstractContextManager[None]:
        """Keeps other migrations out, and leaves the database open to the same users as before."""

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
    def now() -> ColumnElement[float]:
        """The time by one clock that all of the database's users share."""

    @staticmethod
    @abstractmethod
    def identity(connection: Connection) -> str:
        """The same by whatever address the database is reached, and unlike any other's."""

    @staticmethod
    @abstractmethod
    def stored_size(column: ColumnElement[Any]) -> ColumnElement[int]:
        """About how many bytes a value takes, which may be compressed."""

    @staticmethod
    @abstractmethod
    def insert(table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that can say what to do on a conflict."""

    @staticmethod
    @abstractmethod
    def insert_rows(
        connection: Connection, table: Table, columns: Mapping[str, Sequence[object]]
    ) -> None:
        """The quickest way in for many rows, given by column. JSON is text, and stored as given."""

    @staticmethod
    @abstractmethod
    def staged_outcomes(connection: Connection, job_id: int, first: int) -> bytes | None:
        """The quickest way out for a chunk's megabytes. None if it is not staged."""

    @staticmethod
    @abstractmethod
    def known_fingerprints(connection: Connection, bank_id: int, sought: list[bytes]) -> set[bytes]:
        """Those that the bank has."""
