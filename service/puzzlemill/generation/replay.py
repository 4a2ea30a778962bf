"""Replaying: making a stored record's puzzle again from its recipe, and comparing the two."""

from typing import Any, NamedTuple, TypedDict

from puzzlemill.core.errors import EngineError, MismatchError, NoPuzzleError
from puzzlemill.core.record import Recipe, Record, canonical, digest_of, plain, read_record, shaped
from puzzlemill.core.sources import Sources
from puzzlemill.generation.design import Design, Designs, read_seed

_RESULTS = {"puzzle", "solution", "grade"}


class _RecipeLine(TypedDict):
    kind: str
    recipe: Recipe


class Replay(NamedTuple):
    record: Record | None
    """What the recipe makes now, if it makes anything."""
    mismatch: str | None
    """How the stored record differs from that, if it does."""


class Replayer:
    """Replays records, reading the parameters that they share only once."""

    def __init__(self, sources: Sources) -> None:
        self._designs = Designs(sources)

    def make(self, kind: str, recipe: Recipe) -> Record:
        return self.design_of(kind, recipe).make(read_seed(recipe["seed"]))

    def replay(self, stored: Record) -> Replay:
        design = self.design_of(stored["kind"], stored["recipe"])
        try:
            fresh = design.make(read_seed(stored["recipe"]["seed"]), stored["solution"])
        except (NoPuzzleError, EngineError) as error:
            return Replay(None, f"Its recipe makes no puzzle. {error}")
        if digest_of(stored["puzzle"]) != fresh["digest"]:
            fields = ", ".join(_differing(stored["puzzle"], fresh["puzzle"]))
            return Replay(fresh, f"Its puzzle is not the one that its recipe makes: see {fields}.")
        if (stored["digest"], stored["id"]) != (fresh["digest"], fresh["id"]):
            return Replay(fresh, "Its id or digest is not that of its puzzle.")
        fault = design.engine.audit(fresh["puzzle"], stored["solution"])
        fault = fault or _refuted(stored["solution"], fresh["solution"])
        return Replay(fresh, fault and f"Its solution fails the check. {fault}")

    def replay_line(self, value: object) -> Replay:
        """Replay a record from outside, or make the puzzle of a bare `kind` and `recipe`."""
        if not isinstance(value, dict) or "recipe" not in value or value.keys() & _RESULTS:
            return self.replay(read_record(value))
        line = shaped(value, _RecipeLine, "a kind and a recipe")
        try:
            fresh = self.make(line["kind"], line["recipe"])
        except (NoPuzzleError, EngineError) as error:
            return Replay(None, f"Its recipe makes no puzzle. {error}")
        is_same = all(value.get(name, fresh[name]) == fresh[name] for name in ("id", "digest"))
        return Replay(fresh, None if is_same else "Its id or digest is not that of its recipe.")

    def fingerprint(self, record: Record) -> bytes:
        return self.design_of(record["kind"], record["recipe"]).fingerprint(record["puzzle"])

    def confirm(self, stored: Record) -> Record:
        """The fresh record, as plain JSON, or else a `MismatchError`."""
        fresh, mismatch = self.replay(stored)
        if mismatch or not fresh:
            raise MismatchError(f"{stored['id']} does not replay. {mismatch}")
        return plain(fresh)

    def design_of(self, kind: str, recipe: Recipe) -> Design:
        return self._designs.get(kind, recipe["generator"], recipe["version"], recipe["params"])


def _refuted(stored: dict[str, Any], fresh: dict[str, Any]) -> str | None:
    """A checker does not search, so it takes some proofs on trust. The solver can refute them."""
    if stored.get("optimal") and "optimal" in fresh and fresh["length"] < stored["length"]:
        return "It claims to be shortest, but there is a shorter route."
    if stored.get("unique") and fresh.get("unique") is False:
        return "It claims to be unique, but there is another."
    return None


def _differing(stored: dict[str, object], fresh: dict[str, object]) -> list[str]:
    return [
        name
        for name in sorted(stored.keys() | fresh.keys())
        if (name in stored, canonical(stored.get(name)))
        != (name in fresh, canonical(fresh.get(name)))
    ]
