"""What every generator of every kind must do, on every surface that it supports."""

import copy
import hashlib
import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.kernel import interpreted
from puzzlemill.core.language import ENGLISH
from puzzlemill.core.record import DIFFICULTIES, canonical
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.design import Design
from puzzlemill.generation.measurements import measure
from puzzlemill.generation.replay import Replayer
from puzzlemill.render.svg import as_svg
from puzzlemill.render.text import as_text

GENERATORS = [(kind, generator) for kind in kinds() for generator in engine_for(kind).generators]


def asked(generator, example, surface):
    names = {"generator": generator.name, "generator_version": generator.version}
    return {**example, **names, "surface": surface}


REQUESTS = {
    f"{kind}-{generator.name}-v{generator.version}-{example['surface']}-{number}": (
        kind,
        asked(generator, example, example["surface"]),
    )
    for kind, generator in GENERATORS
    for number, example in enumerate(generator.examples_on_surfaces())
}


@pytest.fixture(params=REQUESTS, scope="module")
def design(request):
    return Design.ask(*REQUESTS[request.param], Sources())


@pytest.fixture(params=GENERATORS, ids=lambda pair: f"{pair[0]}-{pair[1].name}", scope="module")
def sample(request):
    kind, generator = request.param
    params = asked(generator, generator.examples[0], generator.surfaces[-1])
    return stored(Design.ask(kind, params, Sources()).make(1))


def stored(record):
    return json.loads(json.dumps(record))


def places(value, path=()):
    """The path to every part of a JSON value, and the part."""
    yield path, value
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(part, (*path, key))


@given(seed=st.integers(0, 2**63 - 1))
@settings(max_examples=5)
def test_any_seed_gives_a_checked_record_that_replays(design, seed):
    record = stored(design.make(seed))
    lists = {each.digest: each.content for each in design.params.attachments()}
    fresh, mismatch = Replayer(Sources(stored=lists.get)).replay(record)
    assert mismatch is None
    assert stored(fresh) == record


def test_record_has_the_published_form(design):
    record = stored(design.make(2))
    puzzle, recipe = record["puzzle"], record["recipe"]
    text = json.dumps(puzzle, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    assert record["digest"] == hashlib.sha256(text.encode()).hexdigest()
    assert record["id"] == record["kind"][0] + record["digest"][:20]
    assert recipe["seed"] == "2"
    assert {"rows", "cols", "surface"} <= recipe["params"].keys() & puzzle.keys()
    assert puzzle["surface"] == design.params.surface
    assert record["solution"]["status"] == "solved"
    assert record["grade"]["difficulty"] in DIFFICULTIES
    assert not [path for path, part in places(record) if isinstance(part, float)]


def test_key_is_a_right_answer_and_nothing_alters_the_puzzle(design):
    engine, record = design.engine, stored(design.make(3))
    puzzle, solution = engine.read(record["puzzle"]), record["solution"]
    before = copy.deepcopy(puzzle)
    assert canonical(puzzle) == canonical(record["puzzle"])
    key = engine.key(puzzle, solution)
    assert engine.check(puzzle, solution, key).correct
    assert not engine.check(puzzle, solution, type(key)()).correct
    assert engine.grade(puzzle, solution) == record["grade"]
    assert design.fingerprint(puzzle) == design.fingerprint(design.make(3)["puzzle"])
    assert puzzle == before


def test_seeds_give_different_puzzles(design):
    assert len({design.fingerprint(design.make(seed)["puzzle"]) for seed in range(6)}) > 1


def test_pictures_differ_with_and_without_the_solution(design):
    opened = CheckedPuzzle(stored(design.make(4)))
    question, answer = opened.scene(), opened.scene(solved=True)
    assert question.alt
    assert opened.description(ENGLISH) == question.alt
    assert as_text(question) != as_text(answer)
    assert as_svg(question) != as_svg(answer)
    assert ElementTree.fromstring(as_svg(answer)).tag.endswith("svg")


def test_plain_python_gives_a_bank_the_same_as_compiled_code(design):
    def stored_parts():
        record = design.make(5)
        measurements = measure(record, design.engine)
        return canonical(record), measurements, design.fingerprint(record["puzzle"])

    with interpreted():
        plain = stored_parts()
    assert plain == stored_parts()


def test_fresh_process_with_another_hash_seed_makes_the_same_records():
    script = """
import json, sys
from puzzlemill.core.sources import Sources
from puzzlemill.generation.design import Design
print(json.dumps([Design.ask(*asked, Sources()).make(6) for asked in json.load(sys.stdin)]))
"""
    here = [stored(Design.ask(*request, Sources()).make(6)) for request in REQUESTS.values()]
    there = subprocess.run(
        [sys.executable, "-c", script],
        input=json.dumps(list(REQUESTS.values())),
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    assert json.loads(there.stdout) == here


STRAYS = st.sampled_from([None, True, -1, 0, 1, 3, 10**6, 2**70, "", "x", "#", "é", [], [0, 0], {}])


@given(data=st.data(), stray=STRAYS)
@settings(max_examples=80)
def test_damaged_record_is_refused_or_handled_but_never_crashes(sample, data, stray):
    record = copy.deepcopy(sample)
    part = data.draw(st.sampled_from(["puzzle", "solution"]))
    *way, last = data.draw(st.sampled_from([path for path, _ in places(record[part]) if path]))
    holder = record[part]
    for step in way:
        holder = holder[step]
    holder[last] = stray
    engine = engine_for(record["kind"])
    try:
        puzzle = engine.read(record["puzzle"])
        solution = engine.solve(puzzle, engine.solver_options())
        if solution["status"] != "solved":
            assert engine.explain(puzzle, solution)
        picture = as_svg(CheckedPuzzle(record).scene(solved=True))
    except InputError as error:
        picture = None
        assert str(error)  # noqa: PT017 (either outcome is allowed)
    assert picture is None or ElementTree.fromstring(picture) is not None


@pytest.mark.parametrize(
    ("kind", "generator"), GENERATORS, ids=lambda part: getattr(part, "name", part)
)
def test_parameters_are_described_and_unsupported_surfaces_refused(kind, generator):
    assert generator.examples
    assert all(field.description for field in generator.params.model_fields.values())
    for surface in set(SURFACES) - set(generator.surfaces):
        with pytest.raises(InputError, match="does not work on"):
            Design.ask(kind, asked(generator, generator.examples[0], surface), Sources())


@pytest.mark.parametrize("band", DIFFICULTIES)
@pytest.mark.parametrize("kind", kinds())
def test_preset_alone_often_lands_in_its_band(kind, band):
    design = Design.ask(kind, {}, Sources(), band)
    hits = 0
    for seed in range(20):
        try:
            hits += design.make(seed)["grade"]["difficulty"] == band
        except NoPuzzleError:
            continue
        if hits == 5:
            break
    assert hits == 5
