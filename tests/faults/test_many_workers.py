"""Several Celery workers on several banks, with nothing going wrong."""

from tests.support.commands import wait_until

JOB = ["generate", "planted", "--fault", "sleeps", "--rows", 8, "--count", 400, "--seed", 1]


def test_many_workers_give_the_bytes_of_one_local_process(cluster):
    cluster.env["PUZZLEMILL_LEASE_SECONDS"] = 30
    slowly = {"PLANTED_SLEEP_SECONDS": 0.01}
    workers = [cluster.start("worker", "--concurrency", 2, **slowly) for _ in range(3)]
    wait_until(lambda: all("Ready" in worker.log() for worker in workers))
    producers = [cluster.start(*JOB, "--bank", bank) for bank in ("default", "other")]
    assert [producer.wait() for producer in producers] == [0, 0]
    made = cluster.export()
    assert made.count(b"\n") == 400
    assert sum("accepted" in worker.log() for worker in workers) > 1

    cluster.env |= {"PUZZLEMILL_BROKER": "", "PUZZLEMILL_DB": cluster.folder / "local.db"}
    cluster(*JOB, "--workers", 1)
    assert made == cluster.export()
