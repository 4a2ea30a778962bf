"""Which language a visitor gets, and how a verdict's reason is worded in it."""

import pickle
import re

import pytest

import puzzlemill
from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.reasons import SHORTER_EXISTS, route_length
from puzzlemill.services.records import check_answer

pytestmark = pytest.mark.xdist_group("web")


@pytest.mark.parametrize(
    ("lang", "accepted", "expected"),
    [
        ("", "pt-BR,pt;q=0.9,fr-CA;q=0.8,en;q=0.7", "fr"),
        ("", "en-GB, de", "en"),
        ("zh-Hans-CN", "de", "zh"),
        ("<tlh>", "es-419", "es"),
        ("", "*", "en"),
    ],
)
def test_language_is_the_one_asked_for_or_else_the_browsers(site, lang, accepted, expected):
    asked = {"params": {"lang": lang}, "headers": {"Accept-Language": accepted}}
    assert site.http.get("/messages", **asked).json()["lang"] == expected
    page = site.http.get(f"{site.url}/play/m1", **asked)
    assert f'<html lang="{expected}">' in page.text
    assert f">{Language(expected).gettext('Loading the puzzle…')}<" in page.text
    assert "Accept-Language" in page.headers["Vary"]


def test_closing_slash_leads_to_the_same_puzzle_under_any_path(site):
    response = site.http.get(f"{site.url}/play/m1%3Fx/?bank=a%26b")
    assert response.headers["Location"] == "../m1%3Fx?bank=a%26b"


def test_program_that_asks_for_no_language_gets_the_released_reason(site, records):
    def reason(**query):
        path, headers = f"/puzzles/{records['maze']['id']}/check", {"Accept-Language": "de"}
        response = site.http.post(path, json={"answer": ""}, params=query, headers=headers)
        return response.json()["reason"]

    row, col = records["maze"]["puzzle"]["start"]
    assert reason() == f"The route ends at [{row}, {col}], not at the goal."
    assert reason(lang="en").startswith(f"The route ends at row {row + 1}, column {col + 1},")
    assert reason(lang="de").endswith(f"Zeile {row + 1}, Spalte {col + 1}.")


@pytest.mark.parametrize(
    ("kind", "params", "answers"),
    [
        ("maze", {"rows": 3, "cols": 3}, ["", "U", "RRRR", "DDDD"]),
        ("maze", {"generator": "obstacles", "rows": 6, "cols": 6}, ["R" * 6, "D" * 6]),
        ("maze", {"tiling": "circle", "rows": 3}, ["", "OUT", "OUT5", "CW " * 9, [0], [18, 0]]),
        ("snake", {}, ["", "R" * 20, "L" * 20, "U" * 20, "URDL", "DRUL"]),
        ("snake", {"generator": "shift"}, [""]),
        ("crossword", {}, [{}, {"1 across": "Q", "1 down": "Q", "99 down": "Q"}]),
    ],
)
def test_every_reason_is_translated_and_counts_as_the_page_does(kind, params, answers):
    record = puzzlemill.make(kind, seed=1, **params)
    for answer in [*answers, record["solution"].get("moves") or {}]:
        assert type(puzzlemill.check(record, answer).reason) is str
        assert "[" not in check_answer(record, answer, None, ENGLISH).reason
        assert not re.search("[a-z]", check_answer(record, answer, None, Language.CHINESE).reason)


def test_reason_reaches_another_process_as_its_english():
    reason = pickle.loads(pickle.dumps(route_length(1200, SHORTER_EXISTS)))
    assert reason == "The route takes 1,200 moves. There is a shorter one."
