"""Genetic programming of programs that steer a snake. A program's fitness is the food that it eats.

It uses tournament selection, subtree crossover, subtree mutation and elitism.

One game says little about a program, and most offspring are plainly bad. So fitness is measured by
racing, in heats: all programs play a few boards, and only the best go on to play more. Every
generation has new boards, so nothing is gained by learning a list of foods.

Programs that chase food do well early and never get far, while those that sweep the board start
badly and end best. Niching keeps the chasers from driving the sweepers extinct: a program is ranked
only against those that take about as many moves for each meal.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from pydantic import Field

from puzzlemill.core.kernel import kernel
from puzzlemill.core.params import Cols, Rows
from puzzlemill.core.stream import Stream, below, new_stream
from puzzlemill.core.text import counted
from puzzlemill.engines.snake import programs
from puzzlemill.engines.snake.generators import marathon
from puzzlemill.engines.snake.model import MAX_CELLS, Cells, arrays_of
from puzzlemill.engines.snake.params import OpenBoardParams
from puzzlemill.engines.snake.programs import PROG2, WORDS, Program, branch_end, tally

UNSEEN_BOARDS = 200

_HEATS = ((1, 1), (3, 2), (12, 5), (100, 24))
"""A pair (n, boards) for each heat: the best 1/n of the programs play that many more boards."""
_TRIAL_BOARDS = 100
_NICHES_PER_DOUBLING = 5
_TOURNAMENT_SIZE = 25
_MUTATION_PERCENT = 40
_INITIAL_DEPTHS = range(4, 9)
_MUTATION_DEPTH = 4
_MOST_NODES = 200
_MOST_PROGRAMS = 100_000
_POPULATIONS = {"basic": 5000, "all": 15_000}
"""More sensors allow better programs, but also more ways to chase food, so need a wider search."""


class EvolutionParams(OpenBoardParams):
    rows: Rows = 11
    cols: Cols = 20
    foods: int = Field(
        default_factory=lambda: MAX_CELLS,
        ge=1,
        description="Foods in a game. By default, all that fit.",
    )
    population: int = Field(
        default_factory=int,
        ge=2,
        le=_MOST_PROGRAMS,
        description="Programs in a generation. By default 5000, or 15000 with all sensors.",
    )
    generations: int = Field(36, ge=0, le=10_000, description="How many follow the random one.")
    sensors: Literal["basic", "all"] = Field("basic", description="Which a program may use.")

    def _fit_counts(self) -> None:
        super()._fit_counts()
        self._fit("population", _MOST_PROGRAMS, "memory is limited", _POPULATIONS[self.sensors])


class Generation(NamedTuple):
    number: int
    best: float
    """The mean foods per game of the program that won the last heat."""
    mean: float
    """The mean foods per game of the whole population, in the first heat."""
    champion: Program
    """The best of the generations' winners so far, all tried on the same boards."""


