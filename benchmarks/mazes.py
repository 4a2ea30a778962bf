"""The largest mazes, and what each generator is like.

Run as `python -m benchmarks.mazes`. Times are CPU time. It exits 1 if a target is missed.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from statistics import median

from benchmarks.meter import Cost, cost
from puzzlemill.core.record import DIFFICULTIES, Difficulty
from puzzlemill.core.sources import Sources
from puzzlemill.engines.maze import ENGINE
from puzzlemill.generation.design import Design

SIDE = 20
LARGE_SIDE, LARGE_SECONDS, LARGE_MEGABYTES = 1000, 5, 1000


def design(difficulty: Difficulty | None = None, **params: object) -> Design:
    return Design.ask("maze", params, Sources(), difficulty)


def microseconds_each(work: Callable[[int], object], count: int) -> float:
    began = time.process_time()
    for seed in range(count):
        work(seed)
    return (time.process_time() - began) / count * 1e6


def stored_by_the_program(generator: str, side: int) -> Cost:
    words = f"generate maze --generator {generator} --rows {side} --cols {side}"
    words += " --count 1 --seed 1 --workers 1"
    with tempfile.TemporaryDirectory() as folder:
        return cost(*words.split(), "--db", f"{folder}/bank.db")


def largest() -> bool:
    print(
        f"\n{LARGE_SIDE}×{LARGE_SIDE} made, checked and stored "
        f"(target: {LARGE_SECONDS} s, {LARGE_MEGABYTES:,} MB)"
    )
    met = True
    for generator in ENGINE.generator_names:
        _, seconds, megabytes = stored_by_the_program(generator, LARGE_SIDE)
        print(f"  {generator:14}{seconds:6.1f} s {megabytes:6.0f} MB")
        met &= seconds < LARGE_SECONDS and megabytes < LARGE_MEGABYTES
    return met


def characters() -> None:
    print(
        f"\nOn the plane: µs a record and median score at {SIDE}×{SIDE}, dead ends at 100×100, "
        "and each preset's side and share of mazes in its difficulty"
    )
    for generator in ENGINE.generator_names:
        small = design(generator=generator, rows=SIDE, cols=SIDE)
        score = median(small.make(seed)["grade"]["score"] for seed in range(501))
        wide = design(generator=generator, rows=100, cols=100)
        dead_ends = sum(wide.make(seed)["grade"]["metrics"]["dead_ends"] for seed in range(20))
        line = f"  {generator:14}{microseconds_each(small.make, 2000):5.0f} µs {score:5}"
        line += f" {dead_ends / (20 * wide.params.board.size):6.1%}"
        for difficulty in DIFFICULTIES:
            suited = design(difficulty, generator=generator)
            hits = sum(
                suited.make(seed)["grade"]["difficulty"] == difficulty for seed in range(100, 200)
            )
            line += f"   {difficulty} {suited.params.rows:3} {hits:3}%"
        print(line)


def main() -> None:
    characters()  # This also compiles every kernel before the program is timed.
    sys.exit(0 if largest() else 1)


if __name__ == "__main__":
    main()
