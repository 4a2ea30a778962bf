"""What editors do to stored puzzles. Each edit takes the bank's lock, and goes into its log."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    Text,
    bindparam,
    cast,
    delete,
    exists,
    literal,
    select,
    update,
)

from puzzlemill.bank.banks import BankSnapshot, locked_bank, same_bank
from puzzlemill.bank.changes import as_ranges, log_edits
from puzzlemill.bank.deals import forget_cursors
from puzzlemill.bank.inserting import insert_measurements
from puzzlemill.bank.jobs import Job
from puzzlemill.bank.selecting import matching
from puzzlemill.bank.stock import spend
from puzzlemill.bank.tables import deals, measurements, puzzles
from puzzlemill.generation.attempts import Candidate
from puzzlemill.generation.conditions import Condition


def set_retired(
    connection: Connection, bank: str, conditions: Sequence[Condition], retired: bool
) -> int:
    """Retire the puzzles that meet the conditions, or bring them back. Returns how many changed."""
    snapshot = locked_bank(connection, bank)
    is_dealt = exists().where(
        deals.c.bank_id == snapshot.id, deals.c.position == measurements.c.position
    )
    to_change = matching(snapshot.id, [*conditions, Condition("retired", "!=", (retired,))])
    query = to_change.add_columns(measurements.c.job_id, is_dealt).order_by(measurements.c.position)
    positions, spent = [], Counter[int]()
    for position, job_id, was_dealt in connection.execute(query):
        positions.append(position)
        spent[job_id] += 0 if was_dealt else 1 if retired else -1
    mark_retired(connection, snapshot.id, list(as_ranges(positions)), retired)
    log_edits(connection, snapshot, "retired" if retired else "unretired", positions)
    spend(connection, spent)
    if positions and not retired:
        forget_cursors(connection, snapshot)
    return len(positions)


def mark_retired(
    connection: Connection, bank_id: int, spans: Sequence[range], retired: bool
) -> None:
    """Set only the flag. `set_retired` also logs the change, and refills the stock."""
    if spans:
        within = puzzles.c.position.between(bindparam("first"), bindparam("last"))
        connection.execute(
            update(puzzles).where(puzzles.c.bank_id == bank_id, within).values(retired=retired),
            [{"first": span[0], "last": span[-1]} for span in spans],
        )


def correct_clues(
    connection: Connection,
    bank: BankSnapshot,
    corrections: Mapping[int, tuple[dict[str, str] | None, dict[str, str]]],
) -> list[int]:
    """For each position, replace its corrections: the pair is what was read, and what is to be.

    Returns the positions that another editor has changed since they were read. Those are left.
    """
    snapshot = same_bank(connection, bank, lock=True)
    of_bank = puzzles.c.bank_id == snapshot.id
    held = select(puzzles.c.position, puzzles.c.corrected_clues)
    now = dict(connection.execute(held.where(of_bank, puzzles.c.position.in_(corrections))).all())
    changed, outdated = [], []
    for position, (was, clues) in sorted(corrections.items()):
        if now.get(position) == was:
            changed.append(position)
        elif now.get(position) != clues:
            outdated.append(position)
    store_corrections(connection, snapshot.id, {at: corrections[at][1] for at in changed})
    log_edits(connection, snapshot, "corrected", changed)
    return outdated


def store_corrections(
    connection: Connection, bank_id: int, by_position: Mapping[int, dict[str, str]]
) -> None:
    """Store only the clues. `correct_clues` also logs the change."""
    if by_position:
        place = puzzles.c.bank_id == bank_id, puzzles.c.position == bindparam("at")
        connection.execute(
            update(puzzles).where(*place),
            [{"at": at, "corrected_clues": clues} for at, clues in by_position.items()],
        )


def restore_record(
    connection: Connection, bank: BankSnapshot, position: int, job: Job, sound: Candidate
) -> None:
    """Replace a damaged record with the one that was made again. Followers see a correction."""
    snapshot = same_bank(connection, bank, lock=True)
    # As text, since SQLAlchemy would write the record's JSON anew, with other spacing.
    record: ColumnElement[Any] = literal(sound.record, Text)
    if connection.dialect.name == "postgresql":
        record = cast(record, JSON)
    connection.execute(
        update(puzzles)
        .filter_by(bank_id=snapshot.id, position=position)
        .values(record=record, fingerprint=sound.fingerprint, difficulty=sound.difficulty)
    )
    connection.execute(delete(measurements).filter_by(bank_id=snapshot.id, position=position))
    measured = position, job.id, job.kind, sound.difficulty, sound.measurements
    insert_measurements(connection, snapshot.id, [measured])
    log_edits(connection, snapshot, "corrected", [position])
    forget_cursors(connection, snapshot)
