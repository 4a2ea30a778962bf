"""Word lists, stored unchangeably under the hash of their content."""

import hashlib
import json
from pathlib import Path

from sqlalchemy import Connection, Text, cast, select

from puzzlemill.bank.database import Database
from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.tables import banks, jobs, word_list_uploads, word_lists
from puzzlemill.core.sources import Attachment, Sources


def store(connection: Connection, words: Attachment) -> None:
    store_content(connection, words.content)


def store_content(connection: Connection, content: bytes) -> None:
    dialect = dialect_of(connection)
    dialect.check_text(connection, content)
    insert = dialect.insert(word_lists).on_conflict_do_nothing()
    connection.execute(insert, {"digest": hashlib.sha256(content).hexdigest(), "content": content})


def upload(connection: Connection, words: Attachment, bank: str | None) -> None:
    """Store a list that a user gave, and let that user's bank see it."""
    store(connection, words)
    if bank is not None:
        insert = dialect_of(connection).insert(word_list_uploads).on_conflict_do_nothing()
        connection.execute(insert, {"bank": bank, "digest": words.digest})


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


def _lists_of(connection: Connection, bank: str) -> set[str]:
    """Those that the bank's keys uploaded, and those that its jobs use."""
    uploaded = select(word_list_uploads.c.digest).where(word_list_uploads.c.bank == bank)
    # PostgreSQL cannot compare JSON values, only their text.
    used = select(cast(jobs.c.word_lists, Text)).join_from(jobs, banks).where(banks.c.name == bank)
    of_jobs = map(json.loads, connection.scalars(used.distinct()))
    return set(connection.scalars(uploaded)).union(*of_jobs)


def sources_in(database: Database, folder: Path | None = None) -> Sources:
    """Sources that find word lists in the database, and files from `folder` if there is one."""
    return Sources(folder, lambda digest: database.read(fetch, digest))
