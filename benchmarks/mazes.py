"""Maze speed beside mazelib, the largest mazes, and what each generator is like.

Run as `python -m benchmarks.mazes`. Times are CPU time. It exits 1 if a target is missed.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from statistics import median

import mazelib
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.solve.ShortestPath import ShortestPath

from benchmarks.meter import Cost, cost
from puzzlemill.core.record import DIFFICULTIES, Difficulty
from puzzlemill.core.sources import Sources
from puzzlemill.core.stream import new_stream
from puzzlemill.engines.maze import ENGINE
from puzzlemill.engines.maze.carvers import backtracker
from puzzlemill.engines.maze.solver import shortest_route
from puzzlemill.generation.design import Design

SIDE = 20
ROUNDS = 25
TIMES_MAZELIB = 600
LARGE_SIDE, LARGE_SECONDS, LARGE_MEGABYTES = 1000, 5, 1000


def design(difficulty: Difficulty | None = None, **params: object) -> Design:
    return Design.ask("maze", params, Sources(), difficulty)


def microseconds_each(work: Callable[[int], object], count: int, first_seed: int = 0) -> float:
    began = time.process_time()
    for seed in range(first_seed, first_seed + count):
        work(seed)
    return (time.process_time() - began) / count * 1e6


def with_mazelib(seed: int) -> None:
    maze = mazelib.Maze(seed)
    maze.generator = BacktrackingGenerator(SIDE, SIDE)
    maze.generate()
    maze.start, maze.end = (0, 1), (2 * SIDE, 2 * SIDE - 1)
    maze.solver = ShortestPath()
    maze.solve()


def beside_mazelib() -> bool:
    """The contenders take turns, so that a busy machine slows them alike."""
    small = design(rows=SIDE, cols=SIDE)
    area = small.params.area

    def with_kernels(seed: int) -> None:
        passages = area.uncarved.copy()
        backtracker(area.neighbours, passages, new_stream(seed), area.all_open)
        shortest_route(area.neighbours, passages, 0, SIDE * SIDE - 1)

    def whole_record(seed: int) -> None:
        small.fingerprint(small.make(seed)["puzzle"])

    contenders = {
        "mazelib: generate and solve": (with_mazelib, 10),
        "kernels: generate and solve": (with_kernels, 5000),
        "record: also audit, grade, digest, fingerprint": (whole_record, 1000),
    }
    for work, _ in contenders.values():
        work(0)
    rounds = [
        [microseconds_each(work, count, turn * count) for work, count in contenders.values()]
        for turn in range(ROUNDS)
    ]
    times = [median(column) for column in zip(*rounds, strict=True)]
    print(f"{SIDE}×{SIDE} backtracker, corner to corner (target for kernels: {TIMES_MAZELIB}×)")
    for name, each in zip(contenders, times, strict=True):
        print(f"  {name:48}{each:10,.1f} µs {times[0] / each:6,.0f}×")
    return times[0] / times[1] >= TIMES_MAZELIB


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
    fast = beside_mazelib()
    characters()  # This also compiles every kernel before the program is timed.
    sys.exit(0 if largest() and fast else 1)


if __name__ == "__main__":
    main()
