"""A bank's log of changes: each puzzle that was added, retired, brought back or corrected.

Additions need no rows of their own, since positions already number them in the order of their
commits. Every other change is an *edit*, numbered under the bank's lock and stamped with the bank's
size at the time. The log is these two sequences merged, and a cursor counts how much of each has
been read. Neither has gaps or commits out of order, so a reader misses nothing.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Literal, NamedTuple, Self, TypeAlias

from sqlalchemy import Connection, func, insert, select

from puzzlemill.bank.banks import BankSnapshot
from puzzlemill.bank.puzzles import StoredPuzzle, read_page
from puzzlemill.bank.tables import edits, puzzles
from puzzlemill.core.errors import InputError
from puzzlemill.core.text import quoted

EditType: TypeAlias = Literal["retired", "unretired", "corrected"]
ChangeType: TypeAlias = Literal["added", "retired", "unretired", "corrected"]

_CHECK_DIGITS = 6
_NO_CHECK = "0" * _CHECK_DIGITS


class Cursor(NamedTuple):
    added: int = 0
    edited: int = 0
    check: str = _NO_CHECK
    """The end of the last added puzzle's id, which exposes a cursor from another bank."""

    @classmethod
    def parse(cls, text: str) -> Self:
        if text in ("", "0"):
            return cls()
        if parts := re.fullmatch(r"([0-9]{1,18})-([0-9]{1,18})-([0-9a-f]{6})", text):
            return cls(int(parts[1]), int(parts[2]), parts[3])
        raise InputError(f"{quoted(text)} is not a cursor that came with a change.", "after")

    def __str__(self) -> str:
        return f"{self.added}-{self.edited}-{self.check}" if self.added else "0"


class Change(NamedTuple):
    cursor: Cursor
    """The place just after this change."""
    type: ChangeType
    puzzle: StoredPuzzle
    """The puzzle as it stands now, with any later changes too."""


class _LogLine(NamedTuple):
    added: int
    edited: int
    type: ChangeType
    position: int


def log_edits(
    connection: Connection, snapshot: BankSnapshot, type: EditType, positions: Iterable[int]
) -> None:
    """`positions` rise, and `snapshot` was read under the bank's lock, which is still held."""
    number, rows = _count_edits(connection, snapshot), []
    for span in as_ranges(positions):
        number += len(span)
        rows.append({"last_number": number, "first_position": span[0], "last_position": span[-1]})
    if rows:
        shared = {"bank_id": snapshot.id, "type": type, "bank_size": snapshot.size}
        connection.execute(insert(edits).values(shared), rows)


def as_ranges(positions: Iterable[int]) -> Iterator[range]:
    """Rising positions as the fewest ranges."""
    for offset, run in groupby(enumerate(positions), lambda pair: pair[1] - pair[0]):
        indexes = [index for index, _ in run]
        yield range(offset + indexes[0], offset + indexes[-1] + 1)


def read_changes(
    connection: Connection, snapshot: BankSnapshot, after: Cursor, most: int
) -> tuple[list[Change], Cursor]:
    """The next changes and the cursor after them. There may be fewer if the records are large."""
    _refuse_if_foreign(connection, snapshot, after)
    lines = list(islice(_lines_after(connection, snapshot, after, most), most))
    page = read_page(connection, snapshot, [line.position for line in lines])
    stored = {each.position: each for each in page.puzzles}
    changes, cursor = [], after
    for added, edited, type, position in lines[: page.covered]:
        puzzle = stored.get(position)
        check = _check_of(puzzle.id if puzzle else None) if type == "added" else cursor.check
        cursor = Cursor(added, edited, check)
        if puzzle:
            changes.append(Change(cursor, type, puzzle))
    return changes, cursor


def _lines_after(
    connection: Connection, snapshot: BankSnapshot, after: Cursor, most: int
) -> Iterator[_LogLine]:
    """Merge the additions and the edits that follow the cursor.

    The snapshot must be older than this reading of the edits. Otherwise an addition could be given
    ahead of an edit that came before it.
    """
    added, edited, _ = after
    later = select(edits).where(edits.c.bank_id == snapshot.id, edits.c.last_number > edited)
    rows = connection.execute(later.order_by(edits.c.last_number).limit(most)).all()
    for edit in rows:
        while added < edit.bank_size:
            added += 1
            yield _LogLine(added, edited, "added", added)
        while edited < edit.last_number:
            edited += 1
            yield _LogLine(added, edited, edit.type, edit.last_position - edit.last_number + edited)
    for position in range(added + 1, snapshot.size + 1):
        yield _LogLine(position, edited, "added", position)


def _refuse_if_foreign(connection: Connection, snapshot: BankSnapshot, cursor: Cursor) -> None:
    place = puzzles.c.bank_id == snapshot.id, puzzles.c.position == cursor.added
    check = _check_of(connection.scalar(select(puzzles.c.id).where(*place)))
    is_ahead = cursor.added > snapshot.size or cursor.edited > _count_edits(connection, snapshot)
    if is_ahead or check != cursor.check:
        raise InputError(
            f"The cursor {cursor} is not from the bank {snapshot.name!r} as it now stands. If the "
            "bank was deleted or restored since, read its changes again from the start.",
            "after",
        )


def _check_of(puzzle_id: str | None) -> str:
    return puzzle_id[-_CHECK_DIGITS:] if puzzle_id else _NO_CHECK


def _count_edits(connection: Connection, snapshot: BankSnapshot) -> int:
    last = select(func.max(edits.c.last_number)).where(edits.c.bank_id == snapshot.id)
    return connection.scalar(last) or 0
