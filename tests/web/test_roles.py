"""Every route, tried with every role, for its own bank and for another."""

import hashlib
import re

import httpx
import pytest
from fastapi.routing import iter_route_contexts

from puzzlemill import Bank
from puzzlemill.core.settings import Settings
from puzzlemill.services.store import Store
from puzzlemill.web.access import NEEDS
from puzzlemill.web.app import create_app
from puzzlemill.web.store import AsyncStore
from tests.web.conftest import TOKEN

pytestmark = pytest.mark.xdist_group("web")

RANKS = ["nothing", "read", "deal", "write", "owner"]
BANK, PUZZLE = "/api/v1/banks/{bank}", "/api/v1/puzzles/{id}"
SET, SHARED = f"{BANK}/sets/{{id}}", "/api/v1/shared/{secret}"
WORDS = "otter,It floats\nstoat,It hunts\nbadger,It digs\n"
MAZE = {"kind": "maze", "rows": 4, "cols": 4, "count": 1, "seed": 1, "bank": "guarded"}
# For a slow or destructive route: a fault that is found only after the caller has been admitted.
STOPPED_SHORT = {"params": {"stray": 1}, "status": 422}

# Each route, what it needs, and what to send. With `status`, that is a permitted caller's answer.
ROUTES = {
    "GET /": ("nothing", {}),
    "GET /play/{id}": ("nothing", {}),
    "GET /play/{id}/": ("nothing", {"status": 308}),
    "GET /s/{id}": ("nothing", {}),
    "GET /s/{id}/": ("nothing", {"status": 308}),
    "GET /healthz": ("nothing", {}),
    "GET /api/v1/messages": ("nothing", {}),
    "GET /metrics": ("read", {}),
    "GET /api/v1/kinds": ("read", {}),
    "GET /api/v1/formats": ("read", {}),
    "POST /api/v1/preview": ("write", {"json": MAZE}),
    "POST /api/v1/jobs": ("write", {"json": MAZE}),
    "GET /api/v1/jobs": ("read", {}),
    "GET /api/v1/jobs/{id}": ("read", {}),
    "POST /api/v1/jobs/{id}/cancel": ("write", {}),
    "GET /api/v1/banks": ("read", {}),
    f"GET {BANK}": ("read", {}),
    f"GET {BANK}/puzzles": ("read", {}),
    f"GET {BANK}/list": ("read", {}),
    "GET /api/v1/fields": ("read", {}),
    f"GET {BANK}/browse": ("read", {}),
    f"GET {BANK}/neighbours": ("read", {"params": {"position": 1}}),
    f"POST {BANK}/matches": ("read", {"json": {}}),
    f"POST {BANK}/plan": ("read", {"json": {}}),
    f"POST {BANK}/export": ("read", {"json": {}}),
    f"POST {BANK}/clue": ("write", {"json": {"answer": "otter", "clue": "It dives"}}),
    f"GET {PUZZLE}/notes": ("read", {}),
    f"GET {BANK}/changes": ("read", {}),
    f"GET {BANK}/export": ("read", {"params": {"format": "csv"}}),
    f"POST {BANK}/book": ("read", {"json": {"title": "No chapters"}, "status": 422}),
    f"GET {BANK}/dump": ("read", {}),
    f"POST {BANK}/verify": ("read", STOPPED_SHORT),
    f"POST {BANK}/deals": ("deal", {"json": {"key": "the same"}}),
    f"POST {BANK}/retire": ("write", {"json": {"kind": "snake"}}),
    f"POST {BANK}/unretire": ("write", {"json": {"kind": "snake"}}),
    f"POST {BANK}/corrections": ("write", {"json": {"clues": {"otter": "It swims"}}}),
    f"POST {BANK}/load": ("write", {"content": b"", "status": 422}),
    f"DELETE {BANK}": ("write", STOPPED_SHORT),
    f"GET {PUZZLE}": ("read", {}),
    f"GET {PUZZLE}/solution.{{format}}": ("read", {}),
    f"POST {PUZZLE}/replay": ("read", {}),
    f"POST {PUZZLE}/retire": ("write", {}),
    f"POST {PUZZLE}/unretire": ("write", {}),
    f"GET {PUZZLE}/question": ("nothing", {}),
    f"GET {PUZZLE}/question.{{format}}": ("nothing", {}),
    f"POST {PUZZLE}/check": ("nothing", {"json": {"answer": "R"}}),
    f"POST {BANK}/sets": ("write", {"json": {"kind": "maze"}}),
    f"GET {BANK}/sets": ("write", {}),
    f"GET {SET}/qr.{{format}}": ("write", {}),
    f"POST {SET}/withdraw": ("write", STOPPED_SHORT),
    f"GET {SHARED}": ("nothing", {}),
    f"GET {SHARED}/{{number}}/question": ("nothing", {}),
    f"GET {SHARED}/{{number}}/question.{{format}}": ("nothing", {}),
    f"POST {SHARED}/{{number}}/check": ("nothing", {"json": {"answer": "R"}}),
    f"POST {SHARED}/{{number}}/hint": ("nothing", {"json": {"type": "move"}}),
    f"GET {SHARED}/{{number}}/answer": ("nothing", {}),
    "GET /api/v1/word-lists": ("read", {}),
    "POST /api/v1/word-lists": ("write", {"content": "mole\nvole\n"}),
    "POST /api/v1/word-lists/readings": ("write", {"content": "mole\nvole\n"}),
    "GET /api/v1/word-lists/{hash}": ("read", {}),
    "DELETE /api/v1/word-lists/{hash}": ("write", {"status": 409}),
    "POST /api/v1/keys": ("owner", {"json": {"role": "read"}}),
    "GET /api/v1/keys": ("owner", {}),
    "DELETE /api/v1/keys/{id}": ("owner", {"status": 404}),
}


