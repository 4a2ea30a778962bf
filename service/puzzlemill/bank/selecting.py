"""Conditions as SQL. Every value, and the name of a plug-in's measure, is a bound parameter."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    case,
    cast,
    false,
    func,
    literal,
    or_,
    select,
)

from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.tables import measurements, puzzles
from puzzlemill.core.record import DIFFICULTIES
from puzzlemill.generation.conditions import COMPARISONS, Condition

SAME_PUZZLE = (puzzles.c.bank_id == measurements.c.bank_id) & (
    puzzles.c.position == measurements.c.position
)

_OF_PUZZLES = {"id": puzzles.c.id, "retired": puzzles.c.retired}
_BOOKKEEPING = ("bank_id", "job_id", "other_measures")
_OF_MEASUREMENTS = {"job": measurements.c.job_id} | {
    column.name: column for column in measurements.c if column.name not in _BOOKKEEPING
}


def matching(
    bank_id: int, conditions: Sequence[Condition], order: str | None = None
) -> Select[int]:
    """The positions of the bank's puzzles that meet every condition, in no order yet.

    It reads the wide table of records only if a condition, or the `order` to come, needs it.
    """
    query = select(measurements.c.position).where(measurements.c.bank_id == bank_id)
    fields = [*(each.field for each in conditions), (order or "").removeprefix("-")]
    if any(field in _OF_PUZZLES for field in fields):
        query = query.join(puzzles, SAME_PUZZLE)
    return query.where(*map(_as_sql, conditions))


def ordering(
    connection: Connection, order: str | None, is_reversed: bool = False
) -> list[ColumnElement[Any]]:
    """Puzzles that lack the field come last, and equal ones keep the order of their positions."""
    by_position = measurements.c.position.desc() if is_reversed else measurements.c.position.asc()
    if order is None:
        return [by_position]
    key = sort_key(connection, order)
    directed = key.desc() if order.startswith("-") != is_reversed else key.asc()
    if order.removeprefix("-") == "position":
        return [directed]
    return [directed.nulls_first() if is_reversed else directed.nulls_last(), by_position]


def sort_key(connection: Connection, order: str) -> ColumnElement[Any]:
    """What an order compares, whichever way it runs."""
    field = order.removeprefix("-")
    key = _column(field)
    if field == "difficulty":
        return case({name: rank for rank, name in enumerate(DIFFICULTIES)}, value=key)
    if field == "retired":
        return case((key, 1), else_=0)
    if key.type.python_type is str:
        return key.collate(dialect_of(connection).BYTEWISE_COLLATION)
    return key


def count(connection: Connection, query: Select[int]) -> int:
    return connection.execute(select(func.count()).select_from(query.subquery())).scalar_one()


def _as_sql(condition: Condition) -> ColumnElement[bool]:
    column, sign = _column(condition.field), condition.operator
    if condition.field == "retired":
        # Spelt as the partial index is, so that the few retired puzzles are found at once.
        wanted = [truth for truth in (True, False) if condition.holds_for(truth)]
        return or_(false(), *(column if truth else ~column for truth in wanted))
    values = [
        literal(each, BigInteger if isinstance(each, int) else None) for each in condition.values
    ]
    if sign in COMPARISONS:
        compared: ColumnElement[bool] = COMPARISONS[sign](column, values[0])
        return compared
    is_among = column == values[0] if len(values) == 1 else column.in_(values)
    return is_among if sign == "=" else ~is_among


def _column(field: str) -> ColumnElement[Any]:
    known = _OF_PUZZLES | _OF_MEASUREMENTS
    if field in known:
        return known[field]
    return cast(measurements.c.other_measures[field].as_string(), BigInteger)
