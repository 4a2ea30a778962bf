import json
import operator
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill import InputError, engines
from puzzlemill.core.record import DIFFICULTIES
from puzzlemill.engines import BUNDLED, engine_for
from puzzlemill.generation.measurements import measure_names
from tests.support.banks import CROSSWORDS, MAZES, exported, fill

SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
NUMBERS = ["position", "job", "rows", "score", "length", "turns", "decoys", "words", "states"]
WORDS = ["id", "kind", "generator", "surface", "difficulty", "retired"]
LIGHTS = Path(__file__).parents[1] / "frozen" / "plugins" / "1.0.0"


@pytest.fixture(scope="module")
def mixed(new_bank):
    with new_bank() as bank:
        fill(
            bank,
            MAZES | {"count": 15, "seed": 1, "surface": "mobius"},
            CROSSWORDS | {"count": 3, "seed": 1},
            {"kind": "snake", "count": 3, "seed": 1},
            {"kind": "maze", "count": 15, "seed": 2, "generator": "binary-tree"},
            {"kind": "maze", "count": 5, "seed": 2, "difficulty": "hard"},
        )
        bank.retire(where="position=2,17,30")
        bank.rows = [each | each["measures"] for each in bank.summaries()]
        yield bank


def sort_key(field, value):
    return DIFFICULTIES.index(value) if field == "difficulty" else value


@st.composite
def conditions(draw, rows):
    """A condition's text, and a function that says whether a row meets it."""
    field = draw(st.sampled_from(NUMBERS + WORDS))
    seen = st.sampled_from([row[field] for row in rows if field in row])
    if field in [*NUMBERS, "difficulty"] and draw(st.booleans()):
        sign, bound = draw(st.sampled_from(sorted(SIGNS))), draw(seen)
        sign = "<=" if (sign, bound) == ("<", "easy") else sign

        def compares(row):
            return field in row and SIGNS[sign](sort_key(field, row[field]), sort_key(field, bound))

        return f"{field} {sign} {bound}", compares
    sign, values = draw(st.sampled_from(["=", "!="])), draw(st.lists(seen, min_size=1, max_size=3))
    text = f"{field}{sign}{', '.join(map(str, values))}"
    return text, lambda row: field in row and (row[field] in values) == (sign == "=")


@given(data=st.data())
def test_database_selects_and_orders_as_plain_python_would(mixed, data):
    chosen = data.draw(st.lists(conditions(mixed.rows), max_size=3))
    field = data.draw(st.sampled_from([None, *NUMBERS, *WORDS]))
    is_falling, limit = data.draw(st.booleans()), data.draw(st.none() | st.integers(0, 20))
    expected = [row for row in mixed.rows if all(holds(row) for _, holds in chosen)]
    if field:
        having = [row for row in expected if field in row]
        having.sort(key=lambda row: sort_key(field, row[field]), reverse=is_falling)
        expected = having + [row for row in expected if field not in row]
    flags = {"where": [text for text, _ in chosen], "limit": limit}
    flags["order"] = field and "-" * is_falling + field
    ids = [row["id"] for row in expected][:limit]
    assert [record["id"] for record in mixed.puzzles(**flags)] == ids
    assert [each["id"] for each in mixed.summaries(**flags)] == ids
    assert [json.loads(line)["id"] for line in exported(mixed, **flags).splitlines()] == ids


def test_measures_are_the_grades_metrics_and_the_engines_own(mixed):
    for record, summary in zip(mixed, mixed.summaries(), strict=True):
        measures = summary["measures"]
        assert record["grade"]["metrics"].items() <= measures.items()
        assert measures.keys() <= set(measure_names(record["kind"]))
        if record["kind"] == "maze":
            moves = record["solution"]["moves"]
            turns = sum(map(operator.ne, moves, moves[1:]))
            assert (measures["turns"], measures["effort"]) == (turns, len(moves) + 3 * turns)
        if record["kind"] == "crossword":
            assert measures["left_out"] == len(record["puzzle"]["unplaced"])
    assert all(engine_for(kind).measure_names for kind in BUNDLED)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"where": "lenght>=80"}, "Did you mean length. The fields: position, id, job, .*decoys"),
        ({"where": "length"}, "is no condition.*put it in quotes"),
        ({"where": "length=1,000"}, "'000' is not a whole number"),
        ({"where": "length>=1.5"}, "not a whole number"),
        ({"where": "length>" + "9" * 30}, "not a whole number"),
        ({"where": "surface>plane"}, "takes only = and !="),
        ({"where": "surface=moebius"}, "Did you mean 'mobius'"),
        ({"where": "id='; DROP TABLE puzzles; --"}, "not a puzzle's id"),
        ({"where": "position=" + "1," * 10_000}, "at most 100 conditions, with 10,000 values"),
        ({"order": "size"}, "There is no field 'size'"),
        ({"order": "score", "after": 3}, "cannot go with order"),
        ({"order": "score", "feed": "nightly"}, "cannot go with order"),
    ],
)
def test_bad_selection_is_refused_with_its_cause(mixed, flags, cause):
    with pytest.raises(InputError, match=cause):
        exported(mixed, **flags)


