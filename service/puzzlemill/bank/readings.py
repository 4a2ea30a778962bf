"""Figures for monitoring. They come from the jobs and chunks, so no puzzle is read."""

from collections import Counter
from dataclasses import dataclass, field

from sqlalchemy import Connection, Text, cast, func, select, true

from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.jobs import OPEN, State
from puzzlemill.bank.tables import banks, chunks, jobs


@dataclass
class BankReadings:
    stored: Counter[str] = field(default_factory=Counter)
    """Puzzles, by kind."""
    rejected: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Attempts, by kind and reason."""
    jobs: Counter[State] = field(default_factory=Counter)
    puzzles_to_make: int = 0
    waiting_chunks: int = 0
    """Those that are planned, and that no Celery worker has taken."""
    longest_wait_seconds: float = 0


def bank_readings(connection: Connection, only: str | None) -> dict[str, BankReadings]:
    """By the bank's name."""
    wanted = true() if only is None else banks.c.name == only
    found: dict[str, BankReadings] = {}
    groups = banks.c.name, jobs.c.kind, jobs.c.state
    sums = func.count(), func.sum(jobs.c.stored), func.sum(jobs.c["count"])
    totals = select(*groups, *sums).join_from(banks, jobs).where(wanted).group_by(*groups)
    for name, kind, state, number, stored, count in connection.execute(totals):
        bank = found.setdefault(name, BankReadings())
        bank.stored[kind] += int(stored)
        bank.jobs[state] += number
        bank.puzzles_to_make += int(count - stored) if state in OPEN else 0

    rejections = select(banks.c.name, jobs.c.kind, jobs.c.rejected).join_from(banks, jobs)
    has_any = cast(jobs.c.rejected, Text) != "{}"
    for name, kind, rejected in connection.execute(rejections.where(wanted, has_any)):
        by_kind = {(kind, reason): number for reason, number in rejected.items()}
        found.setdefault(name, BankReadings()).rejected.update(by_kind)

    now = connection.execute(select(dialect_of(connection).now())).scalar_one()
    waiting = (
        select(banks.c.name, func.count(), func.min(chunks.c.planned))
        .select_from(banks.join(jobs).join(chunks))
        .where(wanted, chunks.c.state == "queued")
        .group_by(banks.c.name)
    )
    for name, number, oldest in connection.execute(waiting):
        bank = found.setdefault(name, BankReadings())
        bank.waiting_chunks, bank.longest_wait_seconds = number, max(0, now - (oldest or now))
    return found
