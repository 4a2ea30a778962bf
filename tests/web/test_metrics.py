"""`/metrics` agrees with the jobs, and tells a bank's key of no other bank."""

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import update

from puzzlemill import Bank
from puzzlemill.bank.chunks import Worker, claim, record_heartbeat
from puzzlemill.bank.reconcile import reconcile
from puzzlemill.bank.tables import chunks
from tests.web.test_keys import bearer, server_of

pytestmark = pytest.mark.xdist_group("web")

AWKWARD = 'Année "5"\\{x}'


def samples(response):
    assert response.headers["Content-Type"].startswith("text/plain")
    return {
        (
            each.name.removeprefix("puzzlemill_"),
            *dict(sorted(each.labels.items())).values(),
        ): each.value
        for family in text_string_to_metric_families(response.text)
        for each in family.samples
    }


def test_figures_are_those_of_the_jobs_and_requests(site):
    job = {"kind": "maze", "generator": "wilson", "rows": 2, "cols": 2, "count": 99, "seed": 1}
    short = site.finished(site.post("/jobs", **job, bank=AWKWARD))
    before = samples(site.http.get(f"{site.url}/metrics"))
    assert before["puzzles_stored_total", AWKWARD, "maze"] == short["stored"] > 0
    assert (
        before["rejections_total", AWKWARD, "maze", "duplicate"] == short["rejected"]["duplicate"]
    )
    assert (before["jobs", AWKWARD, "short"], before["queue_depth", AWKWARD]) == (1, 0)

    site.http.get("/jobs/987654"), site.http.get("/jobs/987655"), site.http.get("/made-up")
    response = site.http.get(f"{site.url}/metrics")
    for route, more in (("get_job", 2), ("other", 1)):
        counted = "request_duration_seconds_count", route, "404"
        assert samples(response)[counted] == before.get(counted, 0) + more
    assert "made-up" not in response.text


def test_queue_chunks_and_workers_are_counted_and_a_banks_key_sees_its_own(db, database):
    with Bank(db, "busy") as busy, Bank(db, "quiet") as quiet:
        job = busy.generate("maze", 50, seed=1, no_wait=True)
        quiet.cancel(quiet.generate("maze", 7, seed=1, no_wait=True).id)
        general, own = busy.add_key("read", all_banks=True), quiet.add_key("read")
    worker = Worker("host:1:a", [job.capability], 3600)
    database.write(record_heartbeat, worker)
    first, *others = database.write(reconcile, job.bank_id, 3600)
    database.write(claim, worker, job.id, first.first)
    ask = server_of(db, is_beyond_loopback=False)
    oldest = "oldest_waiting_chunk_seconds", "busy"
    assert samples(ask(bearer(general.token), "/metrics"))[oldest] < 1000
    aged = update(chunks).values(planned=chunks.c.planned - 1000)
    database.write(lambda connection: connection.execute(aged))

    found = samples(ask(bearer(general.token), "/metrics"))
    assert (found["queue_depth", "busy"], found["queued_puzzles", "busy"]) == (1, 50)
    assert (found["waiting_chunks", "busy"], found["live_workers",]) == (len(others), 1)
    assert 1000 <= found[oldest] < 2000
    assert (found["queued_puzzles", "quiet"], found["jobs", "quiet", "cancelled"]) == (0, 1)
    confined = samples(ask(bearer(own.token), "/metrics"))
    assert confined == {key: found[key] for key in found if "quiet" in key or "live_workers" in key}
