"""Keys for the HTTP API: making them, finding the key of a token, and removing them.

A token is `pzm_`, its key's id, `_` and 192 random bits. Nobody can guess that many, so one quick
hash protects it as well as a slow one would.
"""

import hashlib
import re
import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, Field

from puzzlemill.bank import keys as key_rows
from puzzlemill.bank.keys import Key as Key
from puzzlemill.bank.keys import Role as Role
from puzzlemill.core.errors import InputError, NotFoundError
from puzzlemill.core.params import Options
from puzzlemill.services.store import Store

_PREFIX = "pzm_"
_ID_BYTES, _SECRET_BYTES = 6, 24
_ID_OR_TOKEN = re.compile(rf"(?:{_PREFIX})?([0-9a-f]{{{2 * _ID_BYTES}}})(?:_[0-9a-f]*)?")


def _is_a_line(label: str) -> str:
    if not label.isprintable():
        raise ValueError("a label has no control character")
    return label


class KeyOptions(Options):
    role: Role = Field(description="What it may do. Each role includes those before it. Required.")
    label: Annotated[str, Field(max_length=200), AfterValidator(_is_a_line)] | None = Field(
        None, description="A note of whose it is."
    )


@dataclass(frozen=True)
class NewKey(Key):
    token: str = field(repr=False)
    """The secret to send. It is stored nowhere, so it cannot be shown again."""


def add_key(store: Store, bank: str | None, options: KeyOptions) -> NewKey:
    """With no bank, it reaches them all. The bank need not exist yet."""
    created = datetime.now(UTC).isoformat(timespec="microseconds")
    key = Key(secrets.token_hex(_ID_BYTES), options.role, bank, options.label, created)
    token = f"{_PREFIX}{key.id}_{secrets.token_hex(_SECRET_BYTES)}"
    store.database.write(key_rows.insert_key, key, _digest(token))
    return NewKey(**vars(key), token=token)


def list_keys(store: Store, bank: str | None) -> list[Key]:
    """Oldest first. With a bank, only the keys that are tied to it."""
    return store.database.read(key_rows.all_keys, bank)


def remove_key(store: Store, id_or_token: str) -> Key:
    """No error repeats what was given, since that may be a secret."""
    named = isinstance(id_or_token, str) and _ID_OR_TOKEN.fullmatch(id_or_token.strip())
    if not named:
        raise InputError("Give a key's id, as `puzzlemill keys list` shows it, or its token.", "id")
    key = store.database.read(key_rows.key_with_id, named[1])
    if key is None:
        raise NotFoundError(f"There is no key {named[1]}. `puzzlemill keys list` lists them.", "id")
    store.database.write(key_rows.delete_key, key.id)
    return key


def has_keys(store: Store) -> bool:
    """No database is created just to be searched."""
    return store.database.may_exist() and store.database.look_up(key_rows.any_key)


def is_like_a_key(token: str) -> bool:
    return token.startswith(_PREFIX)


def find_key(store: Store, token: str) -> Key | None:
    return store.database.look_up(key_rows.key_with_digest, _digest(token))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
