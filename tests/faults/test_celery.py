"""Faults among real Celery workers, Redis and PostgreSQL."""

import os
import signal

import psycopg
import pytest

from puzzlemill import Bank
from tests.support.commands import wait_until
from tests.support.fixtures import slow
from tests.support.servers import PASSWORD


def test_killed_pool_child_is_replaced_and_its_chunk_done_again(cluster):
    cluster.worker(concurrency=2)
    producer = cluster.start_held()
    os.kill(cluster.held()[0], signal.SIGKILL)
    cluster.release()
    cluster.ends_as_if_undisturbed(producer)


def test_job_outlives_its_producer_and_its_whole_worker(cluster):
    worker = cluster.worker()
    producer = cluster.start_held()
    os.killpg(worker.pid, signal.SIGKILL)
    producer.kill()
    cluster.release()
    cluster.worker()
    cluster.ends_as_if_undisturbed()


def test_worker_paused_past_its_lease_changes_nothing_when_it_wakes(cluster):
    paused = cluster.worker()
    producer = cluster.start_held()
    os.killpg(paused.pid, signal.SIGSTOP)
    cluster.release()
    cluster.worker()
    cluster.ends_as_if_undisturbed(producer)
    chunks_before = paused.log().count("accepted")
    os.killpg(paused.pid, signal.SIGCONT)
    wait_until(lambda: paused.log().count("accepted") > chunks_before)
    cluster.ends_as_if_undisturbed()


@pytest.mark.slow
def test_process_that_stalls_while_holding_the_banks_lock_loses_it(cluster):
    cluster.worker()
    producer = cluster.start_held()
    with psycopg.connect(cluster.env["PUZZLEMILL_DB"], application_name="puzzlemill") as stalled:
        stalled.execute("SELECT * FROM banks FOR UPDATE")
        cluster.release()
        cluster.ends_as_if_undisturbed(producer)
        with pytest.raises(psycopg.OperationalError):
            stalled.commit()


def test_sigterm_lets_a_worker_finish_the_chunk_in_hand(cluster):
    worker = cluster.worker()
    producer = cluster.start_held()
    worker.terminate()
    wait_until(lambda: "Warm shutdown" in worker.log())
    stored = cluster.jobs()[0].stored
    cluster.release()
    assert worker.wait() == 0
    assert cluster.jobs()[0].stored > stored
    cluster.worker()
    cluster.ends_as_if_undisturbed(producer)


def test_workers_carry_on_when_redis_loses_everything(cluster, redis):
    worker = cluster.worker(concurrency=2)
    cluster.start_held("--no-wait").wait()
    redis.restart()
    cluster.release()
    redis.command("FLUSHALL")
    cluster.ends_as_if_undisturbed()
    assert worker.poll() is None
    assert PASSWORD not in worker.log()


@pytest.mark.slow
def test_workers_carry_on_when_redis_freezes_and_thaws(cluster, redis):
    cluster.worker()
    producer = cluster.start_held()
    redis.process.send_signal(signal.SIGSTOP)
    # Before the release, since the chunk in hand may be the job's last.
    wait_until(lambda: "The broker" in producer.log())
    cluster.release()
    redis.process.send_signal(signal.SIGCONT)
    cluster.ends_as_if_undisturbed(producer)


@pytest.mark.slow
def test_job_submitted_while_redis_is_down_is_done_when_it_returns(cluster, redis):
    cluster.worker()
    redis.stop()
    refusal = cluster(*cluster.job, "--no-wait", status=3).stderr
    assert f"The broker 127.0.0.1:{redis.port} failed" in refusal
    assert PASSWORD not in refusal
    assert "saved" in cluster(*cluster.job, "--outage-seconds", 1, status=3).stderr
    redis.start()
    cluster.ends_as_if_undisturbed()


@pytest.mark.parametrize("outage_seconds", [1, slow(30)])
def test_workers_carry_on_when_postgresql_restarts(cluster, postgres, outage_seconds):
    worker = cluster.worker(concurrency=2, PUZZLEMILL_OUTAGE_SECONDS=outage_seconds)
    producer = cluster.start_held()
    postgres.stop()
    cluster.gate.unlink()
    wait_until(lambda: "The database" in worker.log() and "The database" in producer.log())
    postgres.start()
    cluster.ends_as_if_undisturbed(producer)
    assert PASSWORD not in worker.log() + producer.log()


@pytest.mark.parametrize("fault", ["kills", slow("hangs")])
def test_chunk_that_always_kills_its_worker_fails_its_job_and_the_next_goes_on(cluster, fault):
    cluster.worker(concurrency=2, PUZZLEMILL_CHUNK_LIMIT_SECONDS=3 if fault == "hangs" else 900)
    cluster(*cluster.planted(fault), "--no-wait")
    cluster("generate", "maze", "--count", 3)
    assert "killed its worker, or overran" in cluster.fails_at_the_first_strike(fault)


@pytest.mark.slow
def test_producer_says_when_no_worker_can_work_and_unfit_workers_leave_the_job_alone(cluster):
    producer = cluster.start(*cluster.job)
    wait_until(lambda: "No worker is alive" in producer.log())
    unfit = [cluster.worker(PLANTED_GRADER=99), cluster.worker(PYTHONPATH="")]
    wait_until(lambda: "No worker that is alive can do job 1" in producer.log())
    fit = cluster.worker()
    cluster.ends_as_if_undisturbed(producer)
    assert ["accepted" in worker.log() for worker in (*unfit, fit)] == [False, False, True]


def test_worker_that_cannot_reach_its_broker_does_not_count_as_alive(cluster, redis):
    worker = cluster.start(
        "worker", "--concurrency", 1, "--broker", redis.url.replace(PASSWORD, "x1")
    )
    wait_until(lambda: "The broker" in worker.log())
    cluster("workers", status=1)
    assert "No worker is alive" in cluster(*cluster.job, "--no-wait").stderr


@pytest.mark.slow
def test_workers_can_share_a_sqlite_file(rig, redis):
    rig.env["PUZZLEMILL_BROKER"] = redis.url
    rig.worker(concurrency=2)
    rig.ends_as_if_undisturbed(rig.start(*rig.job), rig.start(*rig.job))


def test_workers_refill_a_stock_with_no_producer_waiting(cluster):
    cluster.worker()
    cluster("generate", "maze", "--rows", 6, "--cols", 6, "--count", 5, "--refill")
    with Bank(cluster.env["PUZZLEMILL_DB"]) as bank:
        bank.deal(4)
        wait_until(lambda: len(bank) == 9)
        assert [(job.state, job.refill) for job in bank.jobs()] == [("done", 5)]
