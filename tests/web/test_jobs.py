from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlemill import Bank

pytestmark = pytest.mark.xdist_group("web")

MAZES = {"kind": "maze", "rows": 6, "cols": 6}


def test_job_makes_the_bank_that_python_would(site, tmp_path):
    job = MAZES | {"count": 30, "seed": 5, "surface": "klein", "bank": "same"}
    response = site.http.post("/jobs", json=job)
    assert response.status_code == 202
    assert site.http.get(response.url.join(response.headers["Location"])).json()["seed"] == "5"
    ended = site.finished(response.json())
    with Bank(tmp_path / "other.db", "same") as bank:
        expected = bank.generate(**job).as_json()
        assert site.get("/banks/same/puzzles")["puzzles"] == list(bank)
    assert ended.items() >= (expected | {"id": ended["id"]}).items()


def test_repeated_request_with_a_seed_is_one_job_and_a_larger_count_tops_it_up(site):
    job = MAZES | {"count": 10, "seed": "7", "bank": "repeated"}
    with ThreadPoolExecutor(8) as threads:
        (job_id,) = set(threads.map(lambda _: site.post("/jobs", **job)["id"], range(8)))
    assert site.finished({"id": job_id})["stored"] == 10
    assert site.post("/jobs", **job | {"seed": 7})["state"] == "done"
    more = site.finished(site.post("/jobs", **job | {"count": 25}))
    assert (more["id"], site.get("/banks/repeated")["puzzles"]) == (job_id, 25)


def test_jobs_are_listed_newest_first_in_pages(site):
    ids = [site.post("/jobs", **MAZES, count=1, seed=n, bank="列表 #1?")["id"] for n in range(3)]
    first = site.get("/jobs", bank="列表 #1?", limit=2)
    last = site.get("/jobs", bank="列表 #1?", limit=2, before=first["next"])
    assert [job["id"] for job in first["jobs"] + last["jobs"]] == ids[::-1]
    assert last["next"] is None


def test_job_that_ends_short_says_why(site):
    job = site.finished(site.post("/jobs", kind="maze", rows=2, cols=2, count=50, bank="tiny"))
    assert job["state"] == "short"
    assert "duplicate" in job["reason"]
    assert job["rejected"]["duplicate"] == job["attempts"] - job["stored"]


def test_preview_is_the_jobs_first_puzzle_and_stores_nothing(site):
    job = {"kind": "maze", "difficulty": "easy", "seed": 3, "bank": "previewed"}
    preview = site.post("/preview", **job)
    assert site.http.get("/banks/previewed").status_code == 404
    (stored,) = site.fill(**job, count=1)
    assert stored == preview["record"] | {"bank": "previewed", "position": 1}
    assert preview["question"] == site.get(f"/puzzles/{stored['id']}/question")
    assert preview["picture"] != preview["solution_picture"]


def test_preview_of_a_vast_maze_says_why_there_is_none(site):
    preview = site.post("/preview", kind="maze", rows=900)
    assert (preview["record"], preview["params"]["rows"]) == (None, 900)
    assert "200 cells" in preview["reason"]


def test_warnings_come_with_every_answer_and_not_in_the_log(site):
    job = {"kind": "crossword", "words": "stone\nnotes\nstone\n", "count": 1, "bank": "warned"}
    for path in ("/preview", "/preview", "/jobs"):
        assert "STONE (line 3)" in site.post(path, **job)["warnings"][0]
    assert "STONE" not in site.process.log()


def test_stored_list_is_warned_of_as_a_pasted_one_is(site):
    words = "stone\nnotes\nhippopotamus\n"
    stored = site.http.post("/word-lists", content=words).json()["hash"]
    job = {"kind": "crossword", "rows": 6, "cols": 6}
    pasted, named = (site.post("/preview", **job, words=w)["warnings"] for w in (words, stored))
    assert "HIPPOPOTAMUS" in named[0]
    assert named == pasted


def test_every_listed_generator_takes_the_defaults_that_are_listed_for_it(site):
    kinds = site.get("/kinds")["kinds"]
    assert [kind["kind"] for kind in kinds] == ["maze", "crossword", "snake"]
    for kind in kinds:
        for generator in kind["generators"]:
            preview = site.post("/preview", kind=kind["kind"], generator=generator["name"])
            assert preview["params"].keys() <= generator["parameters"].keys()
            # Newer parameters stay out of a recipe while they have their defaults.
            unwritten = generator["parameters"].keys() - preview["params"].keys()
            given = {name: generator["parameters"][name]["default"] for name in unwritten}
            again = site.post("/preview", kind=kind["kind"], generator=generator["name"], **given)
            assert again["params"] == preview["params"]
            assert all(each["description"] for each in generator["parameters"].values())
