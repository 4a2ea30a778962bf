"""Snake routes beside the plain cycle, riddles beside blind drawing, and evolution's score.

Run as `python -m benchmarks.snakes [routes] [riddles] [presets] [evolution]`. With no part named it
runs all but evolution, which takes minutes. Times are CPU time. It exits 1 if a target is missed.
"""

import sys
import time
from collections.abc import Callable
from itertools import pairwise
from statistics import mean, median
from typing import TypeVar

from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.record import DIFFICULTIES, Difficulty
from puzzlemill.core.sources import Sources
from puzzlemill.core.stream import new_stream
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines.snake import ENGINE
from puzzlemill.engines.snake.evolution import UNSEEN_BOARDS, Evolution, EvolutionParams
from puzzlemill.engines.snake.hill_climbing import HillClimber
from puzzlemill.engines.snake.model import Snake
from puzzlemill.engines.snake.solver import SolverOptions, bundled_program
from puzzlemill.generation.design import Design

Result = TypeVar("Result")

BOARDS = 30
BEAM_TARGETS = {100: (1.75, 0.5), 217: (4.4, 4.0)}
"""For a number of foods: the most moves over the Manhattan sum, and the most seconds."""
RIDDLE_TARGETS = {(6, 4): 50, (8, 6): 10}
"""For a side and a number of foods: the fewest records a second."""
PUBLISHED_FOODS = 51
EVOLUTION_SEEDS = range(1, 6)


def design(difficulty: Difficulty | None = None, **params: object) -> Design:
    return Design.ask("snake", params, Sources(), difficulty)


def timed(work: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def manhattan_sum(snake: Snake) -> int:
    legs = pairwise([snake["body"][0], *snake["foods"]])
    return sum(abs(start[0] - end[0]) + abs(start[1] - end[1]) for start, end in legs)


def routes() -> bool:
    met = True
    for foods, (most_stretch, most_seconds) in BEAM_TARGETS.items():
        print(
            f"{foods} foods on 10×22, {BOARDS} boards: moves over the Manhattan sum "
            f"(target for beam: {most_stretch}× in {most_seconds} s)"
        )
        marathon = design(generator="marathon", foods=foods)
        snakes = [marathon.make(seed)["puzzle"] for seed in range(BOARDS)]
        for strategy in ("cycle", "shortcut", "lookahead", "evolved", "beam"):
            options = SolverOptions.parse({"strategy": strategy}, Sources())
            ENGINE.solve(snakes[0], options)
            solutions, seconds = zip(
                *(timed(ENGINE.solve, s, options) for s in snakes), strict=True
            )
            stretches = [
                solution["length"] / manhattan_sum(snake)
                for snake, solution in zip(snakes, solutions, strict=True)
                if ENGINE.audit(snake, solution) is None
            ]
            line = f"  {strategy:10} solved {len(stretches):2}"
            line += f"  eaten {mean(each['eaten'] for each in solutions):5.1f}"
            line += f"  {mean(seconds) * 1000:7.1f} ms (worst {max(seconds) * 1000:7.1f})"
            if stretches:
                line += f"  {mean(stretches):5.2f}× (worst {max(stretches):5.2f})"
            print(line)
        met &= len(stretches) == BOARDS
        met &= max(stretches) <= most_stretch and max(seconds) <= most_seconds
    return met


def records_a_second(
    made: Design, count: int, difficulty: Difficulty | None = None
) -> tuple[float, float]:
    """The rate of checked records, of one difficulty if given, and their share of the seeds."""

    def is_kept(seed: int) -> bool:
        try:
            return difficulty in (None, made.make(seed)["grade"]["difficulty"])
        except NoPuzzleError:
            return False

    is_kept(count)
    kept, seconds = timed(sum, map(is_kept, range(count)))
    return kept / seconds, kept / count


def riddles() -> bool:
    print("Riddles a second: checked records by climbing, and bare boards by blind drawing")
    met = True
    for (side, foods), target in RIDDLE_TARGETS.items():
        riddle = design(rows=side, cols=side, foods=foods)
        rate, _ = records_a_second(riddle, 20 * target)
        params, draws = riddle.params, 20_000
        # With no steps to spend, a climb only measures its first board.
        blind = HillClimber(params.board, new_stream(0), detour=1, steps=0)
        layouts = (blind.random_layout(params.length, params.walls, foods) for _ in range(draws))
        hits, seconds = timed(sum, (not any(flaws) for flaws, _ in map(blind.climb, layouts)))
        print(
            f"  {side}×{side} with {foods} foods: {rate:5.0f} (target {target}); "
            f"blind {hits / seconds:4.0f}, from {hits / draws:.2%} of boards"
        )
        met &= rate >= target
    return met


def presets() -> bool:
    print(
        "Each preset on the plane: records a second of its difficulty, and their share of 100 seeds"
    )
    for generator in ENGINE.generator_names:
        line = f"  {generator:9}"
        for difficulty in DIFFICULTIES:
            rate, share = records_a_second(design(difficulty, generator=generator), 100, difficulty)
            line += f"   {difficulty} {rate:5.0f} {share:4.0%}"
        print(line)
    return True


def evolution() -> bool:
    print(
        f"Foods a game on 11×20 at generation 36, on {UNSEEN_BOARDS} unseen boards "
        f"(target: a median above {PUBLISHED_FOODS})"
    )
    met = True
    for sensors in ("basic", "all"):
        params = EvolutionParams.parse({"sensors": sensors}, Sources())
        runs = [Evolution(params, seed) for seed in EVOLUTION_SEEDS]
        bred, seconds = timed(list, (list(run.generations())[-1].champion for run in runs))
        scores = [run.score(champion) for run, champion in zip(runs, bred, strict=True)]
        print(
            f"  {sensors:5} sensors: median {median(scores):5.1f} of",
            *(f"{score:.1f}" for score in scores),
            f"at {seconds / len(runs):.0f} s a run",
        )
        met &= median(scores) > PUBLISHED_FOODS
    for surface in SURFACES:
        unseen = Evolution(EvolutionParams.parse({"surface": surface}, Sources()), 0)
        print(f"  bundled for the {surface}: {unseen.score(bundled_program(surface)):.1f}")
    return met


def main() -> None:
    parts = {part.__name__: part for part in (routes, riddles, presets, evolution)}
    names = sys.argv[1:] or ["routes", "riddles", "presets"]
    if not parts.keys() >= set(names):
        sys.exit(f"The parts are: {', '.join(parts)}.")
    results = [parts[name]() for name in names]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
