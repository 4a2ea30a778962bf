import sqlite3
from contextlib import closing

import httpx
import pytest

from puzzlemill.engines import engine_for

pytestmark = pytest.mark.xdist_group("web")

KINDS = pytest.mark.parametrize("kind", ["maze", "crossword", "snake"])


@pytest.fixture
def player(site):
    with httpx.Client(base_url=site.http.base_url, timeout=280, trust_env=False) as client:
        yield client


def key_of(record):
    return engine_for(record["kind"]).key(record["puzzle"], record["solution"])


@KINDS
def test_puzzle_is_its_feed_line_and_replays(site, records, kind):
    path = f"/puzzles/{records[kind]['id']}"
    assert site.get(path) == records[kind]
    assert (
        site.post(f"{path}/replay") | {"bank": "mixed", "position": records[kind]["position"]}
        == records[kind]
    )
    for form, opening in (("svg", b"<svg"), ("png", b"\x89PNG")):
        solved, unsolved = (site.http.get(f"{path}/{s}.{form}") for s in ("solution", "question"))
        assert solved.content[:4] == unsolved.content[:4] == opening
        assert solved.content != unsolved.content


@KINDS
def test_player_needs_no_token_and_learns_neither_solution_nor_seed(player, records, kind):
    record, key = records[kind], key_of(records[kind])
    path = f"/puzzles/{record['id']}"
    wrong = dict.fromkeys(key, "X") if kind == "crossword" else key[:1]
    answers = [
        player.get(f"{path}/question"),
        player.get(f"{path}/question?lang=zh&solution=true"),
        player.get(f"{path}/question.svg?solution=true&animate=true"),
        player.post(f"{path}/check", json={"answer": wrong}),
    ]
    assert [answer.status_code for answer in answers] == [200] * 4
    said = "".join(answer.text for answer in answers).upper()
    if kind == "crossword":
        assert {cell for row in answers[0].json()["view"]["grid"] for cell in row} == {"", "#"}
    for secret in [record["recipe"]["seed"], *(key.values() if kind == "crossword" else [key])]:
        assert secret not in said
    assert not {"SEED", "SOLUTION", "METRICS", "SCORE", "LENGTH"} & set(said.split('"'))
    assert answers[-1].json()["correct"] is False
    assert player.post(f"{path}/check", json={"answer": key}).json()["correct"] is True


def test_answer_to_an_exported_question_is_marked(player, records):
    path, fewest = f"/puzzles/{records['maze']['id']}/check", records["maze"]["solution"]["length"]
    marked = [
        player.post(path, json={"answer": answer, "question": "fewest-moves"}).json()["correct"]
        for answer in (fewest, str(fewest), fewest + 2)
    ]
    assert marked == [True, True, False]


def test_puzzle_in_two_banks_comes_from_the_first_unless_one_is_named(site, player):
    for bank in ("zeta", "alpha"):
        (record,) = site.fill(kind="maze", count=1, seed=99, bank=bank)
    path = f"/puzzles/{record['id']}"
    for query, body in [("", None), ("?bnak=alpha", None), ("?bank=zeta", {"bank": "alpha"})]:
        assert site.http.post(f"{path}/retire{query}", json=body).status_code == 422
    assert site.http.post(f"{path}/retire?bank=alpha").json() == record | {"retired": True}
    assert site.get(path) == record | {"bank": "zeta"}
    assert site.get("/banks/alpha/puzzles")["puzzles"] == [record | {"retired": True}]
    assert player.get(f"{path}/question?bank=alpha").json()["retired"] is True
    missing = player.get(f"{path}/question?bank=other")
    assert missing.status_code == 404
    assert "zeta" not in missing.text


def test_damaged_puzzle_is_a_conflict_that_tells_a_player_nothing(site, player):
    (record,) = site.fill(kind="maze", count=1, seed=98, bank="damaged")
    with closing(sqlite3.connect(site.cli.folder / "puzzlemill.db")) as database, database:
        change = "json_set(record, '$.solution.moves', 'U')"
        database.execute(f"UPDATE puzzles SET record = {change} WHERE id = ?", [record["id"]])
    replayed = site.http.post(f"/puzzles/{record['id']}/replay")
    asked = player.get(f"/puzzles/{record['id']}/question")
    assert (replayed.status_code, asked.status_code) == (409, 409)
    assert "fails the check" in replayed.text
    assert str(record["solution"]["length"]) not in asked.text.replace(record["id"], "")
