"""A release's batch file, run again in an empty database, gives the bytes of the release's export.

This holds all that lies between a job's seed and its bank: the job's key, each attempt's seed, the
order of the puzzles, and their solutions and grades.
"""

import json
from pathlib import Path

import pytest

from tests.support.commands import wait_until

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("banks/*/batch.json"))

assert "1.0.0" in [folder.name for folder in RELEASES]

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def export_in(folder):
    """The lines of an export, and the word lists beside it by file name."""
    lines = (folder / "bank.jsonl").read_bytes().splitlines(keepends=True)
    return lines, {file.name: file.read_bytes() for file in folder.glob("bank.jsonl.words/*")}


def rebuild(cli, release, *flags):
    """Run the batch, retire the puzzles that the release retired, and export."""
    cli("batch", release / "batch.json", *flags)
    for record in map(json.loads, (release / "bank.jsonl").read_bytes().splitlines()):
        if record.get("retired"):
            cli("retire", record["id"])
    cli("export", "--format", "jsonl", "--out", "bank.jsonl")
    return export_in(cli.folder)


@pytest.mark.parametrize("workers", [1, 2])
def test_local_workers_rebuild_the_released_export(release, cli, workers):
    assert rebuild(cli, release, "--workers", workers) == export_in(release)


def test_celery_on_redis_and_postgresql_rebuilds_the_released_export(release, cli, redis, postgres):
    cli.env = {"PUZZLEMILL_BROKER": redis.url, "PUZZLEMILL_DB": postgres.new_database()}
    worker = cli.start("worker", "--concurrency", 2)
    assert rebuild(cli, release) == export_in(release)
    wait_until(lambda: "accepted" in worker.log())  # The worker did the work, not the producer.
