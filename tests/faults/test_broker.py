"""Brokers as people really set them up: with TLS, shared, demoted or clustered."""

import subprocess
from contextlib import closing

import pytest

from puzzlemill.bank.database import Database
from puzzlemill.bank.reconcile import ChunkMessage
from puzzlemill.core.errors import InputError, ServiceError
from puzzlemill.core.settings import Settings
from puzzlemill.dispatch.broker import Broker
from tests.support.commands import wait_until
from tests.support.fixtures import needing_programs
from tests.support.servers import Redis, find, free_port

PASSWORD = "left-half;right-half"

# Every Python that finds this on its path behaves as on a system that cannot fork.
NO_FORK = """
import multiprocessing, os, billiard
multiprocessing.set_start_method("spawn")
billiard.set_start_method("spawn")
def refuse():
    raise NotImplementedError
os.fork = refuse
"""


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    """A Redis that also listens with TLS, under a certificate for 127.0.0.1 that nobody signed."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    subject = "-subj /CN=broker -addext subjectAltName=IP:127.0.0.1"
    request = f"req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 {subject}"
    flags = ["--save", "", "--tls-port", port, "--tls-auth-clients", "no"]
    flags += ["--tls-cert-file", certificate, "--tls-key-file", key]
    with needing_programs():
        command = [find("openssl", "openssl"), *request.split(), "-out", certificate]
        subprocess.run([*command, "-keyout", key], check=True, capture_output=True)
        with Redis(flags, PASSWORD) as server:
            server.tls_url = f"rediss://:{PASSWORD}@127.0.0.1:{port}/0"
            server.trust = f"?ssl_ca_certs={certificate}"
            yield server


@pytest.fixture
def broker_at(tmp_path):
    def open_broker(url, db="puzzlemill.db"):
        return closing(Broker(Database(Settings(db=tmp_path / db, broker=url))))

    return open_broker


def test_certificate_and_host_name_are_verified_unless_the_url_opts_out(secure, broker_at):
    misnamed = secure.tls_url.replace("127.0.0.1", "localhost")
    for url in (secure.tls_url, secure.tls_url + "?ssl_ciphers=HIGH", misnamed + secure.trust):
        with broker_at(url) as broker, pytest.raises(ServiceError, match="ssl_ca_certs") as refusal:
            broker.ping()
        assert "half" not in str(refusal.value)
    for url in (secure.tls_url + secure.trust, misnamed + "?ssl_cert_reqs=none"):
        with broker_at(url) as broker:
            broker.ping()


def test_mistyped_opt_out_is_refused():
    with pytest.raises(InputError, match="required or none"):
        Settings.load(broker="rediss://localhost?ssl_cert_reqs=no")


def test_job_is_done_over_tls_with_no_fork_and_another_programs_celery_variables(rig, secure):
    (rig.folder / "sitecustomize.py").write_text(NO_FORK)
    rig.env |= dict.fromkeys(["CELERY_LOADER", "CELERY_CONFIG_MODULE"], "another.program")
    rig.env |= dict.fromkeys(["CELERY_BROKER_URL", "CELERY_RESULT_BACKEND"], "nonsense://")
    rig.env["PYTHONPATH"] = f"{rig.env['PYTHONPATH']}:{rig.folder}"
    rig.env["PUZZLEMILL_BROKER"] = secure.tls_url + secure.trust
    worker = rig.worker()
    rig.ends_as_if_undisturbed(producer := rig.start(*rig.job))
    wait_until(lambda: not secure.command("KEYS", "puzzlemill.*"))  # Its messages were read.
    assert secure.command("INFO", "commandstats")["cmdstat_lpush"]["calls"]
    assert not any(word in worker.log() + producer.log() for word in ("half", "WARN", "ERROR"))


def test_two_databases_on_one_redis_have_queues_of_their_own(redis, broker_at):
    for db in ("a.db", "b.db", "a.db"):
        with broker_at(redis.url, db) as broker:
            broker.send([ChunkMessage("maze", 1, 0)])
    queues = redis.command("KEYS", "puzzlemill.*")
    assert sorted(redis.command("LLEN", queue) for queue in queues) == [1, 2]


def test_worker_says_that_redis_was_demoted_and_reads_messages_again_after(rig, redis):
    rig.env["PUZZLEMILL_BROKER"] = redis.url
    worker = rig.worker()
    with Redis() as successor:
        redis.command("REPLICAOF", "127.0.0.1", successor.port)
        wait_until(lambda: "read only replica" in worker.log())
        wait_until(lambda: rig("workers", status=None).returncode == 1)
        redis.command("REPLICAOF", "NO", "ONE")
    rig.ends_as_if_undisturbed(rig.start(*rig.job))
    wait_until(lambda: not redis.command("KEYS", "puzzlemill.*"))
    assert "Traceback" not in worker.log()
    assert worker.log().count("WARNING") < 10


def test_cluster_is_refused_at_once(cli, broker_at):
    flags = ["--save", "", "--dir", cli.folder, "--cluster-enabled", "yes"]
    with needing_programs(), Redis([*flags, "--cluster-port", free_port()]) as node:
        for has_slots in (False, True):
            if has_slots:
                node.command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
            for url in (node.url, node.url.removesuffix("0") + "1"):
                with broker_at(url) as broker, pytest.raises(ServiceError, match="Redis Cluster"):
                    broker.ping()
        for command in (["worker"], ["generate", "maze", "--count", 1]):
            refusal = cli(*command, "--broker", node.url, status=3).stderr
            assert refusal.count("is a Redis Cluster") == 1
            assert "Waiting" not in refusal