class Evolution:
    def __init__(self, params: EvolutionParams, seed: int) -> None:
        self._params, self.seed = params, seed
        self._stream = new_stream(seed)
        self._arena = programs.arena_of(params.board, arrays_of(marathon(params, self._stream)))
        self._unseen_boards = self._boards(UNSEEN_BOARDS)
        further = len(programs.FURTHER_SENSORS) if params.sensors == "basic" else 0
        self._inner_words = range(PROG2, len(WORDS) - further)

    def generations(self) -> Iterator[Generation]:
        trial_boards = self._boards(_TRIAL_BOARDS)
        champion, champion_meals = b"", -1
        ranked: list[Program] = []
        population = [
            self._random_tree(_INITIAL_DEPTHS[number % len(_INITIAL_DEPTHS)])
            for number in range(self._params.population)
        ]
        for number in range(self._params.generations + 1):
            if number:
                population = [champion, *(self._offspring(ranked) for _ in population[1:])]
            ranked, best, mean = self._race(population)
            eaten = self._meals(ranked[0], trial_boards)
            if eaten > champion_meals:
                champion, champion_meals = ranked[0], eaten
            yield Generation(number, best, mean, champion)

    def score(self, program: Program) -> float:
        """The mean foods per game on held-out boards, which play no part in selection."""
        return self._meals(program, self._unseen_boards) / UNSEEN_BOARDS

    def verdict(self, program: Program) -> str:
        return (
            f"The program eats {self.score(program):.1f} of {counted(self._params.foods, 'food')} "
            f"a game, on {UNSEEN_BOARDS} boards not used in breeding."
        )

    def text(self, generation: Generation) -> str:
        """A program file's text: a generation's champion, under the command that reproduces it."""
        values = self._params.model_dump() | {"generations": generation.number, "seed": self.seed}
        flags = " ".join(f"--{name} {value}" for name, value in values.items())
        return f"; puzzlemill evolve {flags}\n{programs.written(generation.champion)}\n"

    def _meals(self, program: Program, boards: Cells) -> int:
        return int(tally([program], self._arena, boards)[0, 0])

    def _race(self, population: list[Program]) -> tuple[list[Program], float, float]:
        """The distinct programs from best to worst, the best one's score and the mean score."""
        meals, moves = Counter[Program](), Counter[Program]()
        ranked, played, mean = list(dict.fromkeys(population)), 0, 0.0
        for share, count in _HEATS:
            runners = ranked[: max(1, len(ranked) // share)]
            results = tally(runners, self._arena, self._boards(count)).tolist()
            for program, (eaten, made) in zip(runners, results, strict=True):
                meals[program] += eaten
                moves[program] += made
            ranked[: len(runners)] = _by_niche(runners, meals, moves)
            if not played:
                mean = sum(meals[each] for each in population) / (len(population) * count)
            played += count
        return ranked, meals[ranked[0]] / played, mean

    def _offspring(self, ranked: list[Program]) -> Program:
        """A parent with one subtree replaced: at random (mutation), or from a donor (crossover)."""
        parent = self._parent(ranked)
        if self._below(100) < _MUTATION_PERCENT:
            graft = self._random_tree(_MUTATION_DEPTH)
        else:
            donor = self._parent(ranked)
            graft = donor[self._random_subtree(donor)]
        cut = self._random_subtree(parent)
        child = parent[: cut.start] + graft + parent[cut.stop :]
        return child if len(child) <= _MOST_NODES else parent

    def _parent(self, ranked: list[Program]) -> Program:
        return ranked[_tournament(self._stream, len(ranked))]

    def _random_subtree(self, program: Program) -> slice:
        node = self._below(len(program))
        return slice(node, branch_end(program, node))

    def _random_tree(self, depth: int) -> Program:
        word = self._below(self._inner_words.stop if depth else PROG2)
        if word < PROG2:
            return bytes([word])
        return bytes([word]) + self._random_tree(depth - 1) + self._random_tree(depth - 1)

    def _boards(self, count: int) -> Cells:
        snakes = (marathon(self._params, self._stream) for _ in range(count))
        return np.array([arrays_of(snake).foods for snake in snakes])

    def _below(self, limit: int) -> int:
        return below(self._stream, limit)


@kernel
def _tournament(stream: Stream, ranks: int) -> int:
    """Tournament selection: the best of several ranks drawn at random."""
    best = ranks
    for _ in range(_TOURNAMENT_SIZE):
        best = min(best, below(stream, ranks))
    return best


def _by_niche(
    runners: list[Program], meals: Counter[Program], moves: Counter[Program]
) -> list[Program]:
    """The best of each niche, then the second best of each, and so on."""
    niche_sizes = Counter[int]()

    def place_in_niche(program: Program) -> int:
        niche = ((moves[program] // (meals[program] + 1)) ** _NICHES_PER_DOUBLING).bit_length()
        niche_sizes[niche] += 1
        return niche_sizes[niche]

    return sorted(sorted(runners, key=lambda each: (-meals[each], len(each))), key=place_in_niche)
