"""All that differs between SQLite and PostgreSQL, behind one interface."""

from sqlalchemy import URL, Connection

from puzzlemill.bank.dialects.interface import Dialect, Trouble
from puzzlemill.bank.dialects.postgres import Postgres
from puzzlemill.bank.dialects.sqlite import Sqlite
from puzzlemill.bank.dialects.urls import place_of, read_url

__all__ = ["Dialect", "Trouble", "dialect_of", "place_of", "read_url"]

_DIALECTS: dict[str, type[Dialect]] = {"sqlite": Sqlite, "postgresql": Postgres}


def dialect_of(user: Connection | URL) -> type[Dialect]:
    return _DIALECTS[user.get_backend_name() if isinstance(user, URL) else user.dialect.name]
