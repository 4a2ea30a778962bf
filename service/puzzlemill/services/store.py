"""The store: what a front end holds in order to reach its banks."""

from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from puzzlemill.core.errors import ForbiddenError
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
        self.only_bank: str | None = None
        """The one bank that its user may reach or learn of, if there is such a limit."""
        self._confined: dict[str, Store] = {}

    @classmethod
    def open(cls, **settings: Any) -> Self:
        """The store of these settings. Those not given come from the environment."""
        return cls(Settings.load(**settings))

    @cached_property
    def database(self) -> "Database":
        """For use cases only. A front end calls those."""
        from puzzlemill.bank.database import Database

        return Database(self.settings, self._has_answered, fail_fast=self._is_server)

    def confined_to(self, bank: str | None) -> "Store":
        """The same database, as a key that is tied to this bank sees it."""
        if bank is None:
            return self
        if bank not in self._confined:
            confined = Store(self.settings, is_server=self._is_server)
            confined.only_bank, confined.database = bank, self.database
            self._confined[bank] = confined
        return self._confined[bank]

    @property
    def default_bank(self) -> str:
        """The bank of a request that names none."""
        return self.only_bank or self.settings.bank

    def reaches(self, bank: str) -> bool:
        return self.only_bank in (None, bank)

    def require_reach(self, bank: str | None) -> None:
        """The error is the same whether or not there is such a bank."""
        if bank is not None and not self.reaches(bank):
            raise ForbiddenError(f"This key reaches only the bank {self.only_bank!r}.", "bank")

    def stored_word_list(self, digest: str) -> bytes | None:
        """A list's content by its hash. No database is created just to be searched."""
        from puzzlemill.bank import word_lists

        if not self.database.may_exist():
            return None
        return self.database.read(word_lists.fetch, digest, self.only_bank)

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

    def __reduce__(self) -> tuple[Callable[..., "Store"], tuple[Settings, bool, str | None]]:
        """Sent to another process, it becomes that process's own store of the same settings."""
        return _store_of_this_process, (self.settings, self._is_server, self.only_bank)


def local_sources(**settings: Any) -> Sources:
    """For work without a bank: the settings are not even read unless a list is named by hash."""

    def stored_word_list(digest: str) -> bytes | None:
        with Store.open(**settings) as store:
            return store.stored_word_list(digest)

    return Sources(Path(), stored_word_list)


@cache
def _store_of_this_process(settings: Settings, is_server: bool, only_bank: str | None) -> Store:
    if only_bank is not None:
        return _store_of_this_process(settings, is_server, None).confined_to(only_bank)
    return Store(settings, is_server=is_server, has_answered=True)
