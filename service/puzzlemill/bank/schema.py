"""Telling whose a database is, and bringing ours to this release's schema."""

import threading
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, inspect, text
from sqlalchemy.schema import SchemaItem

from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.tables import metadata
from puzzlemill.core.errors import ServiceError

if TYPE_CHECKING:
    from alembic.config import Config

REVISIONS = ("0001", "0002", "0003", "0004", "0005")
"""Every migration, oldest first. They are listed here to spare each command Alembic's loading."""

# Many programs keep an `alembic_version`, and even number it as we do. These show that it is ours.
_TABLES_OF_EVERY_RELEASE = {"alembic_version", "banks", "jobs", "turns", "puzzles", "word_lists"}
# Alembic keeps the running migration in module globals.
_alembic_lock = threading.Lock()


class State(Enum):
    ABSENT = auto()
    """The database has none of our tables, though it may have another program's."""
    OLD = auto()
    CURRENT = auto()


def state_of(connection: Connection) -> State:
    """Raises `ServiceError` for a database that this release must not touch."""
    tables = set(inspect(connection).get_table_names())
    if not tables >= _TABLES_OF_EVERY_RELEASE:
        if taken := tables & {"alembic_version", *metadata.tables}:
            raise ServiceError(
                f"The table {min(taken)} already exists in the database, and belongs to another "
                "program (or to a much newer release). Nothing was changed. Give Puzzlemill a "
                "database of its own."
            )
        return State.ABSENT
    revisions = list(connection.scalars(text("SELECT version_num FROM alembic_version")))
    if strange := set(revisions) - set(REVISIONS):
        raise ServiceError(
            f"The database has schema {min(strange)!r}, so a newer release of Puzzlemill set it "
            "up. It was left untouched. Upgrade Puzzlemill to open it."
        )
    return State.CURRENT if revisions == [REVISIONS[-1]] else State.OLD


def upgrade(connection: Connection) -> None:
    """Migrate within one transaction. Of several processes that try at once, one does the work."""
    from alembic import command

    dialect = dialect_of(connection)
    with dialect.migrating(connection):
        state = state_of(connection)
        if state is State.ABSENT:
            dialect.check_new(connection)
        if state is not State.CURRENT:
            with _alembic_lock:
                command.upgrade(alembic_config(connection), "head")


def comparing_options(connection: Connection) -> dict[str, Any]:
    """For Alembic, when it compares this database with `tables`."""

    def belongs(declared: SchemaItem, *_: object) -> bool:
        return declared.info.get("only_on") in (None, connection.dialect.name)

    return {"include_object": belongs}


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    package = Path(__file__).parents[1]
    checkouts, installed = package.parents[1] / "migrations", package / "_migrations"
    config = Config(attributes={"connection": connection})
    folder = installed if installed.is_dir() else checkouts
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config
