"""The page's form for each kind, and the labels by which messages name its fields."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from puzzlemill.core.form import Choice, Entry, Form
from puzzlemill.core.messages import Mention
from puzzlemill.core.record import DIFFICULTIES
from puzzlemill.engines import engine_for, kinds
from puzzlemill.export.options import WriterOptions
from puzzlemill.generation.measurements import measure_names

_SURFACES = {
    "plane": "Flat",
    "cylinder": "Cylinder",
    "mobius": "Möbius strip",
    "torus": "Torus",
    "klein": "Klein bottle",
}
_OF_EVERY_KIND = {
    "surface": Entry(
        hint="On a curved surface, words and routes run off one edge and on at another.",
        place="look",
        control="tiles",
        choices={name: Choice(label) for name, label in _SURFACES.items()},
    ),
    "rows": Entry(place="size"),
    "cols": Entry("Columns", place="size"),
}
_OF_EVERY_JOB = {
    "count": Entry("How many"),
    "where": Entry("Limits"),
    "difficulty": Entry(
        "Difficulty", choices={name: Choice(name.title()) for name in DIFFICULTIES}
    ),
}
_SCORE = {"score": Entry(hint="The number from which the difficulty follows.")}


@cache
def form_of(kind: str) -> Form:
    """What the kind declares, with an entry and a label for everything that it has."""
    engine = engine_for(kind)
    declared = engine.form()
    parameters = [name for each in engine.generators for name in each.params.names()]
    return Form(
        _completed(declared.generators, engine.generator_names),
        _completed({**declared.parameters, **_OF_EVERY_KIND}, parameters),
        _completed({**declared.measures, **_SCORE}, [*measure_names(kind), *_SCORE]),
    )


def as_label(mention: Mention) -> str:
    """The page's style for options: “Columns”, or with a value “Cross a seam: off”."""
    entry, value = _entries().get(mention.option, Entry(_label_for(mention.option))), mention.value
    if value is None:
        return f"“{entry.label}”"
    if choice := entry.choices.get(str(value).lower()):
        value = choice.label
    elif isinstance(value, bool):
        value = "on" if value else "off"
    return f"“{entry.label}: {value}”"


@cache
def _entries() -> dict[str, Entry]:
    """Every option that a message may name."""
    forms = [form_of(kind) for kind in kinds()]
    generators = {name: Choice(each.label) for f in forms for name, each in f.generators.items()}
    found = {"generator": Entry("Generator", choices=generators), **_OF_EVERY_JOB}
    for entries in [*(form.parameters for form in forms), *(form.measures for form in forms)]:
        found = {**entries, **found}
    of_exports = {name: Entry(it.title) for name, it in WriterOptions.names().items() if it.title}
    return of_exports | found


def _completed(declared: Mapping[str, Entry], names: Iterable[str]) -> dict[str, Entry]:
    entries = {**declared, **{name: Entry() for name in names if name not in declared}}
    return {
        name: replace(entry, label=entry.label or _label_for(name))
        for name, entry in entries.items()
    }


def _label_for(name: str) -> str:
    """Such as "Braid (%)" for `braid_percent`."""
    return name.replace("_percent", " (%)").replace("_", " ").capitalize()
