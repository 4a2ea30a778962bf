"""Replaying: making a stored record's puzzle again from its recipe, and comparing the two."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import msgspec

from puzzlemill.core.errors import EngineError, NoPuzzleError, PuzzlemillError
from puzzlemill.core.record import Recipe, Record, canonical, digest_of
from puzzlemill.core.sources import Sources
from puzzlemill.mill.design import Design, read_seed


class MismatchError(PuzzlemillError):
    """A record is not what its recipe makes."""


class Replay(NamedTuple):
    record: Record | None
    """What the recipe makes now, if it makes anything."""
    mismatch: str | None
    """How the stored record differs from that, if it does."""


class Replayer:
    """Replays records, reading the parameters that they share only once."""

    def __init__(self, sources: Sources) -> None:
        # A recipe holds all of its content, so one that names a file is not to be followed.
        self._sources = replace(sources, folder=None)
        self._design = lru_cache(maxsize=16)(self._read_design)

    def make(self, kind: str, recipe: Recipe) -> Record:
        return self._design_of(kind, recipe).make(read_seed(recipe["seed"]))

    def replay(self, stored: Record) -> Replay:
        design = self._design_of(stored["kind"], stored["recipe"])
        try:
            fresh = design.make(read_seed(stored["recipe"]["seed"]))
        except (NoPuzzleError, EngineError) as error:
            return Replay(None, f"Its recipe makes no puzzle. {error}")
        if digest_of(stored["puzzle"]) != fresh["digest"]:
            fields = ", ".join(_differing(stored["puzzle"], fresh["puzzle"]))
            return Replay(fresh, f"Its puzzle is not the one that its recipe makes: see {fields}.")
        if (stored["digest"], stored["id"]) != (fresh["digest"], fresh["id"]):
            return Replay(fresh, "Its id or digest is not that of its puzzle.")
        fault = design.engine.audit(fresh["puzzle"], stored["solution"])
        return Replay(fresh, fault and f"Its solution fails the check. {fault}")

    def _design_of(self, kind: str, recipe: Recipe) -> Design:
        return self._design(
            kind, recipe["generator"], recipe["version"], canonical(recipe["params"])
        )

    def _read_design(self, kind: str, generator: str, version: int, params: bytes) -> Design:
        return Design.of(kind, generator, version, msgspec.json.decode(params), self._sources)


def _differing(stored: dict[str, object], fresh: dict[str, object]) -> list[str]:
    return [
        name
        for name in sorted(stored.keys() | fresh.keys())
        if (name in stored, canonical(stored.get(name)))
        != (name in fresh, canonical(fresh.get(name)))
    ]