@pytest.fixture(scope="module")
def things(site):
    """The bank `guarded`, with a maze, a crossword and its list. `outsider` holds another maze."""
    (maze,) = site.fill(**MAZE)
    (crossword,) = site.fill(kind="crossword", words=WORDS, count=1, seed=1, bank="guarded")
    site.fill(**MAZE | {"bank": "outsider", "seed": 2})
    job, words = (
        site.get("/jobs", bank="guarded")["jobs"][0],
        crossword["recipe"]["params"]["words"],
    )
    shared = site.post("/banks/guarded/sets", kind="maze", hints=True, answers=True)
    of_the_set = {"sets": shared["id"], "secret": shared["link"].rpartition("/")[2]}
    return {
        "puzzles": maze["id"],
        "play": maze["id"],
        "jobs": job["id"],
        "hash": words,
    } | of_the_set


@pytest.fixture(scope="module")
def tokens(site):
    return {
        (role, bank): site.post("/keys", role=role, bank=bank)["token"]
        for role in ("read", "deal", "write")
        for bank in (None, "guarded", "outsider")
    }


@pytest.fixture(scope="module")
def client(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=280) as opened:
        yield opened


def ask(client, token, route, things, bank="guarded", **changes):
    method, path = route.split()
    subject = re.search(r"(\w+)/\{id\}", path)
    names = things | {
        "bank": bank,
        "format": "svg",
        "number": 1,
        "id": subject and things.get(subject[1]),
    }
    names["id"] = names["id"] or "0" * 12
    sent = {name: value for name, value in ROUTES[route][1].items() if name != "status"} | changes
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return client.request(method, path.format(**names), headers=headers, **sent)


def test_table_has_every_route_and_each_declares_what_it_needs(tmp_path):
    app = create_app(AsyncStore(Store(Settings(db=tmp_path / "unused.db"))), None, False)
    declared = {
        f"{method} {route.path}": NEEDS.get(route.endpoint)
        for route in iter_route_contexts(app.routes)
        if route.path not in ("/static", "/openapi.json")
        for method in route.methods
    }
    assert declared == {route: need for route, (need, _) in ROUTES.items()}
    for path, operations in app.openapi()["paths"].items():
        for method, operation in operations.items():
            assert operation["x-needs"] == declared[f"{method.upper()} {path}"]


