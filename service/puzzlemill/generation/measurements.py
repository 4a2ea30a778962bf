"""What a bank keeps beside each record, so that the database can select and order by it."""

from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.record import Record
from puzzlemill.core.sources import Sources
from puzzlemill.engines import engine_for
from puzzlemill.generation.design import Design

_TRIAL_SEEDS = range(5)


class Measurements(msgspec.Struct, array_like=True, gc=False):
    generator: str
    surface: str
    rows: int
    cols: int
    score: int
    measures: dict[str, int]
    """The grade's metrics, and the engine's further measures."""


def measure(record: Record, engine: AnyEngine | None) -> Measurements:
    """The record must have passed its check. With no engine, the grade's metrics are all."""
    puzzle, grade = record["puzzle"], record["grade"]
    further = engine.measures(puzzle, record["solution"]) if engine else {}
    return Measurements(
        record["recipe"]["generator"],
        puzzle["surface"],
        puzzle["rows"],
        puzzle["cols"],
        grade["score"],
        {**grade["metrics"], **further},
    )


@cache
def measure_names(kind: str) -> tuple[str, ...]:
    """Those that the kind declares, or else those that its generators' examples have."""
    engine = engine_for(kind)
    if engine.measure_names is not None:
        return tuple(engine.measure_names)
    found: dict[str, Any] = {}
    for generator in engine.generators:
        for example in generator.examples:
            values = {**example, "surface": generator.surfaces[0]}
            design = Design.of(engine, generator, values, Sources())
            for seed in _TRIAL_SEEDS:
                with suppress(NoPuzzleError):
                    found |= measure(design.make(seed), engine).measures
    return tuple(found)
