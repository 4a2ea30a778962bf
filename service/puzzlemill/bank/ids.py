"""Ids for new banks and jobs that no deleted one has had.

SQLite gives a new row the highest id plus one. After a deletion, a worker or client that still
holds the old id would then take the new bank or job for its own.
"""

from collections.abc import Mapping

from sqlalchemy import Connection, Table, func, insert, select

from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.tables import used_ids


def insert_with_new_id(
    connection: Connection, table: Table, values: Mapping[str, object], at_least: int = 1
) -> int:
    """The id is `at_least` itself, unless the table has ever had one as high."""
    chosen = new_id(connection, table) if at_least == 1 else _skip_to(connection, table, at_least)
    inserted = connection.execute(insert(table), {**values, **chosen})
    return int(inserted.inserted_primary_key[0])  # type: ignore[index]


def new_id(connection: Connection, table: Table) -> dict[str, int]:
    """The `id` to insert with, or nothing where the database's own choice is safe."""
    used = connection.scalar(select(used_ids.c.highest).filter_by(table_name=table.name))
    return {} if used is None or used <= _highest(connection, table) else {"id": used + 1}


def keep_ids_from_reuse(connection: Connection, table: Table) -> None:
    """Call this before deleting rows. PostgreSQL's sequences never go back, so it needs none."""
    if connection.dialect.name == "sqlite" and not new_id(connection, table):
        row = {"table_name": table.name, "highest": _highest(connection, table)}
        upsert = dialect_of(connection).insert(used_ids).values(row)
        connection.execute(upsert.on_conflict_do_update(index_elements=["table_name"], set_=row))


def _skip_to(connection: Connection, table: Table, least: int) -> dict[str, int]:
    if connection.dialect.name == "sqlite":
        following = new_id(connection, table).get("id", _highest(connection, table) + 1)
        return {"id": max(least, following)}
    # The ids between are drawn and thrown away. `setval` could undo another process's draw.
    draw = func.nextval(func.pg_get_serial_sequence(table.name, "id"))
    following = connection.execute(select(draw)).scalar_one()
    more = select(func.max(draw)).select_from(func.generate_series(1, least - following))
    return {"id": connection.scalar(more) or following}


def _highest(connection: Connection, table: Table) -> int:
    return connection.scalar(select(func.max(table.c.id))) or 0
