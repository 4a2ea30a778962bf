"""However slow the other owners' calls are, an owner's quick ones get done."""

import math
import os
import signal
import time
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.core.settings import Settings
from puzzlemill.processes import sharing
from puzzlemill.processes.pool import Pool, ProcessDiedError
from puzzlemill.processes.sharing import SLOW_SECONDS, FairQueue, Ticket
from tests.support.commands import wait_until


def simulate(size, calls):
    """Run (owner, seconds) calls to their end. Returns when each ended, and the most at once."""
    queue, ended, most, now = FairQueue(size), {}, 0, 0
    lengths = {Ticket(owner=owner): seconds for owner, seconds in calls}
    for ticket in lengths:
        queue.add(ticket)
    while len(ended) < len(calls):
        while ticket := queue.next_to_start(now):
            if stopped := queue.start(ticket, now):
                stopped.began = math.inf
                queue.add(stopped)
            ticket.began = now
        most, now = max(most, len(queue.running)), now + 1
        for ticket in [each for each in queue.running if now >= each.began + lengths[each]]:
            queue.running.remove(ticket)
            ended[ticket] = now
    return [ended[ticket] for ticket in lengths], most


@given(size=st.integers(1, 6), slow_owners=st.lists(st.integers(0, 9), max_size=20))
def test_quick_owner_never_waits_for_a_slow_call_and_processes_are_bounded(size, slow_owners):
    ends, most = simulate(size, [(owner, 200) for owner in slow_owners] + [("quick", 1)] * 5)
    assert max(ends[-5:]) <= (SLOW_SECONDS + 1) * (len(set(slow_owners)) + 5) + 5
    assert most <= FairQueue(size).most_running


@pytest.mark.parametrize("calls", [[("a", 50)] * 9, [(owner, 1) for owner in "abcdef" * 3]])
def test_spares_are_used_only_when_a_slow_call_keeps_another_owner_waiting(calls):
    assert simulate(2, calls)[1] == 2


def test_owners_take_turns():
    assert simulate(1, [("a", 1)] * 3 + [("b", 1)] * 3)[0] == [1, 3, 5, 2, 4, 6]


def test_call_that_is_stopped_to_make_room_starts_again(monkeypatch, tmp_path):
    monkeypatch.setattr(sharing, "SLOW_SECONDS", 0.1)
    monkeypatch.setattr(sharing, "_FEWEST_SPARES", 1)
    starts, gate = tmp_path / "starts", tmp_path / "gate"
    held = f"echo >> {starts}; while [ -d {tmp_path} -a ! -e {gate} ]; do sleep 0.05; done"
    with closing(Pool(1, Settings(), lazy=True)) as pool:
        oldest = pool.submit(time.sleep, 3600, owner="oldest")
        youngest = pool.submit(os.system, held, owner="youngest")
        wait_until(starts.exists)
        assert pool.submit(abs, -1, owner="quick").result() == 1
        gate.touch()
        assert not oldest.done()
        pool.abandon(oldest)
        assert youngest.result() == 0
        assert starts.read_text() == "\n\n"
        with pytest.raises(ProcessDiedError):
            oldest.result()


def test_process_ignores_ctrl_c_and_does_not_read_its_calls_from_standard_input():
    with closing(Pool(1, Settings(), lazy=True)) as pool:
        process_id = pool.submit(os.getpid).result()
        os.kill(process_id, signal.SIGINT)
        assert pool.submit(os.read, 0, 1).result() == b""
        assert pool.submit(os.getpid).result() == process_id
