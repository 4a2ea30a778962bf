"""Which waiting call a pool starts next, so that no owner can keep the others waiting.

Owners, such as banks, take turns, and the one with the fewest running calls goes first. That is
enough while calls are quick. But one puzzle can take many minutes, and cannot be put aside
half-made. So while slow calls fill the pool, other owners get spare processes, and the operating
system shares out the cores. The spares are bounded too. When they run out, the slow call that has
done least is stopped, and starts again later.
"""

import math
from collections import Counter, deque
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

# Several times what a chunk is planned to take.
SLOW_SECONDS = 2
_FEWEST_SPARES = 3


@dataclass(eq=False, kw_only=True)
class Ticket:
    """A call's place in the queue."""

    owner: Hashable
    began: float = math.inf
    """When a process took the call, if one has."""
    was_stopped: bool = False
    """If so, it is known to be slow, and leaves the last spare to calls that may be quick."""


_Ticket = TypeVar("_Ticket", bound=Ticket)


class FairQueue(Generic[_Ticket]):
    """It keeps no clock and no lock: the pool gives it the time, and guards it."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.most_running = size + max(size, _FEWEST_SPARES)
        self.running: list[_Ticket] = []
        self._waiting: dict[Hashable, deque[_Ticket]] = {}

    @property
    def waiting(self) -> list[_Ticket]:
        return [ticket for queue in self._waiting.values() for ticket in queue]

    def add(self, ticket: _Ticket) -> None:
        queue = self._waiting.setdefault(ticket.owner, deque())
        queue.insert(0 if ticket.was_stopped else len(queue), ticket)

    def withdraw(self, ticket: _Ticket) -> bool:
        """Take a ticket out of the queue, and say whether it was waiting there."""
        queue = self._waiting.get(ticket.owner)
        if not queue or ticket not in queue:
            return False
        queue.remove(ticket)
        if not queue:
            del self._waiting[ticket.owner]
        return True

    def has_room_for(self, owner: Hashable, now: float) -> bool:
        """Whether a new call of this owner's would start at once."""
        return owner not in self._waiting and self._admits(Ticket(owner=owner), now)

    def next_to_start(self, now: float) -> _Ticket | None:
        if not self._has_room(now):
            return None
        held = Counter(ticket.owner for ticket in self.running)
        firsts = (self._waiting[owner][0] for owner in sorted(self._waiting, key=held.__getitem__))
        return next((ticket for ticket in firsts if self._admits(ticket, now)), None)

    def start(self, ticket: _Ticket, now: float) -> _Ticket | None:
        """Count a waiting call as running. Returns the call that must stop for it, if one must."""
        self.withdraw(ticket)
        if ticket.owner in self._waiting:
            self._waiting[ticket.owner] = self._waiting.pop(ticket.owner)  # To the back.
        stopped = None
        if len(self.running) >= self.most_running:
            stopped = max(self._slow(now), key=lambda each: each.began)
            stopped.was_stopped = True
            self.running.remove(stopped)
        self.running.append(ticket)
        return stopped

    def _has_room(self, now: float) -> bool:
        return len(self.running) - len(self._slow(now)) < self._size

    def _admits(self, ticket: Ticket, now: float) -> bool:
        if len(self.running) < self._size:
            return True
        held = Counter(each.owner for each in self.running)
        share = max(1, self._size // len(held.keys() | {ticket.owner}))
        if held[ticket.owner] >= share or not self._has_room(now):
            return False
        spares = self.most_running - len(self.running)
        return spares > 1 if ticket.was_stopped else spares > 0 or not held[ticket.owner]

    def _slow(self, now: float) -> list[_Ticket]:
        return [ticket for ticket in self.running if now - ticket.began > SLOW_SECONDS]
