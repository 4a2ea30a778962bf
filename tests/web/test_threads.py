"""The threads in which a server reads and writes."""

import asyncio
import threading

import pytest

from puzzlemill.services.store import Store
from puzzlemill.web.store import AsyncStore
from puzzlemill.web.threads import Threads


def test_each_call_gets_its_own_result_or_error():
    async def run():
        threads = Threads(3)
        calls = [threads.run(lambda n=n: 60 // n) for n in range(7)]
        return await asyncio.gather(*calls, return_exceptions=True)

    error, *results = asyncio.run(run())
    assert isinstance(error, ZeroDivisionError)
    assert results == [60, 30, 20, 15, 12, 10]


def test_call_that_is_given_up_frees_its_place_and_one_that_still_waits_is_never_made():
    thawed, made = threading.Event(), []

    async def run():
        threads, all_in = Threads(2), threading.Barrier(3)
        frozen = [
            asyncio.create_task(threads.run(lambda: (all_in.wait(), thawed.wait())))
            for _ in range(2)
        ]
        await asyncio.to_thread(all_in.wait)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(threads.run(lambda: made.append("given up")), 0.05)
        queued = asyncio.create_task(threads.run(lambda: made.append("queued")))
        await asyncio.sleep(0)
        frozen[0].cancel()
        await queued
        thawed.set()
        await frozen[1]

    asyncio.run(run())
    assert made == ["queued"]


def test_requests_share_a_look_at_the_keys_but_never_one_that_has_begun(tmp_path, monkeypatch):
    looks, has_begun, may_end = [], threading.Event(), threading.Event()

    def look(store):
        looks.append(is_later := bool(looks))
        has_begun.set()
        return may_end.wait() and is_later

    async def run():
        server = AsyncStore(Store.open(db=tmp_path / "unused.db"))
        early = asyncio.gather(*(server.has_keys() for _ in range(5)))
        await asyncio.to_thread(has_begun.wait)
        late = asyncio.create_task(server.has_keys())
        await asyncio.sleep(0)
        may_end.set()
        return await early, await late

    monkeypatch.setattr("puzzlemill.web.store.has_keys", look)
    assert asyncio.run(run()) == ([False] * 5, True)
