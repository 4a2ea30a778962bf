"""Replaying and checking a whole bank, on every core."""

import time
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future
from contextlib import closing
from functools import cache
from typing import NamedTuple

from puzzlemill.bank.banks import BankSnapshot
from puzzlemill.bank.database import Database
from puzzlemill.bank.plan import FATAL_DEATHS, next_chunk_size
from puzzlemill.bank.puzzles import StoredPuzzle, stored_puzzles
from puzzlemill.bank.word_lists import sources_in
from puzzlemill.core.errors import InputError, ServiceError
from puzzlemill.core.results import MessageText
from puzzlemill.core.settings import Settings
from puzzlemill.generation.replay import Replayer
from puzzlemill.generation.selection import Selection
from puzzlemill.processes.pool import Pool, ProcessDiedError

_LONGEST_SECONDS = 5


class Mismatch(NamedTuple):
    position: int
    id: str | None
    """None where the position has lost its puzzle."""
    reason: MessageText


class VerifiedRange(NamedTuple):
    positions: range
    mismatches: list[Mismatch]
    seconds: float


def verify(
    settings: Settings, snapshot: BankSnapshot, workers: int | None
) -> Generator[VerifiedRange, None, None]:
    """Every position of the bank, once each, in order."""
    with closing(Pool(workers, settings)) as pool:

        def send(positions: range, deaths: int = 0) -> tuple[Future[VerifiedRange], range, int]:
            return pool.submit(_check, settings, snapshot, positions), positions, deaths

        pending: deque[tuple[Future[VerifiedRange], range, int]] = deque()
        unsent, chunk_size = range(1, snapshot.size + 1), 1
        while unsent or pending:
            while unsent and len(pending) < 2 * pool.size:
                pending.append(send(unsent[:chunk_size]))
                unsent = unsent[chunk_size:]
            future, positions, deaths = pending.popleft()
            try:
                checked = future.result()
            except ProcessDiedError:
                if deaths == FATAL_DEATHS:
                    span = f"{positions[0]} to {positions[-1]}"
                    raise ServiceError(f"Replaying positions {span} kills its process.") from None
                pending.appendleft(send(positions, deaths + 1))
                continue
            yield checked
            chunk_size = next_chunk_size(chunk_size, len(checked.positions), checked.seconds)
            if rest := positions[len(checked.positions) :]:
                # Slow puzzles followed quick ones, so share out what is left afresh.
                for future, _, _ in pending:
                    future.cancel()
                pending.clear()
                unsent = range(rest.start, snapshot.size + 1)


def _check(settings: Settings, snapshot: BankSnapshot, positions: range) -> VerifiedRange:
    database, replayer = _database_and_replayer(settings)
    began, mismatches = time.monotonic(), []
    in_range = stored_puzzles(
        database, snapshot._replace(size=positions[-1]), Selection(after=positions[0] - 1)
    )
    stored = next(in_range, None)
    for position in positions:
        if stored is None or stored.position != position:
            mismatches.append(Mismatch(position, None, "Its puzzle is missing."))
            continue
        if reason := _mismatch(replayer, stored):
            mismatches.append(Mismatch(position, stored.id, reason))
        if time.monotonic() - began > _LONGEST_SECONDS:
            break
        stored = next(in_range, None)
    return VerifiedRange(range(positions.start, position + 1), mismatches, time.monotonic() - began)


def _mismatch(replayer: Replayer, stored: StoredPuzzle) -> str | None:
    try:
        record = stored.record()
        if record["id"] != stored.id:
            return f"It holds the record of {record['id']}."
        fresh, mismatch = replayer.replay(record)
        if fresh and not mismatch and replayer.fingerprint(fresh) != stored.fingerprint:
            return "Its fingerprint is not its puzzle's, so the bank would miss a duplicate."
        return mismatch
    except InputError as error:
        return "It cannot be replayed. " + error.message


@cache
def _database_and_replayer(settings: Settings) -> tuple[Database, Replayer]:
    database = Database(settings, has_answered=True)
    return database, Replayer(sources_in(database))
