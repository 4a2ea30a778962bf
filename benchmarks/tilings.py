"""What a maze costs on each tiling beside squares, and what `decoy` gives.

Run as `python -m benchmarks.tilings`. Times are CPU time. It exits 1 if a target is missed.
"""

import sys
import tempfile
import time
from statistics import median

from benchmarks.meter import cost
from puzzlemill.core.sources import Sources
from puzzlemill.engines.maze import ENGINE
from puzzlemill.generation.design import Design

ROUNDS = 25
TIMES_SQUARE = 3
DECOYS, DECOY_MILLISECONDS = 20, 50
MEGABYTES = 1000

# A circle's rings for about as many cells as a square of each side.
RINGS = {20: 12, 25: 15, 100: 58, 1000: 583}
TILINGS = ("square", "hex", "triangle", "weave", "circle")


def sized(tiling: str, side: int) -> dict[str, object]:
    size = {"rows": RINGS[side]} if tiling == "circle" else {"rows": side, "cols": side}
    return {"tiling": tiling, **size}


def design(tiling: str, side: int, generator: str) -> Design:
    return Design.ask("maze", sized(tiling, side) | {"generator": generator}, Sources())


def seconds_each(made: Design, seeds: range) -> float:
    made.fingerprint(made.make(0)["puzzle"])
    began = time.process_time()
    for seed in seeds:
        made.fingerprint(made.make(seed)["puzzle"])
    return (time.process_time() - began) / len(seeds)


def beside_squares() -> bool:
    """The tilings take turns, so that a busy machine slows them alike."""
    print(f"A checked record, and its cost a cell beside squares (target: {TIMES_SQUARE}×)")
    met = True
    for generator, side, count in (
        ("backtracker", 20, 200),
        ("wilson", 20, 200),
        ("kruskal", 20, 200),
        ("backtracker", 100, 10),
        ("backtracker", 1000, 1),
    ):
        designs = [design(tiling, side, generator) for tiling in TILINGS]
        rounds = [
            [seconds_each(made, range(turn * count, (turn + 1) * count)) for made in designs]
            for turn in range(ROUNDS if side < 1000 else 3)
        ]
        line = f"  {generator:12}{side:4}×{side:<4}"
        for place, (tiling, made) in enumerate(zip(TILINGS, designs, strict=True)):
            ratio = median(times[place] / times[0] for times in rounds)
            ratio *= side * side / made.params.grid.size
            line += f" {tiling} {median(times[place] for times in rounds) * 1e6:5,.0f} µs"
            line += f" {ratio:.1f}×  " if place else "  "
            met &= ratio <= TIMES_SQUARE
        print(line)
    return met


def decoys() -> bool:
    print(f"\n25×25, 200 seeds (target for decoy: {DECOYS} decoys in {DECOY_MILLISECONDS} ms)")
    met = True
    cases = [("backtracker", "square"), ("wilson", "square")]
    for generator, tiling in cases + [("decoy", tiling) for tiling in TILINGS]:
        made = design(tiling, 25, generator)
        records = [made.make(seed) for seed in range(200)]
        measures = [ENGINE.measures(each["puzzle"], each["solution"]) for each in records]
        counts = [each["decoys"] for each in measures]
        milliseconds = seconds_each(made, range(200)) * 1e3
        print(
            f"  {generator:12}{tiling:9}{milliseconds:5.2f} ms   decoys: fewest {min(counts):2}, "
            f"median {median(counts):2.0f}   effort {median(m['effort'] for m in measures):4.0f}"
            f"   score {median(each['grade']['score'] for each in records):5.0f}"
        )
        if generator == "decoy":
            met &= min(counts) >= DECOYS and milliseconds < DECOY_MILLISECONDS
    return met


def largest() -> bool:
    print(f"\nA million cells made, checked and stored (target: {MEGABYTES:,} MB)")
    met = True
    for generator in ("backtracker", "decoy"):
        for tiling in TILINGS[generator == "backtracker" :]:
            flags = [
                part for name, value in sized(tiling, 1000).items() for part in (f"--{name}", value)
            ]
            words = f"generate maze --generator {generator} --count 1 --seed 1 --workers 1".split()
            with tempfile.TemporaryDirectory() as folder:
                _, seconds, megabytes = cost(*words, *flags, "--db", f"{folder}/bank.db")
            print(f"  {generator:12}{tiling:9}{seconds:6.1f} s {megabytes:6.0f} MB")
            met &= megabytes < MEGABYTES
    return met


if __name__ == "__main__":
    # The first two also compile every kernel before the program is timed.
    sys.exit(0 if all([beside_squares(), decoys(), largest()]) else 1)
