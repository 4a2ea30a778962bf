"""50 HTTP clients, beside release 1.0.0: `python -m benchmarks.crowd [sqlite] [postgresql]`.

Each client pulls a page, reads a record, fetches its question and has an answer marked, without a
pause. The clients share the server's cores, so they are one thread that sends prepared bytes and
parses no more of an answer than its status and length. RELEASED names the program of 1.0.0.
"""

import asyncio
import json
import random
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.meter import cpu_seconds
from benchmarks.released import RELEASED, medians_in_turns
from tests.support.commands import wait_until
from tests.support.servers import Postgres
from tests.support.web import Site

CLIENTS = 50
FEED = "/banks/default/puzzles"
MAZES = 10_000
ROUNDS, ROUND_SECONDS = 5, 3
WARMING_REQUESTS = 5000
TARGET = 3

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Load(NamedTuple):
    """What a server did for the crowd."""

    seconds: float
    statuses: Counter
    milliseconds: list[float]

    @property
    def rate(self):
        return self.statuses.total() / self.seconds


def request(path, body=None):
    method, content = ("GET", "") if body is None else ("POST", json.dumps(body))
    headers = f"Host: 127.0.0.1\r\nContent-Length: {len(content)}\r\n"
    return f"{method} /api/v1{path} HTTP/1.1\r\n{headers}\r\n{content}".encode()


def visit(record, after):
    puzzle = f"/puzzles/{record['id']}"
    yield request(f"{FEED}?limit=100&after={after}")
    yield request(puzzle)
    yield request(f"{puzzle}/question")
    yield request(f"{puzzle}/check", {"answer": record["solution"]["moves"]})


def crowd_on(site, size, seconds):
    """The load on a bank of this size. Clients finish their visits, so the mix is always even."""
    records = site.get(FEED, after=size // 2, limit=1000)["puzzles"]
    statuses, milliseconds, began = Counter(), [], time.perf_counter()

    async def client(number):
        chance = random.Random(f"{number} {began}")
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port, limit=2**20)
        with closing(writer):
            while time.perf_counter() < began + seconds:
                for question in visit(chance.choice(records), chance.randrange(size)):
                    sent = time.perf_counter()
                    writer.write(question)
                    head = await reader.readuntil(b"\r\n\r\n")
                    await reader.readexactly(int(_LENGTH.search(head)[1]))
                    statuses[int(head.split()[1])] += 1
                    milliseconds.append(1000 * (time.perf_counter() - sent))

    async def clients():
        await asyncio.gather(*map(client, range(CLIENTS)))

    asyncio.run(clients())
    return Load(time.perf_counter() - began, statuses, milliseconds)


def warm_up(site):
    """Have a server start its processes and compile, and wait until it has nothing left to do."""
    answered = 0
    while answered < WARMING_REQUESTS:
        answered += crowd_on(site, MAZES, 1).statuses.total()

    def is_idle():
        before = cpu_seconds(site.process)
        time.sleep(1)
        return cpu_seconds(site.process) - before < 0.05

    wait_until(is_idle)


def compare(folder, postgres):
    """Whether there were no errors. Each release serves a bank that it has filled itself."""
    sites, loads, costs = {}, {RELEASED: [], None: []}, {RELEASED: [], None: []}

    def rate_of(program):
        processes = [sites[program].process, *([postgres.process] if postgres else [])]
        before = cpu_seconds(*processes)
        load = crowd_on(sites[program], MAZES, ROUND_SECONDS)
        costs[program].append(1000 * (cpu_seconds(*processes) - before) / load.statuses.total())
        loads[program].append(load)
        return load.rate

    with ExitStack() as running:
        for number, program in enumerate(loads):
            db = postgres.new_database() if postgres else "bank.db"
            site = sites[program] = Site(folder / str(number), PUZZLEMILL_DB=db)
            site.cli.executable = program
            site.cli("generate", "maze", "--count", MAZES, "--seed", 1)
            warm_up(running.enter_context(site))
        rates = medians_in_turns(rate_of, ROUNDS)
    errors = 0
    for (program, rounds), rate in zip(loads.items(), rates, strict=True):
        failed = sum(load.statuses.total() - load.statuses[200] for load in rounds)
        slowest = quantiles((each for load in rounds for each in load.milliseconds), n=100)[-1]
        print(
            f"{'1.0.0' if program else 'Now'}: {rate:,.0f} a second, {failed} errors, 99% within "
            f"{slowest:.0f} ms, {median(costs[program]):.2f} ms of the servers' CPU a request"
        )
        errors += failed
    cheaper = median(costs[RELEASED]) / median(costs[None])
    print(f"  {rates[1] / rates[0]:.2f}× the rate (target {TARGET}×), for 1/{cheaper:.2f} the CPU")
    return not errors


def main(*databases):
    is_clean = True
    for name in databases or ("sqlite", "postgresql"):
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch, ExitStack() as servers:
            postgres = name == "postgresql" and servers.enter_context(Postgres(durable=True))
            is_clean &= compare(Path(scratch), postgres)
    return 0 if is_clean else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