@pytest.mark.parametrize("route", ROUTES)
def test_route_serves_only_the_roles_that_suffice(client, things, tokens, route):
    need, sent = ROUTES[route]
    callers = {None: ("nothing", 401), "wrong": ("nothing", 401), TOKEN: ("owner", None)}
    for (role, bank), token in tokens.items():
        if bank != "outsider":
            callers[token] = ("owner" if (role, bank) == ("write", None) else role), 403
    for token, (rank, refusal) in callers.items():
        status = ask(client, token, route, things).status_code
        if RANKS.index(rank) < RANKS.index(need):
            assert status == refusal, rank
        else:
            assert status in ([sent["status"]] if "status" in sent else (200, 201, 202)), rank


@pytest.mark.parametrize("route", [route for route in ROUTES if "/api/" in route])
def test_removed_key_is_refused(site, client, things, route):
    key = site.post("/keys", role="write")
    assert site.http.delete(f"/keys/{key['id']}").is_success
    assert ask(client, key["token"], route, things).status_code == 401


@pytest.mark.parametrize("route", [route for route in ROUTES if not re.search("/(play|s)/", route)])
def test_another_banks_things_are_answered_as_if_there_were_none(client, things, tokens, route):
    token, sent = tokens["write", "outsider"], ROUTES[route][1]
    absent = {
        "puzzles": things["puzzles"][:-6] + "000000",
        "jobs": 987654,
        "sets": "f" * 8,
        "secret": "e" * 32,
        "hash": hashlib.sha256().hexdigest(),
    }
    body = {"json": sent["json"] | {"bank": "nowhere"}} if "bank" in sent.get("json", {}) else {}
    ways = [({}, body), ({"params": {"bank": "guarded"}}, {"params": {"bank": "nowhere"}})]
    for naming_it, naming_none in ways:
        real = ask(client, token, route, things, **naming_it)
        none = ask(client, token, route, absent, "nowhere", **naming_none)
        expected = none.text
        for name, value in absent.items():
            expected = expected.replace(str(value), str(things[name]))
        assert (real.status_code, real.text) == (none.status_code, expected)
        assert "guarded" not in real.text
        assert things["hash"] not in real.text or "{hash}" in route


def test_banks_key_needs_to_name_no_bank_and_sees_only_its_own(site, client, things, tokens):
    headers = {"Authorization": f"Bearer {tokens['write', 'outsider']}"}
    (shared,) = site.fill(**MAZE | {"seed": 3})
    job = site.http.post("/jobs", json=MAZE | {"seed": 3, "bank": None}, headers=headers).json()
    assert site.finished(job)["bank"] == "outsider"
    banks = site.http.get("/banks", headers=headers).json()
    assert ([each["name"] for each in banks["banks"]], banks["default"]) == (
        ["outsider"],
        "outsider",
    )
    jobs = site.http.get("/jobs", headers=headers).json()["jobs"]
    assert {each["bank"] for each in jobs} == {"outsider"}
    retired = site.http.post(f"/puzzles/{shared['id']}/retire", headers=headers).json()
    assert (retired["bank"], retired["retired"]) == ("outsider", True)
    assert site.http.get(f"/puzzles/{shared['id']}/question", headers=headers).json()["retired"]
    assert not site.get(f"/puzzles/{shared['id']}/question")["retired"]


