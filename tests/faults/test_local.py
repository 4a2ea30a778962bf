"""Faults in a run on local processes."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from tests.support.commands import wait_until
from tests.support.fixtures import slow


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGSTOP])
def test_killed_or_paused_pool_process_is_replaced(rig, how):
    producer = rig.start_held("--workers", 2)
    os.kill(rig.held()[0], how)
    rig.release()
    rig.ends_as_if_undisturbed(producer)


@pytest.mark.parametrize(
    ("how", "status"), [(signal.SIGINT, 130), slow(signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_stopped_run_leaves_no_process_and_the_same_command_finishes_it(rig, how, status):
    producer = rig.start_held("--workers", 2)
    children = psutil.Process(producer.pid).children(recursive=True)
    os.killpg(producer.pid, how)
    assert producer.wait() == status
    assert children
    wait_until(lambda: all(map(is_gone, children)), seconds=30)
    assert "Traceback" not in producer.log()
    assert ("work so far is saved" in producer.log()) == (how == signal.SIGINT)
    rig.release()
    rig.ends_as_if_undisturbed(rig.start(*rig.job))


def test_cancelled_job_keeps_what_it_stored_and_can_be_asked_for_again(rig):
    producer = rig.start_held()
    assert rig.json("cancel", 1, "--json")["state"] == "cancelled"
    assert producer.wait() == 1
    assert rig.undisturbed.startswith(rig.export())
    rig.release()
    rig.ends_as_if_undisturbed(rig.start(*rig.job))


@pytest.mark.slow
def test_waiting_producer_names_the_job_ahead_and_does_it_if_its_producer_dies(rig):
    first = rig.start_held("--workers", 1)
    second = rig.start("generate", "maze", "--count", 2, "--seed", 5)
    wait_until(lambda: "Job 2 is waiting for job 1" in second.log())
    first.kill()
    rig.release()
    assert second.wait() == 0
    assert rig.export().splitlines()[:-2] == rig.undisturbed.splitlines()


def test_producers_that_start_at_once_on_an_empty_database_make_one_bank(rig, db):
    rig.env["PUZZLEMILL_DB"] = db
    rig.ends_as_if_undisturbed(*(rig.start(*rig.job, "--workers", 1) for _ in range(4)))
    assert len(rig.jobs()) == 1


@pytest.mark.slow
def test_local_run_outlasts_a_restart_of_postgresql(rig, postgres):
    rig.env["PUZZLEMILL_DB"] = postgres.new_database()
    producer = rig.start_held()
    rig.release()
    postgres.restart()
    rig.ends_as_if_undisturbed(producer)


def test_locked_file_is_a_clear_error_and_resume_finishes_the_job(rig):
    producer = rig.start_held("--outage-seconds", 1)
    with closing(sqlite3.connect(rig.env["PUZZLEMILL_DB"], isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        rig.release()
        assert producer.wait() == 3
    assert "database is locked" in producer.log()
    rig.ends_as_if_undisturbed(rig.start("resume"))


@pytest.mark.slow
def test_disk_that_takes_no_more_is_a_clear_error_and_resume_finishes_the_job(rig):
    rig(*rig.job, "--no-wait")
    limit = len(rig.undisturbed)  # Enough for some of the puzzles, but not for all with indexes.
    full = subprocess.run(
        [sys.executable, "-m", "puzzlemill", "resume"],
        env=os.environ | {name: str(value) for name, value in rig.env.items()},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
    )
    assert full.returncode == 3
    assert "disk" in full.stderr
    assert "Traceback" not in full.stderr
    assert rig.jobs()[0].is_open
    rig("verify")
    rig.ends_as_if_undisturbed(rig.start("resume"))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        slow("walled-up", "has no solution"),
        ("leaks", "fails its check"),
        ("raises", "ZeroDivisionError"),
        ("kills", "killed its worker"),
        slow("hangs", "overran"),
    ],
)
def test_broken_generator_fails_its_job_by_name_and_its_output_is_never_stored(rig, fault, cause):
    rig(*rig.planted(fault), "--no-wait")
    limit = 3 if fault == "hangs" else 900
    rig("generate", "maze", "--count", 3, "--workers", 2, "--chunk-limit-seconds", limit)
    assert cause in rig.fails_at_the_first_strike(fault)


def test_recipe_that_a_failed_job_names_shows_the_fault_again(rig):
    job = rig.json(*rig.planted("leaks"), "--json", status=1)
    recipe = job["reason"][job["reason"].index("{") :]
    assert "fails its check" in rig("make", "--recipe", "-", stdin=recipe, status=1).stderr


def test_release_without_a_jobs_grader_will_not_fill_it(rig):
    rig(*rig.job, "--no-wait", PLANTED_GRADER=99)
    assert "which this release lacks" in rig("resume", status=2).stderr
    assert rig.jobs()[0].attempts == 0
    rig("cancel", 1)
    rig.ends_as_if_undisturbed(rig.start(*rig.job))
