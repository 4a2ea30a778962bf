"""One puzzle that takes an hour holds up no other bank, and can be cancelled."""

import psutil

from tests.support.commands import wait_until
from tests.support.web import Site

ENDLESS = ["generate", "planted", "--rows", 8, "--count", 9, "--bank", "slow", "--no-wait"]


def test_slow_job_leaves_another_bank_its_share_of_a_server(rig):
    rig.gate.touch()
    rig(*ENDLESS)
    with Site(rig.folder / "serve", "--workers", 1, **rig.env) as site:
        wait_until(rig.held)
        assert len(site.fill(kind="maze", count=10, rows=5)) == 10
        assert len(rig.held()) == 1


def test_slow_job_leaves_another_bank_its_share_of_a_worker_and_cancel_frees_it(cluster):
    cluster.gate.touch()
    cluster.worker(PUZZLEMILL_LEASE_SECONDS=600)
    cluster(*ENDLESS, PUZZLEMILL_LEASE_SECONDS=600)
    (held,) = wait_until(cluster.held)
    cluster("generate", "maze", "--count", 10)
    assert cluster.held() == [held]
    assert psutil.pid_exists(held)
    cluster("cancel", 1)
    wait_until(lambda: not psutil.pid_exists(held), seconds=30)
    cluster("generate", "maze", "--count", 10, "--bank", "slow")