def test_no_way_of_naming_another_banks_list_or_puzzle_finds_it(site, things, tokens):
    headers = {"Authorization": f"Bearer {tokens['write', 'outsider']}"}
    export = site.http.get("/banks/guarded/export?format=jsonl&kind=crossword").text

    def answers(words, puzzle):
        job, bank = {"kind": "crossword", "words": words, "count": 1}, "/banks/outsider"
        asked = [
            ("POST", "/jobs", {"json": job}),
            ("POST", "/preview", {"json": job}),
            ("GET", f"{bank}/export", {"params": {"format": "csv", "clues": words}}),
            ("POST", f"{bank}/corrections", {"json": {"clues": words}}),
            ("POST", f"{bank}/load", {"content": export.replace(things["hash"], words)}),
            ("POST", f"{bank}/retire", {"json": {"ids": [puzzle]}}),
        ]
        for method, path, sent in asked:
            answer = site.http.request(method, path, headers=headers, **sent)
            assert answer.is_client_error, path
            text = re.sub(r"puzzlemill-\w+", "", answer.text)
            yield answer.status_code, text.replace(words, "HASH").replace(puzzle, "ID")

    unknown = list(answers("f" * 64, things["puzzles"][:-6] + "000000"))
    assert list(answers(things["hash"], things["puzzles"])) == unknown


def test_list_that_a_key_uploads_is_its_banks_until_the_bank_is_deleted(site, things):
    def key_for(bank):
        return {"Authorization": f"Bearer {site.post('/keys', role='write', bank=bank)['token']}"}

    def stored(headers):
        found = site.http.get("/word-lists", headers=headers).json()["word_lists"]
        return [each["hash"] for each in found if not each["name"]]

    own, other = key_for("passing"), key_for("unborn")
    words = site.http.post("/word-lists", content="heron\negret\n", headers=own).json()["hash"]
    assert (stored(own), stored(other)) == ([words], [])
    job = {"kind": "crossword", "words": words, "count": 1}
    site.finished(site.http.post("/jobs", json=job, headers=own).json())
    assert site.http.delete("/banks/passing", headers=own).is_success
    assert site.http.get("/banks", headers=own).status_code == 401
    assert stored(key_for("passing")) == []


def test_key_of_a_bank_that_has_no_job_yet_is_told_of_no_other(site, client, things):
    token = site.post("/keys", role="write", bank="guardee")["token"]
    headers = {"Authorization": f"Bearer {token}"}
    for route in (route for route in ROUTES if BANK in route):
        whole = {"params": {}} if ROUTES[route][1] is STOPPED_SHORT else {}
        answer = ask(client, token, route, things, "guardee", **whole)
        assert answer.is_client_error
        assert not re.search("guarded|outsider", answer.text)
    assert site.http.get("/banks", headers=headers).json()["banks"] == []


def test_repairing_needs_write_and_loading_a_dump_needs_the_owner(site, things, tokens):
    def post(path, token, **sent):
        return site.http.post(
            path, headers={"Authorization": f"Bearer {token}"}, **sent
        ).status_code

    repair = "/banks/guarded/verify?repair=true"
    assert [post(repair, tokens[role, "guarded"]) for role in ("deal", "write")] == [403, 200]
    dump, own = (
        site.http.get("/banks/guarded/dump").content,
        site.post("/keys", role="write", bank="copy"),
    )
    assert post("/banks/copy/load", own["token"], content=dump) == 403
    assert post("/banks/copy/load", tokens["write", None], content=dump) == 200


def test_key_made_from_python_works_at_once(site, things):
    with Bank(site.cli.folder / "puzzlemill.db", "guarded") as bank:
        key = bank.add_key("read")
        headers = {"Authorization": f"Bearer {key.token}"}
        assert site.http.get("/banks", headers=headers).json()["default"] == "guarded"
        bank.remove_key(key.id)
        assert site.http.get("/banks", headers=headers).status_code == 401


def test_book_of_a_banks_key_cannot_take_a_chapter_from_another_bank(site, tokens):
    headers = {"Authorization": f"Bearer {tokens['write', 'outsider']}"}
    book = {"title": "Borrowed", "chapter": [{"bank": "guarded"}]}
    assert site.http.post("/banks/outsider/book", json=book, headers=headers).status_code == 403
