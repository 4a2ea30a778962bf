import json

import pytest

from tests.frozen import interface, routes

pytestmark = pytest.mark.xdist_group("interface")

ROWS = {"minimum": 1, "maximum": 9, "enum": [1, 9], "default": 1}
OLD = {"make": {"rows": ROWS, "kind": {"required": True, "position": 0}}}


@pytest.fixture(scope="module")
def current():
    return interface.current()


def changed(**members):
    """`OLD` with these members, and without those that are None."""
    return {"make": {n: facts for n, facts in (OLD["make"] | members).items() if facts is not None}}


def test_nothing_that_was_released_has_been_removed_or_narrowed(current):
    faults = sorted(interface.broken(interface.promised(), current))
    assert not faults, "Programs rely on these, so put them back:\n" + "\n".join(faults)


@pytest.mark.parametrize(
    "path",
    [
        ["paths", "/api/v1/jobs/{id}/cancel"],
        ["paths", "/api/v1/jobs", "get", "parameters", 0],
        ["paths", "/api/v1/jobs", "post", "responses", "202"],
        ["components", "schemas", "Job", "properties", "stored"],
        ["components", "schemas", "Job", "required", 0],
        ["components", "schemas", "crossword.View", "properties", "clues"],
        ["components", "schemas", "maze.wilson.Order", "properties", "rows"],
    ],
)
def test_removal_from_the_openapi_description_is_a_broken_promise(current, path):
    part = description = routes.description()
    for step in path[:-1]:
        part = part[step]
    del part[path[-1]]
    before = routes.facts_of(routes.description())
    assert before.keys() <= current.keys()
    assert list(interface.broken(before, routes.facts_of(description)))


def test_every_addition_has_been_promised(current):
    news = list(interface.added(interface.promised(), current))
    assert not news, "Run `make interface` to keep these for good:\n" + "\n".join(news)


@pytest.mark.parametrize(
    "new",
    [
        {},
        changed(rows=None),
        changed(rows=ROWS | {"minimum": 2}),
        changed(rows=ROWS | {"maximum": 8}),
        changed(rows=ROWS | {"enum": [1, 5]}),
        changed(rows=ROWS | {"default": 9}),
        changed(rows=ROWS | {"maxLength": 3}),
        changed(rows=ROWS | {"required": True}),
        changed(kind={"required": True, "position": 1}),
        changed(kind={"required": True}),
        changed(cols={"required": True}),
    ],
)
def test_removal_or_narrowing_cannot_be_recorded(tmp_path, new):
    snapshot = tmp_path / "interface.json"
    snapshot.write_text(json.dumps(OLD))
    with pytest.raises(SystemExit, match="make"):
        interface.record(snapshot, new)
    assert json.loads(snapshot.read_text()) == OLD


@pytest.mark.parametrize(
    "new",
    [
        OLD | {"draw": {"record": {"required": True}}},
        changed(cols=ROWS),
        changed(rows=ROWS | {"minimum": 0, "maximum": 10, "enum": [1, 5, 9]}),
        changed(rows={"default": 1}),
        changed(kind={"default": "maze", "position": 0}),
    ],
)
def test_addition_or_widening_is_noticed_and_can_be_recorded(tmp_path, new):
    snapshot = tmp_path / "interface.json"
    snapshot.write_text(json.dumps(OLD))
    assert list(interface.added(OLD, new))
    interface.record(snapshot, new)
    assert json.loads(snapshot.read_text()) == new
