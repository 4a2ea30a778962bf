"""The export lines of small, sound records, read with no transaction and as one value.

This is what a server reads most. Streaming it from PostgreSQL would take many round trips, and
SQLite's driver releases the GIL at each column of each row, for other threads to fight over.
"""

from collections.abc import Sequence
from functools import cache
from io import BytesIO

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    Text,
    bindparam,
    case,
    cast,
    func,
    select,
)

from puzzlemill.bank.banks import BankSnapshot
from puzzlemill.bank.dialects import Dialect, dialect_of
from puzzlemill.bank.puzzles import MOST_PAGE_BYTES, export_line, read_outline
from puzzlemill.bank.tables import puzzles

_SMALL_RECORD_BYTES = 8192
_ROWS_AT_ONCE = 100


def read_small_page(
    connection: Connection, snapshot: BankSnapshot, positions: Sequence[int]
) -> list[bytes] | None:
    """None if any record is large, damaged or on several lines. `read_page` takes those."""
    is_range = isinstance(positions, range)
    query = _tab_separated(dialect_of(connection), is_range)
    lines: dict[int, bytes] = {}
    size = 0
    for first in range(0, len(positions), _ROWS_AT_ONCE):
        some = positions[first : first + _ROWS_AT_ONCE]
        wanted = {"first": some[0], "last": some[-1]} if is_range else {"among": list(some)}
        rows = connection.scalar(query, {"bank": snapshot.id, **wanted}) or ""
        if (size := size + len(rows)) > MOST_PAGE_BYTES:
            return None
        try:
            lines |= _lines_in(rows, snapshot.name)
        except (ValueError, RecursionError):
            return None
    return [lines[position] for position in positions if position in lines]


def _lines_in(rows: str, bank: str) -> dict[int, bytes]:
    """By position. Raises `ValueError` unless each row holds its own record, whole."""
    lines = {}
    for row in BytesIO(rows.encode()):
        number, id, retired, clues, record = row.split(b"\t", 4)
        if read_outline(record).id != id.decode():
            raise ValueError
        position, corrected = int(number), msgspec.json.decode(clues) if clues else None
        lines[position] = export_line(record.strip(), bank, position, retired == b"1", corrected)
    return lines


@cache
def _tab_separated(dialect: type[Dialect], is_range: bool) -> Select[str]:
    """A line for each row, with a large record left empty."""
    of = puzzles.c
    is_small = dialect.stored_size(of.record) <= _SMALL_RECORD_BYTES
    row: ColumnElement[str] = cast(of.position, Text)
    for field in (
        of.id,
        cast(cast(of.retired, Integer), Text),
        func.coalesce(cast(of.corrected_clues, Text), ""),
        case((is_small, cast(of.record, Text)), else_=""),
    ):
        row = row.concat("\t").concat(field)
    return select(func.aggregate_strings(row, "\n")).where(
        of.bank_id == bindparam("bank"),
        of.position.between(bindparam("first"), bindparam("last"))
        if is_range
        else of.position.in_(bindparam("among", expanding=True)),
    )
