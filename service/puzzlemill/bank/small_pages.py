"""A page of small records, read with no transaction and with many rows packed into one value.

This is what a server reads most. Streaming it from PostgreSQL would take many round trips, and
SQLite's driver releases the GIL at each column of each row, for other threads to fight over.
"""

from collections.abc import Sequence
from functools import cache

import msgspec
from sqlalchemy import Connection, Select, Text, bindparam, case, cast, select

from puzzlemill.bank.banks import BankSnapshot
from puzzlemill.bank.dialects import Dialect, dialect_of
from puzzlemill.bank.puzzles import MOST_PAGE_BYTES, Page, StoredPuzzle
from puzzlemill.bank.tables import puzzles

_SMALL_RECORD_BYTES = 8192
_ROWS_AT_ONCE = 100


def read_small_page(
    connection: Connection, snapshot: BankSnapshot, positions: Sequence[int]
) -> Page | None:
    """What `read_page` gives, or None if a record is large or is not UTF-8."""
    is_range, bank = isinstance(positions, range), snapshot.name
    query = _packed_rows(dialect_of(connection), is_range)
    found: dict[int, StoredPuzzle] = {}
    size = 0
    for first in range(0, len(positions), _ROWS_AT_ONCE):
        some = positions[first : first + _ROWS_AT_ONCE]
        wanted = {"first": some[0], "last": some[-1]} if is_range else {"among": list(some)}
        packed = connection.scalar(query, {"bank": snapshot.id, **wanted})
        try:
            rows = msgspec.json.decode(packed or "[]")
        except UnicodeError:
            return None
        for position, id, job_id, retired, fingerprint, clues, text in rows:
            if text is None or (size := size + len(text)) > MOST_PAGE_BYTES:
                return None
            fingerprint, clues = bytes.fromhex(fingerprint), clues and msgspec.json.decode(clues)
            found[position] = StoredPuzzle(
                bank, position, id, job_id, bool(retired), fingerprint, clues, text
            )
    return Page([found[position] for position in positions if position in found], len(positions))


@cache
def _packed_rows(dialect: type[Dialect], is_range: bool) -> Select[str]:
    of = puzzles.c
    is_small = dialect.stored_size(of.record) <= _SMALL_RECORD_BYTES
    packed = dialect.as_json_rows(
        *of["position", "id", "job_id", "retired", "fingerprint"],
        cast(of.corrected_clues, Text),
        case((is_small, cast(of.record, Text))),
    )
    return select(packed).where(
        of.bank_id == bindparam("bank"),
        of.position.between(bindparam("first"), bindparam("last"))
        if is_range
        else of.position.in_(bindparam("among", expanding=True)),
    )
