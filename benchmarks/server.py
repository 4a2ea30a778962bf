"""The HTTP API on a bank of a million mazes: `python -m benchmarks.server [sqlite] [postgresql]`.

The clients run on the same machine, over loopback. It needs 3 GB of disk.
"""

import http.client
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles

from benchmarks.crowd import CLIENTS, FEED, crowd_on
from tests.support.commands import wait_until
from tests.support.servers import Postgres
from tests.support.web import Site

COUNT = 1_000_000
CROWD_SECONDS = 20
ROUNDS = 300


def connect(site):
    """The standard library's client, which takes less from the server's cores than others."""
    return closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=60))


def ask(connection, path):
    """The status, and the milliseconds that it took."""
    began = time.perf_counter()
    connection.request("GET", f"/api/v1{path}")
    response = connection.getresponse()
    response.read()
    return response.status, 1000 * (time.perf_counter() - began)


def spread(times):
    return f"median {median(times):.1f} ms, 99% within {quantiles(times, n=100)[-1]:.1f} ms"


def in_turns(site, *paths, pause=0):
    """For each path, the times of its requests. They take turns, so all meet the same noise."""
    with connect(site) as connection:
        rounds = []
        for _ in range(ROUNDS):
            rounds.append([ask(connection, path) for path in paths])
            time.sleep(pause)
    assert {status for answers in rounds for status, _ in answers} == {200}
    return [[took for _, took in column] for column in zip(*rounds, strict=True)]


def ends(site):
    for query in ("", "&difficulty=medium"):
        paths = (f"{FEED}?limit=100&after={after}{query}" for after in (0, COUNT - 1000))
        first, last = map(median, in_turns(site, *paths))
        print(f"A page of 100{query}: {first:.1f} ms from the start, {last:.1f} ms from the end")
        print(f"  {last / first:.2f}× (target at most 2×)")
    with connect(site) as connection:
        counting = median(ask(connection, "/banks/default")[1] for _ in range(5))
    print(f"Counting the bank by difficulty: {counting:.0f} ms")


def crowd(site):
    load = crowd_on(site, COUNT, CROWD_SECONDS)
    print(f"{CLIENTS} clients: {load.rate:,.0f} a second, {dict(load.statuses)}")
    print(f"  {spread(load.milliseconds)} (target: no errors)")


def beside_a_job(site):
    def read():
        return spread(*in_turns(site, f"{FEED}?limit=100&after={COUNT // 2}", pause=0.03))

    print(f"A page when idle: {read()}")
    job = site.post("/jobs", kind="maze", count=10 * COUNT, seed=2)
    wait_until(lambda: site.get(f"/jobs/{job['id']}")["stored"] > 20_000)
    print(f"A page while a job fills the same bank on every core: {read()}")
    crowd(site)
    stored = site.post(f"/jobs/{job['id']}/cancel")["stored"]
    print(f"The job stored {stored:,} meanwhile.")


def measure(folder, db):
    site = Site(folder, PUZZLEMILL_DB=db)
    assert site.cli.start("generate", "maze", "--count", COUNT, "--seed", 1).wait() == 0
    with site:
        ends(site)
        crowd(site)
        beside_a_job(site)


if __name__ == "__main__":
    for name in sys.argv[1:] or ["sqlite", "postgresql"]:
        print(f"\n== {name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch, ExitStack() as servers:
            server = name == "postgresql" and servers.enter_context(Postgres(durable=True))
            measure(Path(scratch), server.new_database() if server else "bank.db")
