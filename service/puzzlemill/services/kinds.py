"""The kinds of puzzle that this installation can make."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.form import Form
from puzzlemill.core.language import ENGLISH
from puzzlemill.core.results import result
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SurfaceName
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.attempts import candidate
from puzzlemill.generation.design import Design
from puzzlemill.generation.measurements import measure
from puzzlemill.services.forms import form_of


@result
@dataclass(frozen=True)
class GeneratorSummary:
    name: str
    version: int
    surfaces: list[SurfaceName]
    parameters: dict[str, dict[str, Any]]
    """The JSON Schema of each."""


@result
@dataclass(frozen=True)
class Kind:
    kind: str
    title: str
    summary: str
    generators: list[GeneratorSummary]
    """Each at its newest. The first is the default."""
    form: Form
    """How the page offers them, their parameters and the kind's measures."""


def list_kinds() -> list[Kind]:
    return [_described(engine_for(kind)) for kind in kinds()]


def load_kinds() -> None:
    """Import every engine now. Raises `EngineError` for a plug-in that is broken."""
    for kind in kinds():
        engine_for(kind)


def compile_kinds() -> Iterator[str]:
    """Fill the kernel cache by making every generator's examples. Yields each kind when done."""
    for engine in map(engine_for, kinds()):
        for generator in engine.generators:
            for values in generator.examples_on_surfaces():
                design = Design.of(engine, generator, values, Sources())
                record = design.make(0)
                candidate(design, record, measure(record, engine))
                if bulk := generator.bulk(design.params):
                    bulk([0, 1])
        yield engine.kind


def _described(engine: AnyEngine) -> Kind:
    generators = [
        GeneratorSummary(each.name, each.version, list(each.surfaces), each.params.schemas())
        for each in map(engine.generator, engine.generator_names)
    ]
    form = form_of(engine.kind)
    return Kind(engine.kind, engine.title_in(ENGLISH), engine.summary, generators, form)
