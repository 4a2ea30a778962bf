"""What a set's link opens over HTTP, and all that it must not."""

import io
import json

import httpx
import pytest
import zxingcpp
from PIL import Image

from puzzlemill import Bank
from tests.support.banks import alter, damage

pytestmark = pytest.mark.xdist_group("web")

EVERY_ROUTE = [
    ("GET", "", None),
    ("GET", "/{}/question", None),
    ("GET", "/{}/question.svg", None),
    ("POST", "/{}/check", {"answer": None}),
    ("POST", "/{}/hint", {"type": "move"}),
    ("GET", "/{}/answer", None),
]


@pytest.fixture(scope="module")
def pupil(site):
    """A client with no token."""
    with httpx.Client(base_url=site.url, trust_env=False, timeout=280) as client:
        yield client


def share(site, bank="mixed", **flags):
    """The set, and where its link's routes begin."""
    made = site.post(f"/banks/{bank}/sets", **flags)
    return made, "/api/v1/shared/" + made["link"].rpartition("/")[2]


def ask_all(pupil, path, number):
    return [
        pupil.request(method, path + route.format(number), json=body)
        for method, route, body in EVERY_ROUTE
    ]


def test_link_tells_no_bank_id_seed_or_recipe(site, records, pupil):
    _, path = share(site, hints=True, answers=True)
    assert [each["kind"] for each in pupil.get(path).json()["puzzles"]] == list(records)
    for number, record in enumerate(records.values(), 1):
        key = pupil.get(f"{path}/{number}/answer").json()
        verdict = pupil.post(f"{path}/{number}/check", json=key)
        assert verdict.json()["correct"]
        for answer in [*ask_all(pupil, path, number), verdict]:
            told = answer.text + str(answer.headers)
            for secret in ("mixed", "recipe", record["id"], str(record["recipe"]["seed"])):
                assert secret not in told, answer.url


@pytest.mark.parametrize("hints", [False, True])
@pytest.mark.parametrize("answers", [False, True])
def test_hints_and_answers_are_given_only_where_each_was_allowed(
    site, records, pupil, hints, answers
):
    _, path = share(site, kind="maze", hints=hints, answers=answers)
    listing, *_, hint, answer = ask_all(pupil, path, 1)
    assert (listing.json()["puzzles"][0]["hints"], listing.json()["answers"]) == (
        ["move"] * hints,
        answers,
    )
    key = records["maze"]["solution"]["moves"]
    hinted = (200, key[0]) if hints else (403, None)
    assert (hint.status_code, hint.json().get("answer")) == hinted
    assert (answer.status_code, key in answer.text) == ((200, True) if answers else (403, False))


def test_plain_link_to_a_shared_puzzle_still_gives_no_hint_or_answer(site, records, pupil):
    made, path = share(site, hints=True, answers=True)
    own = f"/api/v1/puzzles/{records['maze']['id']}"
    assert pupil.post(f"{own}/hint", json={"type": "move"}).status_code == 404
    assert pupil.get(f"{own}/answer").status_code == 404
    as_a_token = {"Authorization": f"Bearer {path.rpartition('/')[2]}"}
    assert pupil.get(own, headers=as_a_token).status_code == 401
    assert pupil.get(f"/api/v1/shared/{made['id']}").status_code == 404


def test_withdrawn_link_opens_nothing(site, records, pupil):
    made, path = share(site, hints=True, answers=True)
    site.post(f"/banks/mixed/sets/{made['id']}/withdraw")
    for answer in ask_all(pupil, path, 1):
        assert (answer.status_code, answer.json()["field"]) == (404, "secret")
        assert "has been withdrawn" in answer.text


def test_damaged_puzzle_is_reported_without_its_id(site, pupil):
    broken = site.fill(kind="maze", rows=3, cols=3, count=2, seed=1, bank="damaged set")
    _, path = share(site, "damaged set", hints=True, answers=True)
    with Bank(site.cli.folder / "puzzlemill.db", "damaged set") as bank:
        damage(bank, 1)
        alter(bank, 2, '"status":"solved"', '"status":"unknown"')
    for number, record in enumerate(broken, 1):
        for answer in ask_all(pupil, path, number)[1:]:
            assert (answer.status_code, record["id"] in answer.text) == (409, False), answer.url


def test_link_is_in_no_referer_metric_or_log(site, records, pupil):
    made, path = share(site)
    page = pupil.get(made["link"])
    ask_all(pupil, path, 1)
    assert page.headers["Referrer-Policy"] == "strict-origin"
    metrics = site.http.get(f"{site.url}/metrics").text
    assert 'route="open_set"' in metrics
    assert path.rpartition("/")[2] not in metrics + site.process.log()


def test_qr_code_reads_as_the_link_under_the_site_that_is_named(site, records):
    made, path = share(site)
    assert made["link"].startswith(f"{site.url}/s/")
    assert "will not open on pupils' phones" in made["warnings"][0]
    query = {"site": "https://school.example/puzzles/"}
    listed = site.get("/banks/mixed/sets", **query)["sets"][-1]
    picture = site.http.get(f"/banks/mixed/sets/{made['id']}/qr.png", params=query)
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture.content)))
    assert code.text == f"https://school.example/puzzles/s/{path.rpartition('/')[2]}"
    assert (listed["link"], listed["warnings"]) == (code.text, [])
    assert picture.headers["Cache-Control"] == "no-store"


def test_only_a_key_that_may_list_links_finds_them_in_a_dump(site, records):
    share(site)
    for role, has_links in (("read", False), ("deal", False), ("write", True)):
        headers = {"Authorization": f"Bearer {site.post('/keys', role=role)['token']}"}
        lines = map(json.loads, site.http.get("/banks/mixed/dump", headers=headers).iter_lines())
        assert bool([line for line in lines if line["type"] == "set"][-1]["secret"]) == has_links
