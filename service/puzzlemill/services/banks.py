"""Banks as wholes: what they hold, and whether all of it replays."""

from contextlib import closing
from dataclasses import dataclass
from typing import Annotated

from puzzlemill.bank import banks as bank_rows
from puzzlemill.bank import deleting
from puzzlemill.bank.jobs import deleted_meanwhile
from puzzlemill.bank.repairing import repair_puzzles
from puzzlemill.core.record import Difficulty
from puzzlemill.core.results import as_object, result
from puzzlemill.dispatch.verify import Mismatch as Mismatch
from puzzlemill.dispatch.verify import verify
from puzzlemill.services.steps import Steps
from puzzlemill.services.store import Store


@result
@dataclass(frozen=True)
class BankSummary:
    name: str
    puzzles: int
    kinds: dict[str, int]
    """How many puzzles of each kind."""
    unfinished: int
    """How many jobs are queued or running."""


@dataclass(frozen=True)
class BankDetails(BankSummary):
    bands: dict[str, dict[Difficulty, int]]
    """For each kind, how many puzzles have each difficulty."""


@dataclass(frozen=True)
class VerifyStep:
    done: int
    total: int
    mismatches: list[Mismatch]
    """Those found since the last step."""


@result
@dataclass(frozen=True)
class Verification:
    verified: int
    """How many puzzles were replayed and checked."""
    mismatches: list[Annotated[Mismatch, as_object(Mismatch)]]
    """Those that differ, and were not repaired."""
    repaired: list[str]
    """The ids of those that were made again."""


@result
@dataclass(frozen=True)
class Deleted:
    bank: str
    puzzles: int


def list_banks(store: Store) -> list[BankSummary]:
    """Oldest first."""
    return [_summary(totals) for totals in store.database.read(bank_rows.totals, store.only_bank)]


def describe_bank(store: Store, bank: str) -> BankDetails:
    """It scans the whole bank, unlike `list_banks`."""
    snapshot = store.database.read(bank_rows.get_bank, bank)
    counts = store.database.read(bank_rows.count_by_difficulty, snapshot)
    totals = next(iter(store.database.read(bank_rows.totals, bank)), None)
    if totals is None:
        raise deleted_meanwhile(bank)
    # A job may have stored more since the snapshot, so every figure comes from the counts.
    kinds = {kind: sum(counts.get(kind, {}).values()) for kind in totals.kinds}
    return BankDetails(**vars(_summary(totals._replace(kinds=kinds))), bands=counts)


def bank_size(store: Store, bank: str) -> int | None:
    """How many puzzles it holds, or None if there is no such bank."""
    snapshot = store.database.read(bank_rows.find_bank, bank)
    return snapshot.size if snapshot else None


def require_bank(store: Store, bank: str) -> None:
    """For a use case that begins with a write, which would create a mistyped database."""
    store.database.read(bank_rows.get_bank, bank)


def verify_bank(
    store: Store, bank: str, workers: int | None, repair: bool = False
) -> Steps[VerifyStep, Verification]:
    """Replay and check every puzzle. With `repair`, make again those that differ."""
    snapshot = store.database.read(bank_rows.get_bank, bank)
    mismatches: list[Mismatch] = []
    yield VerifyStep(0, snapshot.size, [])
    with closing(verify(store.settings, snapshot, workers)) as parts:
        for part in parts:
            mismatches += part.mismatches
            yield VerifyStep(part.positions[-1], snapshot.size, part.mismatches)
    positions = [each.position for each in mismatches] if repair else []
    repaired = repair_puzzles(store.database, snapshot, positions)
    left = [each for each in mismatches if each.position not in repaired]
    return Verification(snapshot.size, left, list(repaired.values()))


def delete_bank(store: Store, bank: str) -> Deleted:
    """Remove a bank with its puzzles, jobs, feeds, deals, sets and keys. It cannot be undone."""
    require_bank(store, bank)
    snapshot = store.database.write(deleting.delete_bank, bank)
    return Deleted(snapshot.name, snapshot.size)


def _summary(totals: bank_rows.Totals) -> BankSummary:
    return BankSummary(totals.name, sum(totals.kinds.values()), totals.kinds, totals.unfinished)
