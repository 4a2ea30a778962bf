"""Starting, stopping and surviving. Each test has a server to itself."""

import json
import os
import signal
import socket
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import psutil
import pytest
from sqlalchemy import update

from puzzlemill.bank.database import Database
from puzzlemill.bank.tables import jobs
from puzzlemill.core.settings import Settings
from tests.faults.conftest import PLANTED
from tests.support.commands import wait_until
from tests.support.fixtures import needing_programs
from tests.support.servers import PASSWORD, Postgres
from tests.support.web import Site

MAZES = {"kind": "maze", "rows": 8, "cols": 8, "seed": 1}


def family(site):
    return psutil.Process(site.process.pid).children(recursive=True)


def have_ended(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return wait_until(lambda: not any(map(is_alive, processes)))


@pytest.mark.parametrize("host", ["0.0.0.0", ""])
def test_address_beyond_loopback_needs_a_token(cli, host):
    assert "PUZZLEMILL_TOKEN" in cli("serve", "--host", host, "--port", 0, status=2).stderr


def test_port_in_use_and_bad_token_are_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in cli("serve", "--port", taken.getsockname()[1], status=2).stderr
    said = cli("serve", status=2, PUZZLEMILL_TOKEN="my secret").stderr
    assert "no space" in said
    assert "my secret" not in said


def test_without_a_token_no_page_from_elsewhere_can_drive_it(tmp_path):
    with Site(tmp_path) as site:
        here = f"127.0.0.1:{site.port}"
        for header, value in [
            ("Host", "elsewhere.example"),
            ("Host", f"127.0.0.1.elsewhere.example:{site.port}"),
            ("Host", "localhost@elsewhere.example"),
            ("Origin", "https://elsewhere.example"),
            ("Origin", "http://127.0.0.1:1"),
            ("Origin", "null"),
            ("Sec-Fetch-Site", "cross-site"),
            ("X-Forwarded-For", "192.0.2.1"),
        ]:
            refused = site.http.post("/jobs", json=MAZES | {"count": 1}, headers={header: value})
            assert (refused.status_code, refused.json()["field"]) == (403, header)
        assert site.get("/jobs")["jobs"] == []
        for headers in [
            {"Origin": f"http://{here}", "Sec-Fetch-Site": "same-origin"},
            {"Host": "localhost:9000", "Origin": "http://localhost:9000"},
            {"Host": "[::1]:8000"},
        ]:
            assert site.http.get("/jobs", headers=headers).status_code == 200
        linked = site.http.get(f"{site.url}/healthz", headers={"Sec-Fetch-Site": "cross-site"})
        assert linked.json() == {"status": "ok"}
        assert "default-src 'self'" in linked.headers["Content-Security-Policy"]

        helpers = family(site)
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait() == 130
        assert have_ended(helpers)


def test_killed_server_resumes_its_jobs_and_replaces_its_lost_processes(tmp_path, bank):
    count = 20_000
    with Site(tmp_path / "site", "--workers", 1) as site:
        job = site.post("/jobs", **MAZES, count=count)
        wait_until(lambda: site.get("/jobs/1")["stored"])
        helpers = family(site)
        site.stop()
        assert have_ended(helpers)
        stored = site.cli.json("jobs", "--json")[0]["stored"]
        assert stored < count

        site.start()
        wait_until(lambda: site.get("/jobs/1")["stored"] > stored)
        for process in (helpers := family(site)):
            process.kill()
        assert have_ended(helpers)
        assert site.finished(job)["state"] == "done"
        bank.generate(**MAZES, count=count)
        bank.export(tmp_path / "undisturbed.jsonl")
        assert site.cli.export() == (tmp_path / "undisturbed.jsonl").read_bytes()
        assert site.get(f"/puzzles/{next(iter(bank))['id']}/question")["kind"] == "maze"


@pytest.fixture
def served(tmp_path, db):
    with Site(tmp_path, "--workers", 1, PUZZLEMILL_DB=db) as site:
        yield site


def test_feed_misses_and_repeats_nothing_while_a_job_writes_and_cancelling_keeps_it(served):
    job = served.post("/jobs", **MAZES, count=10**7, bank="endless")
    pulled, sizes = [], set()

    def pull():
        page = served.get("/banks/endless/puzzles", after=len(pulled), limit=997)
        pulled.extend((record["position"], record["id"]) for record in page["puzzles"])
        assert page["next"] == len(pulled)
        return page["puzzles"]

    while len(sizes) < 5:
        pull()
        bank = served.get("/banks/endless")
        assert sum(bank["bands"].get("maze", {}).values()) == bank["puzzles"]
        sizes.add(served.get(f"/jobs/{job['id']}")["stored"])
    cancelled = served.post(f"/jobs/{job['id']}/cancel")
    wait_until(lambda: not pull())
    assert cancelled["state"] == "cancelled"
    assert [position for position, _ in pulled] == list(range(1, cancelled["stored"] + 1))
    assert len({puzzle_id for _, puzzle_id in pulled}) == len(pulled)
    assert served.fill(kind="maze", count=1, bank="endless")[0]["position"] == len(pulled) + 1


def test_work_that_nobody_wants_any_more_holds_nothing_up(tmp_path):
    gate, held = tmp_path / "gate", {"kind": "planted", "count": 1}
    gate.touch()

    def held_up(ask):
        before = set(tmp_path.glob("waiting-*"))
        asked = ask()
        (new,) = wait_until(lambda: set(tmp_path.glob("waiting-*")) - before)
        return asked, psutil.Process(int(new.name.split("-")[1]))

    def ask_for_preview():
        connection = HTTPConnection("127.0.0.1", site.port)
        connection.request("POST", "/api/v1/preview", json.dumps(held))
        return connection

    with Site(tmp_path, "--workers", 1, PYTHONPATH=PLANTED, PLANTED_GATE=gate) as site:
        job, worker = held_up(lambda: site.post("/jobs", **held))
        gone, previewer = held_up(ask_for_preview)
        waiting, _ = held_up(ask_for_preview)
        site.post(f"/jobs/{job['id']}/cancel")
        gone.close()
        assert have_ended([worker, previewer])
        assert site.fill(**MAZES, count=1, bank="other")

        helpers = family(site)
        site.process.terminate()
        with closing(waiting):
            assert waiting.getresponse().status == 503
        assert site.process.wait() == 128 + signal.SIGTERM
        assert have_ended(helpers)


def test_work_that_overruns_is_refused_as_too_much(tmp_path):
    with Site(tmp_path, "--chunk-limit-seconds", 1, PYTHONPATH=PLANTED) as site:
        refused = site.http.post("/preview", json={"kind": "planted", "fault": "hangs"})
    assert refused.status_code == 422
    assert "Ask for less" in refused.text


def test_job_from_another_release_holds_up_only_its_own_bank(tmp_path, bank):
    bank.generate(**MAZES, count=1, no_wait=True)
    with Database(Settings(db=tmp_path / "puzzlemill.db")) as database:
        database.write(lambda connection: connection.execute(update(jobs).values(grader_version=0)))
    with Site(tmp_path) as site:
        assert site.fill(**MAZES, count=1, bank="other")
        assert site.get("/jobs/1")["state"] == "queued"
        wait_until(lambda: "which this release lacks" in site.process.log())


@contextmanager
def frozen(postgres):
    server = psutil.Process(postgres.process.pid)
    server.suspend()
    processes = [server, *server.children()]
    for process in processes:
        os.kill(process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        for process in processes:
            process.resume()


@contextmanager
def stopped(postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


def test_database_outage_is_a_503_until_it_ends(tmp_path):
    with needing_programs(), Postgres() as postgres:
        settings = {"PUZZLEMILL_DB": postgres.new_database(), "PUZZLEMILL_OUTAGE_SECONDS": 2}
        with Site(tmp_path, "--workers", 1, **settings) as site:
            (record,) = site.fill(**MAZES, count=1)
            reads = [f"{site.url}/healthz", f"/puzzles/{record['id']}/question", "/word-lists"]
            for count, (outage, paths) in enumerate([(stopped, reads), (frozen, reads[:1])], 2):
                with outage(postgres):
                    answers = [site.http.get(path) for path in paths]
                    answers.append(site.http.post("/jobs", json=MAZES | {"count": count}))
                for answer in answers:
                    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "5")
                    assert str(postgres.port) not in answer.text
                assert site.fill(**MAZES, count=count)[-1]["position"] == count
            assert site.get("/banks/default")["bands"]["maze"]["easy"] == 3
            assert PASSWORD not in site.process.log()
