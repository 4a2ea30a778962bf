"""A job's attempts, numbered from 0. Each has its own seed, so any process can work out any one."""

import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeAlias

import msgspec

from puzzlemill.core.engine import AnyEngine, Bulk, Generator
from puzzlemill.core.errors import EngineError, NoPuzzleError
from puzzlemill.core.messages import Packed, named, pack, with_options
from puzzlemill.core.record import Difficulty, Grade, Recipe, Record
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.advice import for_wrong_difficulty
from puzzlemill.generation.conditions import Condition
from puzzlemill.generation.design import Design, with_recipe
from puzzlemill.generation.measurements import Measurements, measure

WRONG_DIFFICULTY = "wrong band"
FILTERED_OUT = "filtered out"

# A chunk that proves far slower or larger than planned stops early, and the rest is planned anew.
_LONGEST_SECONDS = 5
_LARGEST_BYTES = 16 * 2**20

# Only past this many attempts does a job repay the compiling of the kernels that work in bulk.
_LONG_JOB = 2000
# Few enough for their arrays to stay in the processor's cache.
_ATTEMPTS_IN_BULK = 250

_encode = msgspec.json.Encoder().encode


class Candidate(msgspec.Struct, tag=0, array_like=True, gc=False):
    """A checked puzzle of the right difficulty. It is stored unless it is a duplicate."""

    id: str
    fingerprint: bytes
    difficulty: Difficulty
    record: str
    measurements: Measurements | None
    """None only for a damaged record that a dump restores."""
    omissions: Sequence[tuple[str, str, Packed]] = ()
    """Each word that the puzzle leaves out, with the reason and the advice."""


class Rejection(msgspec.Struct, tag=1, array_like=True, gc=False):
    """An attempt that gave no puzzle to keep. A job counts these by `reason`."""

    reason: str
    explanation: Packed


class Failure(msgspec.Struct, tag=2, array_like=True, gc=False):
    """A bug. It fails the job if, and only if, the job gets as far as this attempt."""

    explanation: str


Outcome: TypeAlias = Candidate | Rejection | Failure


class ChunkResult(msgspec.Struct):
    """The outcomes of consecutive attempts. It travels between processes as MessagePack."""

    first: int
    outcomes: list[Outcome]
    seconds: float = 0
    record_bytes: int = 0

    @property
    def attempts(self) -> range:
        return range(self.first, self.first + len(self.outcomes))

    @property
    def candidates(self) -> list[Candidate]:
        return [outcome for outcome in self.outcomes if isinstance(outcome, Candidate)]

    def extend(self, following: "ChunkResult") -> None:
        self.outcomes += following.outcomes
        self.seconds += following.seconds
        self.record_bytes += following.record_bytes

    def packed(self) -> bytes:
        return msgspec.msgpack.encode(self)


unpack_result = msgspec.msgpack.Decoder(ChunkResult).decode


