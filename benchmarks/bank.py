"""Selecting, following, dealing and dumping a large bank: `python -m benchmarks.bank [COUNT]`.

It fills a bank of a million 20×20 mazes in each database, and needs 8 GB of disk. With RELEASED
set to the `puzzlemill` program of 1.0.0, that program fills the bank, so that the upgrade is timed
too, and the two take turns at storing mazes.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.meter import cost
from benchmarks.released import RELEASED
from puzzlemill import Bank
from puzzlemill.generation.measurements import measure_names
from puzzlemill.services.browsing import PageRequest, find_neighbours, numbered_page
from tests.support.servers import Postgres

STORED_IN_TURNS, TURNS = 100_000, 3
DEALS_BEFORE = 100_000


def milliseconds(call: Callable[[], object], times: int = 3) -> float:
    spent = []
    for _ in range(times):
        began = time.perf_counter()
        call()
        spent.append(time.perf_counter() - began)
    return 1000 * median(spent)


def mazes(count: int, db: str) -> list[object]:
    return ["generate", "maze", "--count", count, "--seed", 1, "--db", db]


def storing(new_database: Callable[[], str]) -> None:
    turns = [
        [cost(*mazes(STORED_IN_TURNS, new_database()), program=each) for each in (RELEASED, None)]
        for _ in range(TURNS)
    ]
    cpu = median(new.cpu / old.cpu for old, new in turns)
    wall = median(new.wall / old.wall for old, new in turns)
    print(f"Storing, against 1.0.0: {cpu:.2f}× the CPU time, {wall:.2f}× the time (target 1.2×)")


def selecting(bank: Bank) -> None:
    """A condition that nothing meets makes the database read every row."""
    for name, flags in {
        "a filter that nothing meets": lambda measure: {"where": f"{measure}<0"},
        "an order": lambda measure: {"order": f"-{measure}"},
        "both a filter and an order": lambda measure: {"where": f"{measure}>0", "order": measure},
    }.items():
        slowest = max(
            milliseconds(lambda given=given: bank.summaries(limit=100, **given))
            for given in map(flags, measure_names("maze"))
        )
        print(f"The first page of {name}, slowest measure: {slowest:.0f} ms (target 1,000)")


def browsing(bank: Bank) -> None:
    """What the page asks, at its slowest: a filter with an order, far from both ends."""
    middle, store = len(bank) // 2, bank._store
    for where in (["length>0"], ["length>0", "retired=false"]):
        page = PageRequest(where=where, order="-turns")
        asked = {
            "first page": partial(numbered_page, store, bank.name, page),
            "middle page": partial(
                numbered_page, store, bank.name, page.model_copy(update={"page": middle // 24})
            ),
            "neighbours": partial(find_neighbours, store, bank.name, page, middle),
        }
        times = (f"{name} {milliseconds(call):.0f} ms" for name, call in asked.items())
        print(f"Browsing {' and '.join(where)}: {', '.join(times)}")


def following(bank: Bank) -> None:
    (near_end,) = bank.summaries(after=len(bank) - 101, limit=1)
    cursor = f"{near_end['position']}-0-{near_end['id'][-6:]}"
    start, end = (
        milliseconds(lambda after=after: list(bank.changes(after, 100)), 51)
        for after in (None, cursor)
    )
    print(f"100 changes from the start: {start:.1f} ms; from the end: {end:.1f} ms")


def dealing(bank: Bank) -> None:
    for _ in range(min(DEALS_BEFORE, len(bank) // 2) // 1000):
        bank.deal(1000, player="regular")
    for name, flags in {
        "the same player": {"player": "regular"},
        "anyone": {},
        "anyone, with a filter": {"where": "length>=80"},
    }.items():
        first, usual = (milliseconds(lambda f=flags: bank.deal(**f), times) for times in (1, 51))
        print(f"A deal to {name}: {usual:.1f} ms (target 50); the first of its sort {first:.0f} ms")


def dumping(db: str, new_database: Callable[[], str], folder: Path) -> None:
    file = folder / "bank.dump"
    for flags in ([], ["--seeds-only"]):
        dumped = cost("dump", "--db", db, "--out", file, *flags)
        print(f"dump {''.join(flags)}: {dumped} (target 400 MB); {file.stat().st_size:,} bytes")
        print(f"  load: {cost('load', file, '--db', new_database())}", flush=True)


def run(name: str, count: int, new_database: Callable[[], str], folder: Path) -> None:
    print(f"\n== {name}, {count:,} mazes", flush=True)
    if RELEASED:
        storing(new_database)
    db = new_database()
    cost(*mazes(count, db), program=RELEASED)
    if RELEASED:
        print(f"Upgrading from 1.0.0: {cost('migrate', '--db', db)}", flush=True)
    dumping(db, new_database, folder)
    with Bank(db) as bank:
        selecting(bank)
        following(bank)
        dealing(bank)


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    with tempfile.TemporaryDirectory() as scratch:
        for program in {RELEASED, None}:
            cost(*mazes(10, tempfile.mkstemp(dir=scratch)[1]), program=program)  # It compiles.
        run("SQLite", size, lambda: tempfile.mkstemp(".db", dir=scratch)[1], Path(scratch))
    with tempfile.TemporaryDirectory() as scratch, Postgres(durable=True) as postgres:
        run("PostgreSQL", size, postgres.new_database, Path(scratch))
