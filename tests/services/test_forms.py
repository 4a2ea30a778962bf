"""What each kind declares of its form agrees with its parameters, and messages use its labels."""

import re

import pytest

from puzzlemill import InputError
from puzzlemill.core.messages import spelt
from puzzlemill.core.sources import Sources
from puzzlemill.engines import BUNDLED, engine_for
from puzzlemill.engines.maze.tilings import TILINGS
from puzzlemill.generation.measurements import measure_names
from puzzlemill.generation.request import JobRequest
from puzzlemill.services.forms import as_label, form_of
from puzzlemill.words.form import READING
from puzzlemill.words.options import ReadingOptions


@pytest.mark.parametrize("kind", BUNDLED)
def test_form_names_just_what_its_kind_has(kind):
    engine, form = engine_for(kind), form_of(kind)
    parameters = {name for each in engine.generators for name in each.params.names()}
    assert form.parameters.keys() == parameters
    assert form.generators.keys() == set(engine.generator_names)
    assert form.measures.keys() == {"score", *measure_names(kind)}
    for entry in (*form.parameters.values(), *form.measures.values()):
        by_choices = [name for choice in entry.choices.values() for name in choice.excludes]
        assert {*entry.excludes, *entry.needs, *by_choices} <= parameters
        assert set(entry.not_for) <= form.generators.keys()


def test_every_tiling_and_reading_option_is_offered():
    assert form_of("maze").parameters["tiling"].choices.keys() == TILINGS.keys()
    assert READING.keys() == ReadingOptions.names().keys()
    for encoding in READING["encoding"].choices:
        assert ReadingOptions(encoding=encoding).encoding


def refusal_of(**job):
    with pytest.raises(InputError) as refused:
        JobRequest.read(job, {"bank": "a", "count": 1}, Sources())
    return spelt(refused.value.message, as_label)


@pytest.mark.parametrize("kind", BUNDLED)
def test_every_number_that_is_refused_goes_by_its_label(kind):
    for generator in engine_for(kind).generators:
        small = {"words": "animals"} if kind == "crossword" else {}
        for name, schema in generator.params.schemas().items():
            entry = form_of(kind).parameters[name]
            if entry.place == "reading" or "integer" not in str(schema):
                continue
            for wrong in ("lots", 1.5, 10**12):
                said = refusal_of(kind=kind, generator=generator.name, **small, **{name: wrong})
                assert said.startswith(f"“{entry.label}”"), said
                assert not re.search("_|integer|string|parse", said), said


@pytest.mark.parametrize(
    ("job", "said"),
    [
        (
            {"generator": "eller", "tiling": "hex"},
            "“Tiling: Hexagons”, the nearest is “Generator: K",
        ),
        ({"tiling": "circle", "surface": "torus"}, "Use “Surface: Flat”"),
        ({"decoys": 3}, "takes no “Decoys”"),
        ({"where": ["wrong_turns>=few"]}, "“Wrong turns”: 'few' is not a whole number"),
        ({"mask": "data:image/png;base64,AAA"}, "“Mask” is a data URL, but"),
        ({"mask": "data:image/png;base64,AAECAwQF"}, "“Mask”: It is neither text nor a picture"),
        ({"count": 0}, "“How many”: should be"),
    ],
)
def test_refusal_names_fields_and_choices_as_the_form_does(job, said):
    assert said in refusal_of(kind="maze", **job)
