"""The store: what a front end holds in order to reach its banks."""

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources

if TYPE_CHECKING:
    from puzzlemill.bank.database import Database


class Store:
    """A database of banks, and the files that requests to it may name.

    SQLAlchemy is slow to load, so it is left until a use case first needs the database.
    """

    def __init__(
        self, settings: Settings, *, is_server: bool = False, has_answered: bool = False
    ) -> None:
        """A server's requests may name no file, and are not kept waiting for a lost database.

        A database that `has_answered` before is known to exist, so an outage is waited out.
        """
        self.settings = settings
        self.sources = Sources(None if is_server else Path(), self.stored_word_list)
        self._is_server, self._has_answered = is_server, has_answered

    @classmethod
    def open(cls, **settings: Any) -> Self:
        """The store of these settings. Those not given come from the environment."""
        return cls(Settings.load(**settings))

    @cached_property
    def database(self) -> "Database":
        """For use cases only. A front end calls those."""
        from puzzlemill.bank.database import Database

        return Database(self.settings, self._has_answered, fail_fast=self._is_server)

    def stored_word_list(self, digest: str) -> bytes | None:
        """A list's content by its hash. No database is created just to be searched."""
        from puzzlemill.bank import word_lists

        return self.database.read(word_lists.fetch, digest) if self.database.may_exist() else None

    def close(self) -> None:
        if "database" in vars(self):
            self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __str__(self) -> str:
        """Where the database is, with no password."""
        return str(self.database)

    def __reduce__(self) -> tuple[Callable[[Settings, bool], "Store"], tuple[Settings, bool]]:
        """Sent to another process, it becomes that process's own store of the same settings."""
        return _store_of_this_process, (self.settings, self._is_server)


def local_sources(**settings: Any) -> Sources:
    """For work without a bank: the settings are not even read unless a list is named by hash."""

    def stored_word_list(digest: str) -> bytes | None:
        with Store.open(**settings) as store:
            return store.stored_word_list(digest)

    return Sources(Path(), stored_word_list)


@cache
def _store_of_this_process(settings: Settings, is_server: bool) -> Store:
    return Store(settings, is_server=is_server, has_answered=True)
