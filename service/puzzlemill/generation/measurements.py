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
    score: int | None
    """None if a plug-in's is not a whole number."""
    measures: dict[str, int]
    """The grade's metrics and the engine's further measures, if they are whole numbers."""


def measure(record: Record, engine: AnyEngine | None) -> Measurements:
    """The record must have passed its check. With no engine, the grade's metrics are all."""
    puzzle, grade = record["puzzle"], record["grade"]
    further = engine.measures(puzzle, record["solution"]) if engine else {}
    found = {**grade["metrics"], **further}.items()
    return Measurements(
        record["recipe"]["generator"],
        puzzle["surface"],
        puzzle["rows"],
        puzzle["cols"],
        grade["score"] if _is_measure(grade["score"]) else None,
        {name: value for name, value in found if _is_measure(value)},
    )


def _is_measure(value: object) -> bool:
    """Nothing checks a plug-in's grade, and its record is stored whatever that holds."""
    return type(value) is int and -(2**63) <= value < 2**63


@cache
def measure_names(kind: str) -> tuple[str, ...]:
    """Those that the kind declares, or else those that its generators' examples have."""
    engine = engine_for(kind)
    if engine.measure_names is not None:
        return tuple(engine.measure_names)
    found: dict[str, Any] = {}
    for generator in engine.generators:
        for example in generator.examples or [{}]:
            values = {"surface": generator.surfaces[0], **example}
            design = Design.of(engine, generator, values, Sources())
            for seed in _TRIAL_SEEDS:
                with suppress(NoPuzzleError):
                    found |= measure(design.make(seed), engine).measures
    return tuple(found)