def test_feed_is_bound_to_its_conditions_however_they_are_spelt(mixed):
    assert exported(mixed, feed="long", where=["length >= 40", "Surface=plane,mobius"])
    assert not exported(mixed, feed="long", where=["surface=mobius, plane", "length>=40"])
    with pytest.raises(InputError, match="is for format='jsonl' where='length>=40'"):
        exported(mixed, feed="long")


def test_job_keeps_only_the_puzzles_that_meet_its_conditions_and_is_known_by_them(bank):
    job = {"kind": "maze", "count": 20, "seed": 1}
    plain, picky, again = fill(
        bank,
        job,
        job | {"where": ["length>=80", "length<=100"]},
        job | {"where": ["length <= 100", "LENGTH>=80"]},
    )
    assert plain.id != picky.id == again.id
    lengths = [each["measures"]["length"] for each in bank.summaries(where=f"job={picky.id}")]
    assert (len(lengths), picky.rejected) == (20, {"filtered out": picky.attempts - 20})
    assert 80 <= min(lengths) < max(lengths) <= 100
    (hopeless,) = fill(bank, MAZES | {"count": 1, "where": "length>36"})
    assert (hopeless.state, "not length>36. Change where" in hopeless.reason) == ("short", True)
    with pytest.raises(InputError, match=r"cannot choose its puzzles by words.*score, length"):
        bank.generate("maze", 1, where="words>3")


def test_plug_ins_metrics_are_measures_with_no_work_by_its_author(cli, shared_db, tmp_path):
    for file in LIGHTS.glob("*.dist-info/*"):
        (tmp_path / file.parent.name).mkdir(exist_ok=True)
        (tmp_path / file.parent.name / file.name).write_bytes(file.read_bytes())
    source = (LIGHTS / "lights.py").read_text("utf-8")
    metrics = """metrics={"lit lamps": len(puzzle["lit"]), "length": presses}"""
    (tmp_path / "lights.py").write_text(source.replace("metrics={}", metrics), "utf-8")
    cli.env = {"PYTHONPATH": tmp_path, "PUZZLEMILL_DB": shared_db, "PUZZLEMILL_BANK": "lights"}
    cli("generate", "lights", "--count", 20, "--seed", 1, "--where", "lit lamps>=7")
    listed = cli.json("list", "--where", "lit lamps<=10", "--order=-lit lamps", "--json")
    lit = [each["measures"]["lit lamps"] for each in listed]
    assert lit == sorted(lit, reverse=True)
    assert 10 >= lit[0] > lit[-1] >= 7


@pytest.fixture
def odd_snakes(monkeypatch):
    """The snake engine, as a careless plug-in's author might have written it."""
    snake = engine_for("snake")
    metrics = {"length": 2**70, "ratio": 0.5, "shape": "coiled", "größe.max": 7}
    odd = replace(
        snake,
        grade=lambda *parts: snake.grade(*parts) | {"metrics": metrics, "score": 1.5},
        measures=lambda *parts: {},
        measure_names=None,
        generators=[replace(snake.generators[0], name="Coiled", examples=[])],
    )
    load = engines._load
    monkeypatch.setattr(engines, "_load", lambda kind: odd if kind == "snake" else load(kind))
    measure_names.cache_clear()
    yield
    measure_names.cache_clear()


def test_metric_that_is_no_whole_number_is_stored_but_is_no_measure(bank, odd_snakes):
    fill(bank, {"kind": "snake", "count": 2, "seed": 1})
    assert measure_names("snake") == ("größe.max",)
    lines = exported(bank, where=["generator=Coiled", "größe.max=7"]).splitlines()
    assert [json.loads(line)["grade"]["metrics"]["ratio"] for line in lines] == [0.5, 0.5]
    assert exported(bank, where="score>0") == b""
