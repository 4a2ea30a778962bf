"""A job's attempts, numbered from 0. Each has its own seed, so any process can work out any one."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import msgspec

from puzzlemill.core.engine import AnyEngine, Generator
from puzzlemill.core.errors import EngineError, NoPuzzleError
from puzzlemill.core.messages import Packed, pack
from puzzlemill.core.record import Difficulty, Recipe
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.advice import for_wrong_difficulty
from puzzlemill.generation.design import Design, with_recipe

WRONG_DIFFICULTY = "wrong band"

# A chunk that proves far slower or larger than planned stops early, and the rest is planned anew.
_LONGEST_SECONDS = 5
_LARGEST_BYTES = 16 * 2**20


class Candidate(msgspec.Struct, tag=0, array_like=True, gc=False):
    """A checked puzzle of the right difficulty. It is stored unless it is a duplicate."""

    id: str
    fingerprint: bytes
    difficulty: Difficulty
    record: str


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
    """A hash of the job's kind, generator, parameters, difficulty and seed."""
    kind: str
    generator: str
    version: int
    params: dict[str, Any]
    difficulty: Difficulty | None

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
            text = msgspec.json.encode(record).decode()
            return Candidate(record["id"], design.fingerprint(record["puzzle"]), difficulty, text)
        except NoPuzzleError as error:
            return Rejection(error.reason, pack(error.message))
        except EngineError as error:
            return Failure(str(error))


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
