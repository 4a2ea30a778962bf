"""Word lists, stored unchangeably under the hash of their content.

A list that a job uses is never removed. Whoever adds a job stores its lists in the same
transaction, which locks their rows against removal. Whoever removes a list locks its row first,
and only then looks for jobs. So one of the two waits, and then sees what the other did.
"""

import hashlib
import json
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Text, cast, delete, select

from puzzlemill.bank.database import Database
from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.tables import banks, jobs, word_lists
from puzzlemill.bank.tables import word_list_uploads as uploads
from puzzlemill.core.errors import InUseError, NotFoundError
from puzzlemill.core.sources import Attachment, Sources

_NO_BANK = ""
"""In `uploads`, it stands for every user who is not tied to one bank."""


class Label(NamedTuple):
    """What people know a stored list by. One that release 1.0.0 stored has neither."""

    filename: str | None = None
    stored_at: str | None = None


def store(connection: Connection, words: Attachment) -> None:
    store_content(connection, words.content, words.filename)


def store_content(connection: Connection, content: bytes, filename: str | None) -> None:
    """Store a list that a job needs. If it has a label already, it keeps that."""
    digest = _insert_and_lock(connection, content)
    if not connection.scalar(select(uploads.c.digest).filter_by(digest=digest).limit(1)):
        insert = dialect_of(connection).insert(uploads).on_conflict_do_nothing()
        label = {"filename": filename, "stored_at": _now()}
        connection.execute(insert, {"bank": _NO_BANK, "digest": digest, **label})


def upload(connection: Connection, words: Attachment, bank: str | None) -> Label:
    """Store a list that a user gave, label it anew for that user, and let their bank see it."""
    key = {"bank": bank or _NO_BANK, "digest": _insert_and_lock(connection, words.content)}
    label = {"stored_at": _now()} | ({"filename": words.filename} if words.filename else {})
    insert = dialect_of(connection).insert(uploads).values(key | label)
    upsert = insert.on_conflict_do_update(index_elements=list(key), set_=label)
    row = connection.execute(upsert.returning(uploads.c.filename, uploads.c.stored_at)).one()
    return Label(*row)


def remove(connection: Connection, digest: str, bank: str | None) -> None:
    """With a bank, only its own claim goes: the list stays for as long as others have one."""
    locking = select(word_lists.c.digest).filter_by(digest=digest).with_for_update()
    is_stored = connection.scalar(locking)
    if not is_stored or (bank is not None and digest not in _lists_of(connection, bank)):
        raise no_such_list(digest)
    if digest in used_by_jobs(connection, bank):
        raise InUseError(
            "A job uses this word list, and its puzzles cannot be made again without it. "
            "It can be removed once their bank has been deleted."
        )
    own = {} if bank is None else {"bank": bank}
    connection.execute(delete(uploads).filter_by(digest=digest, **own))
    is_claimed = connection.scalar(select(uploads.c.digest).filter_by(digest=digest).limit(1))
    if not is_claimed and digest not in used_by_jobs(connection, None):
        connection.execute(delete(word_lists).filter_by(digest=digest))


def no_such_list(digest: str) -> NotFoundError:
    return NotFoundError(f"There is no word list {digest}.", "hash")


def fetch(connection: Connection, digest: str, bank: str | None = None) -> bytes | None:
    """With a bank, only if it is one of that bank's lists."""
    if bank is not None and digest not in _lists_of(connection, bank):
        return None
    query = select(word_lists.c.content).where(word_lists.c.digest == digest)
    content: bytes | None = connection.scalar(query)
    return content


def digests(connection: Connection, after: str, limit: int | None, bank: str | None) -> list[str]:
    if bank is not None:
        return sorted(each for each in _lists_of(connection, bank) if each > after)[:limit]
    digest = word_lists.c.digest
    return list(
        connection.scalars(select(digest).where(digest > after).order_by(digest).limit(limit))
    )


def labels(connection: Connection, bank: str | None) -> dict[str, Label]:
    """By hash. A user's own label comes first, and a bank never sees another bank's."""
    query = select(uploads.c.digest, uploads.c.filename, uploads.c.stored_at)
    if bank is not None:
        query = query.where(uploads.c.bank.in_([bank, _NO_BANK]))
    own_last = query.order_by(uploads.c.bank == (bank or _NO_BANK), uploads.c.bank)
    return {digest: Label(*label) for digest, *label in connection.execute(own_last)}


def used_by_jobs(connection: Connection, bank: str | None) -> set[str]:
    """Every puzzle has a job, so these are also all the lists that puzzles need."""
    # PostgreSQL cannot compare JSON values, only their text.
    used = select(cast(jobs.c.word_lists, Text)).distinct()
    if bank is not None:
        used = used.join_from(jobs, banks).where(banks.c.name == bank)
    return {digest for each in connection.scalars(used) for digest in json.loads(each)}


def sources_in(database: Database, folder: Path | None = None) -> Sources:
    """Sources that find word lists in the database, and files from `folder` if there is one."""
    return Sources(folder, lambda digest: database.read(fetch, digest))


def _insert_and_lock(connection: Connection, content: bytes) -> str:
    """Returns the hash of the list, which cannot be removed until the transaction ends."""
    dialect, digest = dialect_of(connection), hashlib.sha256(content).hexdigest()
    dialect.check_text(connection, content)
    locking = select(word_lists.c.digest).filter_by(digest=digest)
    while not connection.scalar(locking.with_for_update(read=True, key_share=True)):
        insert = dialect.insert(word_lists).on_conflict_do_nothing()
        connection.execute(insert, {"digest": digest, "content": content})
    return digest


def _lists_of(connection: Connection, bank: str) -> set[str]:
    """Those that the bank's keys uploaded, and those that its jobs use."""
    uploaded = connection.scalars(select(uploads.c.digest).where(uploads.c.bank == bank))
    return set(uploaded) | used_by_jobs(connection, bank)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
