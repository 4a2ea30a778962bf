"""A design is a recipe without its seed: give it a seed, and it makes a checked record."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

import msgspec

from puzzlemill.core.engine import AnyEngine, Generator, Omission
from puzzlemill.core.errors import EngineError, InputError, NoPuzzleError
from puzzlemill.core.messages import named
from puzzlemill.core.params import Options, Params, Seed
from puzzlemill.core.record import (
    FORMAT,
    Difficulty,
    Grade,
    Recipe,
    Record,
    canonical,
    digest_of,
    id_of,
)
from puzzlemill.core.sources import Sources
from puzzlemill.core.stream import new_stream
from puzzlemill.core.surface import TITLES
from puzzlemill.engines import engine_for

FINGERPRINT_BYTES = 16
SHORT_SEEDS = 10**12
"""Seeds picked for a user are below this, so that they survive copying and spreadsheets."""


class _GeneratorChoice(Options):
    """The parameters that choose a generator, which then defines the others."""

    generator: str | None = None
    generator_version: int | None = None


class _Seeded(Options):
    seed: Seed


def random_seed() -> int:
    return secrets.randbelow(SHORT_SEEDS)


def read_seed(value: object) -> int:
    """A seed from a number or a decimal string."""
    return _Seeded.parse({"seed": value}, Sources()).seed


@dataclass(frozen=True)
class Design:
    engine: AnyEngine
    generator: Generator[Any, Any]
    params: Params

    @classmethod
    def ask(
        cls,
        kind: object,
        given: Mapping[str, Any],
        sources: Sources,
        difficulty: Difficulty | None = None,
    ) -> Self:
        """A design from a user's values, filled out by the difficulty's preset and the defaults."""
        engine = engine_for(kind)
        values = {name: value for name, value in given.items() if value is not None}
        if difficulty:
            values = {**engine.preset(difficulty, values), **values}
        choice = _GeneratorChoice.take(values)
        generator = engine.generator(choice.generator, choice.generator_version)
        for name in values:
            owners = [each.name for each in engine.generators if name in each.params.model_fields]
            if owners and name not in generator.params.model_fields:
                raise InputError(
                    f"The {generator.name} generator takes no "
                    + named(name)
                    + f". It belongs to: {', '.join(dict.fromkeys(owners))}.",
                    name,
                )
        design = cls.of(engine, generator, values, sources)
        design.params.warn(values)
        return design

    @classmethod
    def of(
        cls,
        engine: AnyEngine,
        generator: Generator[Any, Any],
        values: Mapping[str, Any],
        sources: Sources,
    ) -> Self:
        params = generator.params.parse(values, sources, f"{engine.kind} parameter")
        if params.surface not in generator.surfaces:
            raise InputError(
                f"The {generator.name} generator does not work on a {TITLES[params.surface]}. "
                f"It works on: {', '.join(generator.surfaces)}.",
                "surface",
            )
        return cls(engine, generator, params)

    @cached_property
    def written_params(self) -> dict[str, Any]:
        return self.params.model_dump(mode="json")

    @cached_property
    def _solver_options(self) -> Options:
        options: Options = self.engine.solver_options.parse(self.generator.solving, Sources())
        return options

    def without_caches(self) -> Self:
        """The same design, less the tables that validating its parameters worked out.

        Those of a large grid take hundreds of megabytes, and a batch holds thousands of designs.
        """
        model = type(self.params)
        values = {name: getattr(self.params, name) for name in model.model_fields}
        return replace(self, params=model.model_construct(self.params.model_fields_set, **values))

    def recipe(self, seed: int) -> Recipe:
        return {
            "generator": self.generator.name,
            "version": self.generator.version,
            "params": self.written_params,
            "seed": str(seed),
        }

    def make(self, seed: int, known: object = None) -> Record:
        """Generate, solve, check and grade. A puzzle that fails the check raises an error.

        A `known` solution stands in, if it checks, where the solver's budget runs out. So a
        record still replays after a change to the solver.
        """
        try:
            return self._record(seed, known)
        except (NoPuzzleError, EngineError):
            raise
        except Exception as error:
            raise self._engine_error(seed, f"The engine raised {error!r:.300}.") from error

    def _record(self, seed: int, known: object) -> Record:
        engine = self.engine
        puzzle = self.generator.generate(self.params, new_stream(seed))
        solution = engine.solve(puzzle, self._solver_options)
        if solution["status"] == "unknown":
            if known is None or engine.audit(puzzle, known):
                raise NoPuzzleError("budget", engine.explain(puzzle, solution))
            solution = known
        if solution["status"] == "impossible":
            raise self._engine_error(
                seed, f"The puzzle has no solution. {engine.explain(puzzle, solution)}"
            )
        if fault := engine.audit(puzzle, solution):
            raise self._engine_error(seed, f"The puzzle fails its check. {fault}")
        return self.record_of(seed, puzzle, solution, engine.grade(puzzle, solution))

    def record_of(self, seed: int, puzzle: Any, solution: Any, grade: Grade) -> Record:
        """The puzzle must have passed its check."""
        kind, digest = self.engine.kind, digest_of(puzzle)
        return {
            "format": FORMAT,
            "id": id_of(kind, digest),
            "kind": kind,
            "recipe": self.recipe(seed),
            "puzzle": puzzle,
            "solution": solution,
            "grade": grade,
            "digest": digest,
        }

    def omissions(self, puzzle: object) -> Sequence[Omission]:
        """The words that the puzzle was to hold and does not, for kinds that have words."""
        find = self.generator.omissions
        return find(self.params, puzzle) if find else ()

    def fingerprint(self, puzzle: object) -> bytes:
        return self.hashed(self.engine.fingerprint(puzzle))

    def hashed(self, canonical_form: bytes) -> bytes:
        """The engine's fingerprint of a puzzle, as a bank keeps it."""
        named = b"%s %s" % (self.engine.kind.encode(), canonical_form)
        return hashlib.sha256(named).digest()[:FINGERPRINT_BYTES]

    def _engine_error(self, seed: int, fault: str) -> EngineError:
        return EngineError(with_recipe(fault, self.engine.kind, self.recipe(seed)))


class Designs:
    """A cache of designs, rebuilt from the parameters that recipes and jobs store."""

    def __init__(self, sources: Sources) -> None:
        # A recipe holds all of its content, so one that names a file is not to be followed.
        self._sources = replace(sources, folder=None)
        self._cached = lru_cache(maxsize=8)(self._read)

    def get(self, kind: str, generator: str, version: int, params: Mapping[str, Any]) -> Design:
        return self._cached(kind, generator, version, canonical(params))

    def _read(self, kind: str, generator: str, version: int, params: bytes) -> Design:
        engine, values = engine_for(kind), msgspec.json.decode(params)
        return Design.of(engine, engine.generator(generator, version), values, self._sources)


def with_recipe(fault: str, kind: str, recipe: Recipe) -> str:
    """A fault in an engine, with the recipe that shows it in the form that `make` takes."""
    named = msgspec.json.encode({"kind": kind, **recipe}).decode()
    return f"{fault} The recipe is {named}"
