"""A listing: the puzzles that a filter selects, in an order, for reading from any place in it.

A place is either an offset or a puzzle. Going on from a puzzle is keyset pagination: it compares
sort keys, so it holds while puzzles are added or retired, even if that puzzle no longer matches.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlalchemy import ColumnElement, Connection, Select, and_, func, or_

from puzzlemill.bank.banks import BankSnapshot
from puzzlemill.bank.selecting import count, matching, ordering, sort_key
from puzzlemill.bank.tables import measurements
from puzzlemill.core.record import DIFFICULTIES, Difficulty
from puzzlemill.generation.conditions import Condition

_POSITION = measurements.c.position


@dataclass(frozen=True)
class Listing:
    bank: BankSnapshot
    conditions: Sequence[Condition] = ()
    order: str | None = None
    after: int | None = None
    """Only those that the order puts after the puzzle at this position."""
    before: int | None = None
    """Only those that the order puts before the puzzle at this position."""

    def narrowed(self, *conditions: Condition) -> Self:
        return replace(self, conditions=[*self.conditions, *conditions])


def size(connection: Connection, listing: Listing) -> int:
    return count(connection, _query(connection, listing))


def sizes_by_difficulty(connection: Connection, listing: Listing) -> dict[Difficulty, int]:
    """In one scan. `GROUP BY` would make SQLite sort the rows."""
    counts = [func.count().filter(measurements.c.difficulty == each) for each in DIFFICULTIES]
    row = connection.execute(_query(connection, listing).with_only_columns(*counts)).one()
    return dict(zip(DIFFICULTIES, row, strict=True))


def positions(
    connection: Connection, listing: Listing, most: int | None = None, offset: int = 0
) -> Sequence[int]:
    """The first positions, once `offset` of them have been passed over."""
    query = _query(connection, listing).order_by(*ordering(connection, listing.order))
    return array("q", connection.scalars(query.limit(most).offset(offset)))


def last_positions(
    connection: Connection, listing: Listing, most: int, offset: int = 0
) -> Sequence[int]:
    """The last positions, in the listing's order, with `offset` of them left off its end."""
    backwards = ordering(connection, listing.order, is_reversed=True)
    query = _query(connection, listing).order_by(*backwards)
    return connection.scalars(query.limit(most).offset(offset)).all()[::-1]


def _query(connection: Connection, listing: Listing) -> Select[int]:
    query = matching(listing.bank.id, listing.conditions, listing.order)
    query = query.where(_POSITION.between(1, listing.bank.size))
    if listing.after is not None:
        query = query.where(_beside(connection, listing, listing.after, is_later=True))
    if listing.before is not None:
        query = query.where(_beside(connection, listing, listing.before, is_later=False))
    return query


def _beside(
    connection: Connection, listing: Listing, position: int, is_later: bool
) -> ColumnElement[bool]:
    """Whether `ordering` puts a row on that side of the puzzle at `position`."""
    order = listing.order or "position"
    is_greater = is_later != order.startswith("-")
    if order.removeprefix("-") == "position":
        return _compared(_POSITION, position, is_greater)
    key, breaks_tie = sort_key(connection, order), _compared(_POSITION, position, is_later)
    puzzle = matching(listing.bank.id, [Condition("position", "=", (position,))], order)
    row = connection.execute(puzzle.add_columns(key)).first()
    if row is None or row[1] is None:
        return and_(key.is_(None), breaks_tie) if is_later else or_(key.is_not(None), breaks_tie)
    by_key = or_(_compared(key, row[1], is_greater), and_(key == row[1], breaks_tie))
    return or_(by_key, key.is_(None)) if is_later else by_key


def _compared(key: ColumnElement[Any], value: object, is_greater: bool) -> ColumnElement[bool]:
    return key > value if is_greater else key < value
