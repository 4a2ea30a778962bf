"""The first job of each kind, with no kernel compiled: `python -m benchmarks.first_run [KIND…]`.

Each figure is the whole command's wall time, beside that of release 1.0.0, which needs RELEASED.
"""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.meter import cost
from benchmarks.released import medians_in_turns

KINDS = ("maze", "crossword", "snake")
COUNT = int(os.environ.get("COUNT", "20"))
ROUNDS = int(os.environ.get("ROUNDS", "3"))


def first_job(kind, program):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PUZZLEMILL_CACHE"] = scratch
        flags = "--count", COUNT, "--seed", 1, "--db", Path(scratch) / "bank.db"
        return cost("generate", kind, *flags, program=program).wall


if __name__ == "__main__":
    for kind in sys.argv[1:] or KINDS:
        released, current = medians_in_turns(partial(first_job, kind), ROUNDS)
        print(
            f"{COUNT:,} of {kind}: {current:.1f} s; 1.0.0 {released:.1f} s; "
            f"{released / current:.1f}× (target 2×)",
            flush=True,
        )