@dataclass(frozen=True)
class JobSpec:
    """All that decides the outcome of each of a job's attempts."""

    digest: str
    """A hash of the job's kind, generator, parameters, difficulty, conditions and seed."""
    kind: str
    generator: str
    version: int
    params: dict[str, Any]
    difficulty: Difficulty | None
    where: Sequence[str] = ()
    """Conditions on the score and the measures, which a puzzle must meet to be kept."""

    def seed(self, attempt: int) -> int:
        """Hashed, so that no two jobs share a run of seeds, however alike their own seeds are."""
        digest = hashlib.sha256(f"{self.digest}:{attempt}".encode()).digest()
        return int.from_bytes(digest[:8], "big") >> 1

    def failure(self, attempt: int, fault: str) -> Failure:
        recipe = Recipe(
            generator=self.generator,
            version=self.version,
            params=self.params,
            seed=str(self.seed(attempt)),
        )
        return Failure(with_recipe(fault, self.kind, recipe))

    def run(
        self, design: Design, attempts: range, starting: Callable[[int], None] | None = None
    ) -> ChunkResult:
        """Make the attempts in order, calling `starting` before each.

        Stops early, after at least one, on a failure or past the time or size limit.
        """
        result, began = ChunkResult(attempts.start, []), time.monotonic()
        bulk = design.generator.bulk(design.params) if attempts.stop > _LONG_JOB else None
        outcomes = (
            self._in_bulk(design, bulk, attempts)
            if bulk and not starting
            else self._singly(design, attempts, starting)
        )
        for outcome in outcomes:
            result.outcomes.append(outcome)
            result.seconds = time.monotonic() - began
            if isinstance(outcome, Candidate):
                result.record_bytes += len(outcome.record)
            overrun = result.seconds > _LONGEST_SECONDS or result.record_bytes > _LARGEST_BYTES
            if overrun or isinstance(outcome, Failure):
                break
        return result

    def _singly(
        self, design: Design, attempts: range, starting: Callable[[int], None] | None
    ) -> Iterator[Outcome]:
        for attempt in attempts:
            if starting:
                starting(attempt)
            yield self._outcome(design, self.seed(attempt))

    def _in_bulk(self, design: Design, bulk: Bulk, attempts: range) -> Iterator[Outcome]:
        params = design.params
        shared = self.generator, params.surface, params.rows, params.cols
        for first in range(0, len(attempts), _ATTEMPTS_IN_BULK):
            seeds = list(map(self.seed, attempts[first : first + _ATTEMPTS_IN_BULK]))
            if (all_finished := bulk(seeds)) is None:
                yield from (self._outcome(design, seed) for seed in seeds)
                continue
            for seed, finished in zip(seeds, all_finished, strict=True):
                puzzle, solution, grade, measures, canonical_form = finished
                measured = Measurements(*shared, grade["score"], {**grade["metrics"], **measures})
                rejection = self._wrong_difficulty(design, grade) or self._unmet_condition(measured)
                if rejection:
                    yield rejection
                    continue
                record = design.record_of(seed, puzzle, solution, grade)
                text, fingerprint = _encode(record).decode(), design.hashed(canonical_form)
                yield Candidate(record["id"], fingerprint, grade["difficulty"], text, measured)

    def _outcome(self, design: Design, seed: int) -> Outcome:
        try:
            record = design.make(seed)
            if rejection := self._wrong_difficulty(design, record["grade"]):
                return rejection
            measurements = measure(record, design.engine)
            return self._unmet_condition(measurements) or candidate(design, record, measurements)
        except NoPuzzleError as error:
            return Rejection(error.reason, pack(error.message))
        except EngineError as error:
            return Failure(str(error))

    def _wrong_difficulty(self, design: Design, grade: Grade) -> Rejection | None:
        if self.difficulty is None or self.difficulty == grade["difficulty"]:
            return None
        return _too_easy_or_hard(grade["difficulty"], self.difficulty, design.params.harder_with())

    def _unmet_condition(self, measurements: Measurements) -> Rejection | None:
        for condition in self._conditions:
            field = condition.field
            value = measurements.score if field == "score" else measurements.measures.get(field)
            if not condition.holds_for(value):
                had = "no " + named(field) if value is None else named(field) + f" {value:,}"
                wanted = named(field) + str(condition).removeprefix(field)
                advice = with_options("Change {where}, or the parameters to suit it.")
                return Rejection(
                    FILTERED_OUT, pack("The last had " + had + ", not " + wanted + ". " + advice)
                )
        return None

    @cached_property
    def _conditions(self) -> list[Condition]:
        return [Condition.parse(each) for each in self.where]


@cache
def _too_easy_or_hard(made: Difficulty, wanted: Difficulty, settings: tuple[str, ...]) -> Rejection:
    return Rejection(WRONG_DIFFICULTY, pack(for_wrong_difficulty(made, wanted, settings)))


def candidate(design: Design, record: Record, measurements: Measurements) -> Candidate:
    """A record of this design, as the fold takes it."""
    omissions = design.omissions(record["puzzle"])
    return Candidate(
        record["id"],
        design.fingerprint(record["puzzle"]),
        record["grade"]["difficulty"],
        _encode(record).decode(),
        measurements,
        [(word, reason, pack(advice)) for word, reason, advice in omissions],
    )


def capability(kind: str, generator: str, version: int, grader: int, fingerprint: int) -> str:
    """A name for the versions of the code that decide a job's outcomes.

    All processes that have the capability give identical outcomes.
    """
    return f"{kind}.{generator}.v{version}.g{grader}.f{fingerprint}"


def capabilities() -> list[str]:
    """Every capability of this installation."""
    engines = map(engine_for, kinds())
    return [_capability_of(engine, each) for engine in engines for each in engine.generators]


def has_capability(kind: str, needed: str) -> bool:
    """Whether it is among `capabilities()`, without loading the other kinds."""
    if kind not in kinds():
        return False
    engine = engine_for(kind)
    return any(_capability_of(engine, each) == needed for each in engine.generators)


def _capability_of(engine: AnyEngine, generator: Generator[Any, Any]) -> str:
    versions = generator.version, engine.grader_version, engine.fingerprint_version
    return capability(engine.kind, generator.name, *versions)
