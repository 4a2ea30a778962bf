"""A design is a recipe without its seed: give it a seed, and it makes a checked record."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import msgspec
from pydantic import Field

from puzzlemill.core.engine import AnyEngine, Generator
from puzzlemill.core.errors import EngineError, InputError, NoPuzzleError
from puzzlemill.core.params import Options, Params, Seed
from puzzlemill.core.record import FORMAT, Band, Recipe, Record, digest_of, id_of
from puzzlemill.core.sources import Sources
from puzzlemill.core.stream import new_stream
from puzzlemill.core.surface import TITLES
from puzzlemill.engines import engine_for

FINGERPRINT_BYTES = 16


class Choice(Options):
    """The parameters that choose a generator, which then defines the others."""

    generator: str | None = Field(None, description="The algorithm.")
    generator_version: int | None = Field(None, description="By default the newest.")


class _Seeded(Options):
    seed: Seed


def read_seed(value: object) -> int:
    """A seed from a number or a decimal string."""
    if isinstance(value, float):
        raise InputError(f"The seed {value} has lost digits by being a float. Give it as text.")
    return _Seeded.parse({"seed": value}, Sources()).seed


@dataclass(frozen=True)
class Design:
    engine: AnyEngine
    generator: Generator[Any, Any]
    params: Params

    @classmethod
    def ask(
        cls, kind: object, given: Mapping[str, Any], sources: Sources, band: Band | None = None
    ) -> Self:
        """The design that a user means: what they gave, over the band's preset and the defaults."""
        engine = engine_for(kind)
        values = {name: value for name, value in given.items() if value is not None}
        if band:
            values = {**engine.preset(band, values), **values}
        named = {name: values.pop(name) for name in Choice.model_fields if name in values}
        choice = Choice.parse(named, sources)
        generator = engine.generator(choice.generator, choice.generator_version)
        for name in values:
            owners = [each.name for each in engine.generators if name in each.params.model_fields]
            if owners and name not in generator.params.model_fields:
                raise InputError(
                    f"The {generator.name} generator takes no {name}. "
                    f"It belongs to: {', '.join(dict.fromkeys(owners))}."
                )
        return cls._checked(engine, generator, values, sources)

    @classmethod
    def of(
        cls, kind: object, generator: str, version: int, params: Mapping[str, Any], sources: Sources
    ) -> Self:
        """The design that a recipe or a job wrote down."""
        engine = engine_for(kind)
        return cls._checked(engine, engine.generator(generator, version), params, sources)

    @classmethod
    def _checked(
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
                f"It works on: {', '.join(generator.surfaces)}."
            )
        return cls(engine, generator, params)

    @cached_property
    def written_params(self) -> dict[str, Any]:
        return self.params.model_dump(mode="json")

    @cached_property
    def _solving(self) -> Options:
        options: Options = self.engine.solver_options.parse(self.generator.solving, Sources())
        return options

    def recipe(self, seed: int) -> Recipe:
        return {
            "generator": self.generator.name,
            "version": self.generator.version,
            "params": self.written_params,
            "seed": str(seed),
        }

    def make(self, seed: int) -> Record:
        """Generate, solve, check and grade. Nothing that fails the check gets out of here."""
        engine = self.engine
        puzzle = self.generator.generate(self.params, new_stream(seed))
        solution = engine.solve(puzzle, self._solving)
        if solution["status"] == "unknown":
            raise NoPuzzleError("budget", engine.explain(puzzle, solution))
        if solution["status"] == "impossible":
            raise self.blame(
                seed, f"The puzzle has no solution. {engine.explain(puzzle, solution)}"
            )
        if fault := engine.audit(puzzle, solution):
            raise self.blame(seed, f"The puzzle fails its check. {fault}")
        digest = digest_of(puzzle)
        return {
            "format": FORMAT,
            "id": id_of(engine.kind, digest),
            "kind": engine.kind,
            "recipe": self.recipe(seed),
            "puzzle": puzzle,
            "solution": solution,
            "grade": engine.grade(puzzle, solution),
            "digest": digest,
        }

    def fingerprint(self, puzzle: object) -> bytes:
        likeness = self.engine.kind.encode() + b" " + self.engine.fingerprint(puzzle)
        return hashlib.sha256(likeness).digest()[:FINGERPRINT_BYTES]

    def blame(self, seed: int, fault: str) -> EngineError:
        """The error for a fault in the engine, with the recipe that shows it."""
        recipe = msgspec.json.encode(self.recipe(seed)).decode()
        return EngineError(f"{fault} The {self.engine.kind} recipe is {recipe}")
