"""Bringing a database to this release's schema, and refusing one that is ahead of it."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, func, inspect, select, text

from puzzlemill.core.errors import ServiceError

if TYPE_CHECKING:
    from alembic.config import Config

REVISIONS = ("0001", "0002")
"""Every migration, oldest first. They are listed here to spare each command Alembic's loading."""

_SET_UP_LOCK = int.from_bytes(b"puzzlem")


def is_current(connection: Connection) -> bool:
    revisions: list[str] = []
    if inspect(connection).has_table("alembic_version"):
        revisions += connection.scalars(text("SELECT version_num FROM alembic_version"))
    if strange := set(revisions) - set(REVISIONS):
        raise ServiceError(
            f"The database has schema {min(strange)!r}, so a newer release of Puzzlemill (or "
            "another program) set it up. It was left untouched. Upgrade Puzzlemill to open it."
        )
    return revisions == [REVISIONS[-1]]


def upgrade(connection: Connection) -> None:
    """Migrate within one transaction. Of several processes that try at once, one does the work."""
    from alembic import command

    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_SET_UP_LOCK)))
    if not is_current(connection):
        command.upgrade(alembic_config(connection), "head")


def alembic_config(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    package = Path(__file__).parents[1]
    checkouts, installed = package.parents[1] / "migrations", package / "_migrations"
    config = Config(attributes={"connection": connection})
    folder = installed if installed.is_dir() else checkouts
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config
