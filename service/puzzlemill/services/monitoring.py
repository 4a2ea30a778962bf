"""How a deployment stands, for monitoring."""

from dataclasses import dataclass

from puzzlemill.bank.chunks import live_workers
from puzzlemill.bank.jobs import State as State
from puzzlemill.bank.readings import BankReadings as BankReadings
from puzzlemill.bank.readings import bank_readings
from puzzlemill.services.store import Store


@dataclass(frozen=True)
class Readings:
    banks: dict[str, BankReadings]
    live_workers: int
    """Celery processes, which all banks share."""


def take_readings(store: Store, bank: str | None) -> Readings:
    database = store.database
    return Readings(database.read(bank_readings, bank), len(database.read(live_workers)))
