"""Following, dealing and curating over HTTP, where they differ from the other front ends."""

import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.support.commands import wait_until
from tests.web.conftest import PETS

pytestmark = pytest.mark.xdist_group("web")

EXAMPLE = Path(__file__).parents[2] / "examples" / "question_bank.py"
MAZES = {"kind": "maze", "rows": 6, "cols": 6}


def test_long_polls_hold_up_nobody_and_all_hear_of_the_next_change(site):
    (record,) = site.fill(**MAZES, count=1, bank="polled")
    cursor, path = site.get("/banks/polled/changes")["next"], "/banks/polled/changes"
    assert site.get(path, after=cursor, wait=0.1) == {"changes": [], "next": cursor}
    server, pollers = psutil.Process(site.process.pid), 60
    threads_before = server.num_threads()
    with ThreadPoolExecutor(pollers) as threads:
        polls = [threads.submit(site.get, path, after=cursor, wait=200) for _ in range(pollers)]
        wait_until(lambda: len(server.net_connections()) > pollers)
        assert site.get("/banks/polled")["puzzles"] == 1
        assert server.num_threads() < threads_before + 10
        assert not wait(polls, timeout=0.5).done
        site.post("/banks/polled/retire", ids=[record["id"]])
        for poll in polls:
            (change,) = poll.result()["changes"]
            assert (change["type"], change["puzzle"]) == ("retired", record | {"retired": True})


def test_server_refills_the_stock_and_too_few_is_a_conflict(site):
    job = site.finished(site.post("/jobs", **MAZES, count=3, refill=True, bank="stock"))
    refused = site.http.post("/banks/stock/deals", json={"count": 4})
    assert (refused.status_code, "None was dealt" in refused.json()["detail"]) == (409, True)
    for _ in range(2):
        assert len(site.post("/banks/stock/deals", count=3)["puzzles"]) == 3
        job = site.finished(job)
    assert job["stored"] == 9
    assert site.http.post("/banks/stock/deals").json()["puzzles"][0]["position"] == 7


def test_correction_reaches_the_players_question_and_picture(site):
    (record,) = site.fill(kind="crossword", words=PETS, count=1, seed=7, bank="corrected")
    site.post("/banks/corrected/corrections", clues={"parrot": "It mimics"})
    for route in ("question", "question.svg", "solution.svg"):
        answer = site.http.get(f"/puzzles/{record['id']}/{route}", params={"bank": "corrected"})
        assert "It talks" not in answer.text
        assert "It mimics" in answer.text or route == "solution.svg"
        assert "max-age" not in answer.headers["Cache-Control"]


def test_feed_names_a_damaged_record_and_goes_on_past_it(site):
    records = site.fill(**MAZES, count=3, seed=11, bank="damaged")
    with closing(sqlite3.connect(site.cli.folder / "puzzlemill.db")) as database, database:
        cut = "UPDATE puzzles SET record = substr(record, 1, 99) WHERE id = ?"
        database.execute(cut, [records[0]["id"]])
    page = site.get("/banks/damaged/puzzles", limit=1)
    assert (page["puzzles"], page["next"]) == (records[1:2], 2)
    assert records[0]["id"] in page["warnings"][0]
    assert site.http.get(f"/puzzles/{records[0]['id']}").status_code == 409
    exported = site.cli("export", "--out", "-", "--bank", "damaged", status=1)
    assert list(map(json.loads, exported.stdout.splitlines())) == records[1:]
    assert records[0]["id"] in exported.stderr


def test_example_mirrors_a_bank_through_its_changes_and_has_a_puzzle_dealt(site, tmp_path):
    def run(expected_count):
        command = [sys.executable, "-I", "-S", EXAMPLE, site.url, tmp_path / "mirror.db"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=site.cli.env, **pipes) as client:
            assert client.stdout.readline().endswith(f"The mirror has {expected_count} puzzles.\n")
            picture = next(line for line in client.stdout if line.startswith("Picture")).split()[1]
            assert site.http.get(picture).text.startswith("<svg")
            route = site.get(f"/puzzles/{picture.split('/')[-2]}")["solution"]["moves"]
            said = client.communicate(f"{route[:-1]}\n{route}\n")[0].splitlines()
        assert [line.split()[0] for line in said[-2:]] == ["Wrong.", "Right."]
        assert client.returncode == 0
        return picture

    first = run("2,000")
    site.post("/banks/question-bank/retire", where=["position>1990"])
    assert run("1,990") != first
    with closing(sqlite3.connect(tmp_path / "mirror.db")) as mirror:
        lines = [json.loads(line) for (line,) in mirror.execute("SELECT line FROM puzzles")]
    export = site.http.get("/banks/question-bank/export").text.splitlines()
    assert sorted(lines, key=lambda line: line["position"]) == list(map(json.loads, export))
