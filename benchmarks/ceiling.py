"""How fast one bank can take puzzles in: `python -m benchmarks.ceiling [KIND…]`, with RELEASED set.

The ceiling is set by what is serial for a bank: the time for which its lock is held, in folding,
staging and reconciling, up to the end of each commit. It is measured in one process that acts out
eight workers (see `folding`), so nothing waits. Work outside the lock is bounded too, by
`MOST_WRITERS` times that process's whole rate, and the ceiling is the lower of the two.

A server needs cores to reach its ceiling. So the rate that four processes really reach on this
machine, which they share with the server, is given beside it.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.released import RELEASED, require_released
from puzzlemill.bank.staging import MOST_WRITERS
from tests.support.servers import Postgres

ROUNDS = 3
# Both releases get chunks of the same size, which is half a second of 1.0.0's work.
JOBS = {
    "maze": ({"kind": "maze"}, 5000),
    "marathon": ({"kind": "snake", "generator": "marathon"}, 700),
    "riddle": ({"kind": "snake", "generator": "riddle"}, 160),
    "crossword": ({"kind": "crossword", "words": "animals"}, 16),
}


def rates(python, db, name, processes):
    script, (options, size) = Path(__file__).with_name("folding.py"), JOBS[name]
    arguments = map(json.dumps, (options, size, processes))
    return json.loads(subprocess.check_output([python, "-P", script, db, *arguments]))


def ceiling_of(found):
    return min(found["locked"], MOST_WRITERS * found["stored"])


def compare(postgres, name):
    pythons = Path(RELEASED).with_name("python"), sys.executable

    def in_turns(processes):
        runs = [
            [rates(python, postgres.new_database(), name, processes) for python in pythons]
            for _ in range(ROUNDS)
        ]
        return zip(*runs, strict=True)

    released, current = in_turns(1)
    old, new = median(each["locked"] for each in released), median(map(ceiling_of, current))
    made, locked = (median(each[rate] for each in current) for rate in ("made", "locked"))
    print(f"{name}: a worker makes {made:,.0f} a second")
    print(f"  PostgreSQL's ceiling: 1.0.0 {old:,.0f}, now {new:,.0f} (by its lock, {locked:,.0f})")
    print(f"    {new / old:.1f}× (target 3×), or {new / made:,.0f} workers")
    if name == "maze":  # Only mazes come near what this machine's cores can store.
        old, new = (median(each["stored"] for each in runs) for runs in in_turns(4))
        print(f"  reached on this machine: 1.0.0 {old:,.0f}, now {new:,.0f}: {new / old:.1f}×")
    with tempfile.TemporaryDirectory() as folder:
        locked = rates(sys.executable, f"{folder}/bank.db", name, 1)["locked"]
    print(f"  SQLite's ceiling: {locked:,.0f}, or {locked / made:,.0f} workers", flush=True)


if __name__ == "__main__":
    require_released()
    with Postgres(durable=True) as server:
        for each in sys.argv[1:] or JOBS:
            compare(server, each)
