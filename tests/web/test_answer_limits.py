"""An answer far longer than its puzzle allows is refused before an engine sees it."""

import json
from dataclasses import replace
from functools import cache

import pytest

import puzzlemill
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.answer_limits import longest_answer
from puzzlemill.generation.checked import CheckedPuzzle

pytestmark = pytest.mark.xdist_group("web")

MARKS = "\u0301\u0316"
ENDLESS = []
ENDLESS.append(ENDLESS)
HOSTILE = {
    "marks": "a" + MARKS * 40_000,
    "moves": "RL" * 500_000,
    "entry": {"1 across": "a" + MARKS * 40_000},
    "label": {"1" + MARKS * 40_000: "cat"},
    "entries": {f"{number} down": "" for number in range(100_000)},
    "empty lists": [[]] * 100_000,
    "endless list": ENDLESS,
    "ligatures": "\ufdfa" * 9000,
    "few marks": "a" + MARKS * 16,
    "marks parted by signs that spelling drops": "a" + "\u0301'\u0316\u200b\u0640" * 16,
    "letters that become marks": "a" + "\uff9e\u0301" * 16,
    "escaped marks": json.dumps({"1 across": "a" + MARKS * 16}),
}


@cache
def made(kind):
    return puzzlemill.make(kind, seed=1, **({"words": "animals"} if kind == "crossword" else {}))


@pytest.mark.parametrize("kind", kinds())
@pytest.mark.parametrize("name", HOSTILE)
def test_no_part_of_an_engine_runs_for_it(kind, name):
    checked = CheckedPuzzle(made(kind))
    checked.engine = replace(checked.engine, read=None, audit=None, check=None)
    for question in (None, *checked.engine.questions):
        with pytest.raises(puzzlemill.InputError, match="too long") as refusal:
            checked.check(HOSTILE[name], question)
        assert refusal.value.field == "answer"


@pytest.mark.parametrize("kind", kinds())
def test_key_is_accepted_however_widely_it_is_spaced(kind):
    checked = CheckedPuzzle(made(kind))
    key = engine_for(kind).key(checked.puzzle, made(kind)["solution"])
    spaced = ",\r\n".join(key) if isinstance(key, str) else json.dumps(key, indent=16)
    assert checked.check(spaced).correct


def test_route_may_wander_up_to_the_limit_which_grows_with_the_maze():
    for side in (5, 90):
        record = puzzlemill.make("maze", rows=side, cols=side, seed=1)
        moves, longest = record["solution"]["moves"], longest_answer(record)
        there_and_back = moves[0] + moves[0].translate(str.maketrans("RDLU", "LURD"))
        route = (there_and_back * 10 * side**2 + moves).ljust(longest)
        assert puzzlemill.check(record, route).correct
        with pytest.raises(puzzlemill.InputError, match=f"at most {longest:,} characters"):
            puzzlemill.check(record, route + " ")


def test_words_of_scripts_that_are_full_of_marks_are_marked():
    record = puzzlemill.make("crossword", words=["किताब", "ताला", "बालक"], seed=1)
    key = engine_for("crossword").key(record["puzzle"], record["solution"])
    assert puzzlemill.check(record, json.dumps(key)).correct


@pytest.mark.parametrize("name", ["marks", "moves", "entry", "entries", "few marks"])
def test_server_refuses_it(site, records, name):
    for record in records.values():
        refused = site.http.post(f"/puzzles/{record['id']}/check", json={"answer": HOSTILE[name]})
        assert (refused.status_code, refused.json()["field"]) == (422, "answer")
        assert "too long" in refused.json()["detail"]


def test_command_refuses_it(site, records):
    said = site.cli("check", records["maze"]["id"], "RL" * 40_000, "--bank", "mixed", status=2)
    assert "too long" in said.stderr
