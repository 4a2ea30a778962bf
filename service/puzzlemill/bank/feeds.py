"""Feeds: named cursors, by which a repeated export takes only what is new.

Positions have no gaps and are committed in order, so a cursor can neither skip nor repeat a
puzzle, even while workers are writing.
"""

import secrets
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import lock_bank
from puzzlemill.bank.tables import feeds
from puzzlemill.core.errors import InputError, ServiceError
from puzzlemill.core.messages import joined, option


@dataclass(frozen=True)
class Feed:
    """One export's use of a feed."""

    bank_id: int
    name: str
    flags: str
    """Its format and filters. With other ones, the cursor would pass puzzles never exported."""
    _token: str = field(default_factory=secrets.token_hex)

    def position(self, connection: Connection) -> int:
        row = connection.execute(select(feeds).where(self._row)).first()
        if row and row.flags != self.flags:
            bound = f"The feed {self.name!r} is for " + _as_options(row.flags)
            raise InputError(bound + ". Give it the same, or name another.", "feed")
        return int(row.position) if row else 0

    @contextmanager
    def locked(self, database: Database) -> Iterator[None]:
        """Two exports at once would overwrite each other's files, and lose puzzles."""
        with database.try_lock(f"feed {self.bank_id} {self.name}") as is_held:
            if not is_held:
                raise ServiceError(
                    f"Another export of the feed {self.name!r} is under way. Nothing was written."
                )
            yield

    def require_at(self, connection: Connection, position: int) -> None:
        """A database's restart releases the feed's lock, and then another export may move it."""
        is_own = connection.scalar(select(feeds.c.moved_by).where(self._row)) == self._token
        if self.position(connection) != position and not is_own:
            raise ServiceError(f"Another export moved the feed {self.name!r} meanwhile.")

    def move(self, connection: Connection, was: int, position: int) -> None:
        lock_bank(connection, self.bank_id)
        self.require_at(connection, was)
        row = {"bank_id": self.bank_id, "name": self.name, "flags": self.flags}
        connection.execute(delete(feeds).where(self._row))
        connection.execute(insert(feeds), row | {"position": position, "moved_by": self._token})

    @property
    def _row(self) -> ColumnElement[bool]:
        return (feeds.c.bank_id == self.bank_id) & (feeds.c.name == self.name)


def _as_options(flags: str) -> str:
    words = shlex.split(flags)
    pairs = zip(words[::2], words[1::2], strict=True)
    return joined(" ", (option(flag.removeprefix("--"), value) for flag, value in pairs))
