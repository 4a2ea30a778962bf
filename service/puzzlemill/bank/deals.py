"""Dealing: handing out puzzles that a player has not had, the earliest first.

A deal holds the bank's lock, so requests that come at once are served one after another.
"""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, insert, select

from puzzlemill.bank.banks import BankSnapshot, locked_bank
from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.puzzles import StoredPuzzle, read_all
from puzzlemill.bank.selecting import matching
from puzzlemill.bank.stock import spend
from puzzlemill.bank.tables import deal_cursors, deals, measurements, puzzles
from puzzlemill.core.errors import DamagedRecordError, InputError, TooFewPuzzlesError
from puzzlemill.core.record import digest_of
from puzzlemill.core.text import counted
from puzzlemill.generation.selection import Filters

ANYONE = ""
"""The player of a deal that names none. Such a deal takes only puzzles that nobody has had."""


class Hand(NamedTuple):
    puzzles: list[StoredPuzzle]
    damaged: list[DamagedRecordError]
    """The puzzles that were passed over."""


def deal(
    connection: Connection, bank: str, player: str, request_key: str, count: int, filters: Filters
) -> Hand:
    """Deal `count` puzzles or none. The same player and key give the same puzzles again."""
    snapshot = locked_bank(connection, bank)
    filters_digest = _digest(filters)
    request = {"bank_id": snapshot.id, "player": player, "request_key": request_key}
    if earlier := connection.execute(select(deals).filter_by(**request)).all():
        if (len(earlier), earlier[0].filters) != (count, filters_digest):
            raise InputError(
                f"The key {request_key!r} was used for a deal with another count or other "
                "filters. Give each deal a key of its own.",
                "key",
            )
        return Hand(read_all(connection, snapshot, sorted(row.position for row in earlier)), [])

    scope = {"bank_id": snapshot.id, "player": player, "filters": filters_digest}
    after = connection.scalar(select(deal_cursors.c.position).filter_by(**scope))
    if after is None:
        after = _first_cursor(connection, snapshot, player, filters_digest)
    hand = _next_hand(connection, snapshot, player, filters, after, count)
    positions = [stored.position for stored in hand.puzzles]
    dealt = select(deals.c.position).filter_by(bank_id=snapshot.id).distinct()
    spent_before = set(connection.scalars(dealt.where(deals.c.position.in_(positions))))
    rows = [request | {"position": position, "filters": filters_digest} for position in positions]
    connection.execute(insert(deals), rows)
    reached = {"position": positions[-1]}
    move = dialect_of(connection).insert(deal_cursors).values(scope | reached)
    connection.execute(move.on_conflict_do_update(index_elements=[*scope], set_=reached))
    spend(
        connection,
        Counter(each.job_id for each in hand.puzzles if each.position not in spent_before),
    )
    return hand


def forget_cursors(connection: Connection, snapshot: BankSnapshot) -> None:
    """Have deals search from the bank's start again, since a puzzle that they passed is back."""
    connection.execute(delete(deal_cursors).where(deal_cursors.c.bank_id == snapshot.id))


def _digest(filters: Filters) -> str:
    return digest_of(sorted(set(map(str, filters.conditions))))[:16]


def _first_cursor(
    connection: Connection, snapshot: BankSnapshot, player: str, filters_digest: str
) -> int:
    """How far a new sort of deal may skip, judging by the cursors of others.

    What is used up with no filter is used up under any, and what one player has had, someone has.
    """
    furthest = select(func.max(deal_cursors.c.position)).filter_by(bank_id=snapshot.id)
    if player != ANYONE:
        furthest = furthest.filter_by(player=player)
    as_wide = deal_cursors.c.filters.in_([filters_digest, _digest(Filters())])
    return connection.scalar(furthest.where(as_wide)) or 0


def _next_hand(
    connection: Connection,
    snapshot: BankSnapshot,
    player: str,
    filters: Filters,
    after: int,
    count: int,
) -> Hand:
    position = measurements.c.position
    was_dealt = exists().where(deals.c.bank_id == snapshot.id, deals.c.position == position)
    if player != ANYONE:
        was_dealt = was_dealt.where(deals.c.player == player)
    retired = puzzles.alias("retired_puzzles")
    is_retired = exists().where(
        retired.c.bank_id == snapshot.id, retired.c.position == position, retired.c.retired
    )
    unseen = matching(snapshot.id, filters.conditions).where(~was_dealt, ~is_retired)
    hand = Hand([], [])
    while wanted := count - len(hand.puzzles):
        following = unseen.where(position > after).order_by(position).limit(wanted)
        positions = connection.scalars(following).all()
        if len(positions) < wanted:
            left = counted(len(hand.puzzles) + len(positions), "such puzzle")
            whom = "to deal" if player == ANYONE else f"for the player {player!r}"
            raise TooFewPuzzlesError(
                f"The bank {snapshot.name!r} has {left} left {whom}, not {count:,}. None was dealt."
            )
        for stored in read_all(connection, snapshot, positions):
            try:
                stored.intact_text()
            except DamagedRecordError as error:
                hand.damaged.append(error)
            else:
                hand.puzzles.append(stored)
        after = positions[-1]
    return hand
