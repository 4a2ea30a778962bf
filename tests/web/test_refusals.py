import json
import re

import httpx
import pytest

from puzzlemill.web.bodies import MAX_JSON_BYTES

pytestmark = pytest.mark.xdist_group("web")

MAZE = {"kind": "maze", "count": 1, "bank": "refused"}
CROSSWORD = MAZE | {"kind": "crossword"}
PLAYERS = {"get_question", "draw_question", "check_answer", "get_messages", "health"}
PLAYERS |= {"open_set", "get_set_question", "draw_set_question", "check_set_answer"}
PLAYERS |= {"give_hint", "give_answer"}


def refusal(response):
    return response.status_code, response.json()["field"]


@pytest.mark.parametrize(
    ("job", "field"),
    [
        ({"count": 1}, "kind"),
        (MAZE | {"kind": ["maze"]}, "kind"),
        (MAZE | {"count": None}, "count"),
        (MAZE | {"count": True}, "count"),
        (MAZE | {"seed": 2**63}, "seed"),
        (MAZE | {"seed": 8.07e18}, "seed"),
        (MAZE | {"bank": ".."}, "bank"),
        (MAZE | {"bank": "a\0"}, "bank"),
        (MAZE | {"colls": 4}, "colls"),
        (MAZE | {"difficulty": "tough"}, "difficulty"),
        (MAZE | {"generator": "wilsen"}, "generator"),
        (MAZE | {"generator_version": 9}, "generator_version"),
        (MAZE | {"open_percent": 60}, "open_percent"),
        (MAZE | {"cols": 2, "surface": "mobius"}, "cols"),
        (MAZE | {"start": [50, 50]}, "start"),
        (MAZE | {"invert_mask": True}, "invert_mask"),
        (MAZE | {"mask": [".#."]}, "mask"),
        (CROSSWORD | {"words": [7]}, "words"),
        (CROSSWORD | {"words": "0" * 64}, "words"),
        (MAZE | {"kind": "snake", "length": 500}, "length"),
    ],
)
def test_bad_job_names_its_field_as_a_key_and_queues_nothing(site, job, field):
    response = site.http.post("/jobs", json=job)
    assert refusal(response) == (422, field)
    assert "--" not in response.json()["detail"]
    assert site.get("/jobs", bank="refused")["jobs"] == []


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"{", b"\xff\xfe{", b'{"kind": "\\ud800"}', b'{"a":' * 500 + b"1" + b"}" * 500],
    ids=range(6),
)
def test_body_that_is_no_json_object_is_refused(site, body):
    assert refusal(site.http.post("/jobs", content=body)) == (422, "body")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_body_is_read_as_people_send_it(site, encoding):
    body = json.dumps({"kind": "maze", "rows": 4}).encode(encoding)
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    assert site.http.post("/preview", content=body, headers=headers).json()["params"]["rows"] == 4


@pytest.mark.parametrize(
    ("path", "status", "field"),
    [
        ("/jobs/0", 404, "id"),
        (f"/jobs/{10**30}", 404, "id"),
        ("/jobs/first", 422, "id"),
        ("/banks/nowhere/puzzles", 404, "bank"),
        ("/banks/a%00", 422, "bank"),
        ("/banks/mixed/puzzles?limit=1001", 422, "limit"),
        ("/banks/mixed/puzzles?after=-1", 422, "after"),
        ("/banks/mixed/puzzles?dificulty=hard", 422, "dificulty"),
        ("/banks/mixed/export?format=docx", 422, "format"),
        ("/banks/mixed/export?format=pdf&title=%F4%8F%BF%BD", 422, "font"),
        ("/banks/mixed/export?feed=nightly", 422, "feed"),
        ("/puzzles/m%00/question", 404, "id"),
    ],
)
def test_bad_address_names_its_field(site, records, path, status, field):
    assert refusal(site.http.get(path)) == (status, field)


def test_job_takes_its_bank_from_the_body_and_never_passes_one_over(site):
    assert refusal(site.http.post("/jobs?bank=other", json=MAZE)) == (422, "bank")


def test_advice_names_a_switch_as_a_job_would_give_it(site):
    job = {"words": ["cat", "act"], "surface": "cylinder", "rows": 5, "cols": 3}
    assert "cross_seam: false" in site.http.post("/preview", json=CROSSWORD | job).text


def test_body_over_the_limit_is_refused_whether_or_not_it_states_its_length(site):
    body = b" " * MAX_JSON_BYTES + b"{}"
    for content in (body, iter([body])):
        assert refusal(site.http.post("/jobs", content=content)) == (413, "body")


def test_form_is_not_taken_for_a_list_of_words(site):
    response = site.http.post("/word-lists", files={"file": b"cat\ndog\n"})
    assert refusal(response) == (415, "Content-Type")


@pytest.mark.parametrize("field", ["words", "mask", "pattern", "clues", "font"])
def test_file_on_the_server_is_treated_as_if_it_were_not_there(site, records, field):
    def ask(name):
        if field in ("clues", "font"):
            return site.http.get("/banks/mixed/export", params={"format": "pdf", field: name})
        job = {"words": CROSSWORD, "mask": MAZE, "pattern": CROSSWORD | {"generator": "dense"}}
        return site.http.post("/jobs", json=job[field] | {field: name})

    file = site.cli.folder / f"{field}.txt"
    names = [file.name, str(file)]
    without = [ask(name).json() for name in names]
    file.write_text("cat,pet\ntack,nail\n" if field in ("words", "clues") else "...\n...\n...\n")
    assert [ask(name).json() for name in names] == without
    assert [problem["field"] for problem in without] == [field, field]


def test_every_route_but_a_players_needs_the_token(site):
    paths = site.get(f"{site.url}/openapi.json")["paths"]
    wrong = ["", "Bearer", "Bearer a-throwaway-toke", b"Bearer \xe9", "Basic a-throwaway-token"]
    with httpx.Client(base_url=site.url, trust_env=False) as stranger:
        for path, operations in paths.items():
            for method, operation in operations.items():
                is_guarded = operation["operationId"] not in PLAYERS
                assert ("security" in operation) == is_guarded
                for header in wrong:
                    address = re.sub(r"\{\w+\}", "1", path)
                    response = stranger.request(method, address, headers={"Authorization": header})
                    assert (response.status_code == 401) == is_guarded, (path, header)


def test_with_a_token_any_host_name_and_any_page_may_reach_it(site):
    headers = {"Host": "puzzles.example", "Origin": "https://school.example"}
    response = site.http.get("/banks", headers=headers)
    assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (200, "*")
