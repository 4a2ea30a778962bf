"""Feeds: named cursors, by which a repeated export takes only what is new.

Positions have no gaps and are committed in order, so a cursor can neither skip nor repeat a
puzzle, even while workers are writing.
"""

from sqlalchemy import ColumnElement, Connection, select

from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.jobs import lock_bank
from puzzlemill.bank.puzzles import Selection, Shelf
from puzzlemill.bank.tables import feeds
from puzzlemill.core.errors import InputError, ServiceError


def cursor(connection: Connection, shelf: Shelf, name: str, selection: Selection) -> int:
    row = connection.execute(select(feeds).where(_named(shelf, name))).first()
    if row and (row.kind, row.difficulty) != (selection.kind, selection.difficulty):
        # Under other filters, the cursor would have passed puzzles that were never exported.
        raise InputError(
            f"The feed {name!r} is for {row.difficulty or 'all'} {row.kind or 'puzzle'}s. "
            "Give it the same filters, or name another feed."
        )
    return int(row.position) if row else 0


def advance(
    connection: Connection, shelf: Shelf, name: str, selection: Selection, was: int, position: int
) -> None:
    lock_bank(connection, shelf.id)
    if cursor(connection, shelf, name, selection) not in (was, position):
        raise ServiceError(f"Another export moved the feed {name!r}, so these files may repeat it.")
    feed = dialect_of(connection).insert(feeds)
    feed = feed.values(bank_id=shelf.id, name=name, position=position)
    feed = feed.values(kind=selection.kind, difficulty=selection.difficulty)
    connection.execute(
        feed.on_conflict_do_update(index_elements=["bank_id", "name"], set_={"position": position})
    )


def _named(shelf: Shelf, name: str) -> ColumnElement[bool]:
    return (feeds.c.bank_id == shelf.id) & (feeds.c.name == name)
