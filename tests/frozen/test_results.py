"""A request with a seed gives what it gave when it was frozen, solution and grade included."""

import json
from itertools import pairwise

import pytest

from puzzlemill.engines import engine_for
from puzzlemill.generation.measurements import measure_names
from tests.frozen import results

KINDS = ("maze", "crossword", "snake")
BANDS = ("easy", "medium", "hard", "expert")


def each_case(group):
    def name(case):
        parts = ("kind", "generator", "tiling", "surface", "difficulty", "seed")
        return "-".join(str(case["request"][part]) for part in parts if part in case["request"])

    return pytest.mark.parametrize("case", results.cases(group), ids=name)


def as_text(value):
    """Unlike equal dicts, equal texts have their keys in one order, as an export's bytes need."""
    return json.dumps(value, indent=1)


@each_case("records")
def test_seed_gives_the_same_whole_record(case):
    assert as_text(results.make(case["request"])) == as_text(case["result"])


@each_case("boundaries")
def test_score_beside_a_boundary_stays_in_its_band(case):
    assert results.make(case["request"])["grade"] == case["result"]["grade"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("lower", "upper"), list(pairwise(BANDS)))
def test_boundary_lies_between_two_frozen_scores_one_point_apart(kind, lower, upper):
    records = [case["result"] for case in results.cases("boundaries")]
    grades = [record["grade"] for record in records if record["kind"] == kind]
    highest = max(grade["score"] for grade in grades if grade["difficulty"] == lower)
    lowest = min(grade["score"] for grade in grades if grade["difficulty"] == upper)
    assert highest + 1 == lowest


@each_case("difficulties")
def test_difficulty_leads_to_the_same_parameters_seed_and_record(case):
    assert as_text(results.make(case["request"])) == as_text(case["result"])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("band", BANDS)
def test_make_command_gives_the_same_record_for_a_difficulty(cli, kind, band):
    case = next(
        case
        for case in results.cases("difficulties")
        if (case["request"]["kind"], case["request"]["difficulty"]) == (kind, band)
    )
    record = cli.json("make", kind, "--difficulty", band, "--seed", case["request"]["seed"])
    assert as_text(record) == as_text(case["result"])


@each_case("measures")
def test_measure_keeps_its_meaning(case):
    assert results.measures(case["request"]).items() >= case["result"].items()


@pytest.mark.parametrize("kind", KINDS)
def test_every_generator_has_a_frozen_record_and_every_measure_a_frozen_value(kind):
    def frozen(group):
        return [case["result"] for case in results.cases(group) if case["request"]["kind"] == kind]

    generators = {record["recipe"]["generator"] for record in frozen("records")}
    assert generators == set(engine_for(kind).generator_names)
    measures = {name for each in frozen("measures") for name, value in each.items() if value}
    assert measures == set(measure_names(kind))


@each_case("jobs")
def test_job_ends_with_the_same_puzzles_attempts_and_rejections(case):
    assert as_text(results.generate(case["request"])) == as_text(case["result"])


def test_adding_appends_new_requests_and_leaves_the_old_cases_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(results, "FOLDER", tmp_path)
    old, new = ({"kind": "maze", "rows": 3, "cols": 3, "seed": seed} for seed in (1, 2))
    frozen = {"request": old, "result": "as it was"}
    (tmp_path / "records.jsonl").write_text(json.dumps(frozen) + "\n")
    results.add("records", [old, new, new])
    assert results.cases("records") == [frozen, {"request": new, "result": results.make(new)}]
