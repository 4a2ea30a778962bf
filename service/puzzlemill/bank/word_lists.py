"""Word lists, stored unchangeably under the hash of their content."""

import hashlib
from pathlib import Path

from sqlalchemy import Connection, select

from puzzlemill.bank.database import Database
from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.tables import word_lists
from puzzlemill.core.sources import Attachment, Sources


def store(connection: Connection, words: Attachment) -> None:
    store_content(connection, words.content)


def store_content(connection: Connection, content: bytes) -> None:
    insert = dialect_of(connection).insert(word_lists).on_conflict_do_nothing()
    connection.execute(insert, {"digest": hashlib.sha256(content).hexdigest(), "content": content})


def fetch(connection: Connection, digest: str) -> bytes | None:
    query = select(word_lists.c.content).where(word_lists.c.digest == digest)
    content: bytes | None = connection.scalar(query)
    return content


def digests(connection: Connection, after: str = "", limit: int | None = None) -> list[str]:
    digest = word_lists.c.digest
    return list(
        connection.scalars(select(digest).where(digest > after).order_by(digest).limit(limit))
    )


def sources_in(database: Database, folder: Path | None = None) -> Sources:
    """Sources that find word lists in the database, and files from `folder` if there is one."""
    return Sources(folder, lambda digest: database.read(fetch, digest))
