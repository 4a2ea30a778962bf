"""Keeping banks moving on Celery: folding their staged chunks, reconciling, and sending."""

import random
import time
from collections.abc import Collection, Iterator

from puzzlemill.bank.database import Database
from puzzlemill.bank.reconcile import neglected_banks, reconcile, top_up
from puzzlemill.bank.staging import fold_staged
from puzzlemill.core.errors import ServiceError
from puzzlemill.dispatch.broker import Broker

# Others may stage chunks as fast as they are folded, and the caller has more to do than fold.
_LONGEST_SECONDS = 3


def carry_on(database: Database, broker: Broker, bank_id: int) -> None:
    """After a chunk: fold the staged chunks that are ready, and keep the window full."""
    deadline, has_folded = time.monotonic() + _LONGEST_SECONDS, True
    while has_folded and time.monotonic() < deadline:
        has_folded = database.write(fold_staged, bank_id)
        broker.send(database.write(top_up, bank_id, database.settings.lease_seconds))


def tend_banks(database: Database, broker: Broker, bank_ids: Collection[int]) -> None:
    """Pick up whatever was left undone. One bank's error is raised after the others are tended."""
    troubles = []
    for bank_id in _while_neglected(database, bank_ids):
        try:
            has_folded = database.write(fold_staged, bank_id, waits=True)
            messages = database.write(reconcile, bank_id, database.settings.lease_seconds)
        except ServiceError as error:
            troubles.append(error)
            continue
        broker.send(messages)
        if has_folded:
            carry_on(database, broker, bank_id)
    if troubles:
        raise troubles[0]


def _while_neglected(database: Database, bank_ids: Collection[int]) -> Iterator[int]:
    """In a random order, skipping any that another process has tended meanwhile."""
    left = set(bank_ids)
    while left:
        left.remove(bank_id := random.choice(list(left)))
        yield bank_id
        if left:
            left.intersection_update(database.read(neglected_banks))
