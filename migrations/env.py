"""Alembic's entry point.

Puzzlemill passes in a connection whose transaction has begun. From the `alembic` program, which is
for writing a migration, the database is `PUZZLEMILL_DB`.
"""

from alembic import context
from sqlalchemy import Connection, create_engine

from puzzlemill.bank.dialects import read_url
from puzzlemill.bank.schema import comparing_options
from puzzlemill.bank.tables import metadata
from puzzlemill.core.settings import Settings


def migrate(connection: Connection) -> None:
    options = comparing_options(connection)
    context.configure(connection, target_metadata=metadata, render_as_batch=True, **options)
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    with create_engine(read_url(Settings.load().db)).begin() as own:
        migrate(own)
