"""A job's attempts, numbered from 0. Each has its own seed, so any process can work out any one."""

import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import msgspec

from puzzlemill.core.engine import AnyEngine, Generator
from puzzlemill.core.errors import EngineError, NoPuzzleError
from puzzlemill.core.messages import Packed, pack, with_options
from puzzlemill.core.record import Difficulty, Recipe, Record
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
        for attempt in attempts:
            if starting:
                starting(attempt)
            outcome = self._outcome(design, attempt)
            result.outcomes.append(outcome)
            result.seconds = time.monotonic() - began
            if isinstance(outcome, Candidate):
                result.record_bytes += len(outcome.record)
            overrun = result.seconds > _LONGEST_SECONDS or result.record_bytes > _LARGEST_BYTES
            if overrun or isinstance(outcome, Failure):
                break
        return result

    def _outcome(self, design: Design, attempt: int) -> Outcome:
        try:
            record = design.make(self.seed(attempt))
            difficulty = record["grade"]["difficulty"]
            if self.difficulty and difficulty != self.difficulty:
                settings = design.params.harder_with()
                advice = for_wrong_difficulty(difficulty, self.difficulty, settings)
                return Rejection(WRONG_DIFFICULTY, pack(advice))
            measurements = measure(record, design.engine)
            return self._unmet_condition(measurements) or candidate(design, record, measurements)
        except NoPuzzleError as error:
            return Rejection(error.reason, pack(error.message))
        except EngineError as error:
            return Failure(str(error))

    def _unmet_condition(self, measurements: Measurements) -> Rejection | None:
        for condition in self._conditions:
            field = condition.field
            value = measurements.score if field == "score" else measurements.measures.get(field)
            if not condition.holds_for(value):
                had = f"no {field}" if value is None else f"{field} {value:,}"
                advice = with_options("Change {where}, or the parameters to suit it.")
                return Rejection(
                    FILTERED_OUT, pack(f"The last had {had}, not {condition}. " + advice)
                )
        return None

    @cached_property
    def _conditions(self) -> list[Condition]:
        return [Condition.parse(each) for each in self.where]


def candidate(design: Design, record: Record, measurements: Measurements) -> Candidate:
    """A record of this design, as the fold takes it."""
    omissions = design.omissions(record["puzzle"])
    return Candidate(
        record["id"],
        design.fingerprint(record["puzzle"]),
        record["grade"]["difficulty"],
        msgspec.json.encode(record).decode(),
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
