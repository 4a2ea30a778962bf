"""API keys. Only a hash of each token is stored, so a copy of the database opens nothing."""

from dataclasses import dataclass, fields
from typing import Any, Literal, TypeAlias, get_args

from sqlalchemy import Connection, Select, bindparam, delete, select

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


# Most requests to a server make one of these queries, and building one costs more than running it.
_ANY = select(api_keys.c.id).limit(1)
_ALL: Select[*tuple[Any, ...]] = select(*(api_keys.c[each.name] for each in fields(Key)))
_WITH_DIGEST = _ALL.where(api_keys.c.digest == bindparam("digest"))


def insert_key(connection: Connection, key: Key, digest: str) -> None:
    insert = dialect_of(connection).insert(api_keys).on_conflict_do_nothing()
    connection.execute(insert, {**vars(key), "digest": digest})


def any_key(connection: Connection) -> bool:
    return connection.scalar(_ANY) is not None


def all_keys(connection: Connection, bank: str | None) -> list[Key]:
    """Oldest first."""
    query = _ALL if bank is None else _ALL.where(api_keys.c.bank == bank)
    rows = connection.execute(query.order_by(api_keys.c.created, api_keys.c.id))
    return [Key(*row) for row in rows]


def key_with_digest(connection: Connection, digest: str) -> Key | None:
    row = connection.execute(_WITH_DIGEST, {"digest": digest}).first()
    return Key(*row) if row else None


def key_with_id(connection: Connection, key_id: str) -> Key | None:
    row = connection.execute(_ALL.where(api_keys.c.id == key_id)).first()
    return Key(*row) if row else None


def delete_key(connection: Connection, key_id: str) -> None:
    connection.execute(delete(api_keys).where(api_keys.c.id == key_id))
