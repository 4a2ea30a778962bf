"""API keys. Only a hash of each token is stored, so a copy of the database opens nothing."""

from dataclasses import dataclass, fields
from typing import Any, Literal, TypeAlias, get_args

from sqlalchemy import ColumnElement, Connection, Select, delete, select

from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.tables import api_keys
from puzzlemill.core.results import result

Role: TypeAlias = Literal["read", "deal", "write"]
ROLES: tuple[Role, ...] = get_args(Role)
"""Each may do all that those before it may."""


@result
@dataclass(frozen=True)
class Key:
    id: str
    """It is no secret, and is the middle part of the key's token."""
    role: Role
    bank: str | None
    """The one bank that it reaches, or null for all."""
    label: str | None
    created: str
    """In UTC, as ISO 8601."""

    def has_role(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)


def insert_key(connection: Connection, key: Key, digest: str) -> None:
    insert = dialect_of(connection).insert(api_keys).on_conflict_do_nothing()
    connection.execute(insert, {**vars(key), "digest": digest})


def any_key(connection: Connection) -> bool:
    return connection.scalar(select(api_keys.c.id).limit(1)) is not None


def all_keys(connection: Connection, bank: str | None) -> list[Key]:
    """Oldest first."""
    return _keys_where(connection, *([] if bank is None else [api_keys.c.bank == bank]))


def key_with_digest(connection: Connection, digest: str) -> Key | None:
    return next(iter(_keys_where(connection, api_keys.c.digest == digest)), None)


def key_with_id(connection: Connection, key_id: str) -> Key | None:
    return next(iter(_keys_where(connection, api_keys.c.id == key_id)), None)


def delete_key(connection: Connection, key_id: str) -> None:
    connection.execute(delete(api_keys).where(api_keys.c.id == key_id))


def _keys_where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Key]:
    query: Select[*tuple[Any, ...]] = select(*(api_keys.c[each.name] for each in fields(Key)))
    rows = connection.execute(query.where(*conditions).order_by(api_keys.c.created, api_keys.c.id))
    return [Key(*row) for row in rows]
