"""What a release stored opens whole in every later one. `banks/` has a folder for each."""

import json
from pathlib import Path

import pytest

from puzzlemill import Bank
from tests.support.released import restore

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("banks/*/bank.jsonl"))

assert "1.0.0" in [folder.name for folder in RELEASES]

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture
def restored(release, db):
    return restore(db, release)


def test_database_opens_through_the_migrations_and_all_of_it_replays(release, restored, tmp_path):
    with Bank(restored) as bank:
        bank.export(tmp_path / "bank.jsonl")
        assert (tmp_path / "bank.jsonl").read_bytes() == (release / "bank.jsonl").read_bytes()
        assert bank.verify(workers=1) == []
        assert bank.export(tmp_path / "new.csv", "csv", feed="nightly").exported == len(bank) - 5


def test_old_puzzles_get_the_jobs_measures_and_changes_that_new_ones_would(
    release, restored, tmp_path
):
    with Bank(tmp_path / "new.db") as new, Bank(restored) as old:
        new.batch(json.loads((release / "batch.json").read_text("utf-8")))
        new.retire([record["id"] for record in old if record.get("retired")])
        assert old.summaries() == new.summaries()
        assert list(old.changes()) == list(new.changes())
        assert [job.spent for job in old.jobs()] == [job.spent for job in new.jobs()]
        assert len(old.summaries(where="turns>0")) > 20


def test_same_requests_find_the_same_jobs_and_new_ones_follow_them(release, restored):
    requests = json.loads((release / "batch.json").read_text("utf-8"))
    with Bank(restored) as bank:
        before = bank.jobs()
        assert bank.batch(requests) == before
    with Bank(restored, "另一个") as other:
        short, cancelled, queued = other.jobs()
        assert (short.state, cancelled.state, queued.state) == ("short", "cancelled", "queued")
        # Asking again is what carries a job on under a newer grader.
        other.cancel(queued.id)
        again = {"kind": "maze", "rows": 5, "cols": 5, "seed": 3, "count": 3}
        old, new = other.batch([again, again | {"rows": 2, "cols": 2, "seed": 4}], workers=1)
        assert (old.id, old.state) == (queued.id, "done")
        assert new.id > queued.id
        assert new.stored == 0, "The old fingerprints must still match."


def test_export_replays_with_no_database(release, cli):
    stored = [json.loads(line) for line in (release / "bank.jsonl").read_bytes().splitlines()]
    fresh = cli.json_lines("replay", "--file", release / "bank.jsonl")
    assert [record["puzzle"] for record in fresh] == [record["puzzle"] for record in stored]
    assert len(stored) > 30
