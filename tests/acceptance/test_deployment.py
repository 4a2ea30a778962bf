"""docker-compose.yml, with its commands and environment run as plain processes."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from puzzlemill.web.store import READ_SECONDS
from tests.support.commands import wait_until
from tests.support.fixtures import needing_programs
from tests.support.servers import PASSWORD, Redis, find
from tests.support.web import Site

ROOT = Path(__file__).parents[2]
COMPOSE = (ROOT / "docker-compose.yml").read_text()


def interpolated(text, **variables):
    def value(match):
        name, operator, rest = match.groups()
        return variables[name] if operator == "?" else variables.get(name, rest)

    return re.sub(r"\$\{(\w+):([-?])([^}]*)\}", value, text)


def test_file_publishes_only_the_server_on_loopback_and_holds_no_secret():
    for name, service in yaml.safe_load(COMPOSE)["services"].items():
        hosts = [port.partition(":")[0] for port in service.get("ports", [])]
        assert hosts == (["127.0.0.1"] if name == "serve" else [])
        for variable, value in service.get("environment", {}).items():
            assert bool(re.match(r"\$\{\w+:\?", value)) == variable.endswith(("PASSWORD", "TOKEN"))
        if name in ("postgres", "redis", "worker", "serve"):
            assert service["restart"] == "unless-stopped"
            assert service["healthcheck"]["test"]


def test_every_service_runs_the_one_image_that_up_builds_and_has_time_to_stop():
    services = yaml.safe_load(COMPOSE)["services"]
    ours = [services[name] for name in services.keys() - {"postgres", "redis"}]
    (builder,) = (each for each in ours if "build" in each)
    assert "profiles" not in builder
    assert {(each["image"], each["stop_grace_period"]) for each in ours} == {
        (builder["image"], "1m")
    }
    assert READ_SECONDS + 1 < 60


@pytest.mark.slow
def test_services_build_a_bank_with_the_files_own_commands(cli, postgres):
    secrets = {"POSTGRES_PASSWORD": PASSWORD, "PUZZLEMILL_TOKEN": "throwaway-token"}
    services = yaml.safe_load(interpolated(COMPOSE, **secrets))["services"]
    postgres.new_database(services["postgres"]["environment"]["POSTGRES_DB"])
    entry_point = re.search(r"^ENTRYPOINT (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    assert json.loads(entry_point[1]) == ["puzzlemill"]

    with needing_programs(), Redis(services["redis"]["command"][1:], password="") as redis:

        def environment(name):
            ports = {"postgres:5432": postgres.port, "redis:6379": redis.port}
            return {
                variable: re.sub("|".join(ports), lambda at: f"127.0.0.1:{ports[at[0]]}", value)
                for variable, value in services[name]["environment"].items()
            }

        for name, port in (("postgres", postgres.port), ("redis", redis.port)):
            _, program, *words = services[name]["healthcheck"]["test"]
            subprocess.run([find(program, name), "-p", str(port), *words], check=True)
        cli(*services["migrate"]["command"], **environment("migrate"))

        health_check = services["worker"]["healthcheck"]["test"][2:]
        cli(*health_check, status=1, **environment("worker"))
        workers = [cli.start(*services["worker"]["command"], **environment("worker")) for _ in "ab"]
        wait_until(lambda: all(worker.log().count("Ready") == 2 for worker in workers))
        cli(*health_check, **environment("worker"))

        cli("generate", "maze", "--count", 500, **environment("cli"))
        assert "500 of 500" in cli(*services["cli"]["command"], **environment("cli")).stdout
        assert services["serve"]["command"] == ["serve", "--host", "0.0.0.0", "--port", "8000"]
        with Site(cli.folder / "serve", **environment("serve")) as site:
            check = services["serve"]["healthcheck"]["test"][-1].replace("8000", site.port)
            subprocess.run([sys.executable, "-c", check], check=True)
            assert site.fill(kind="maze", count=20, rows=5)[-1]["position"] == 520
            wait_until(lambda: any("Job 2 (" in worker.log() for worker in workers))
        for worker in workers:
            worker.terminate()
        assert [worker.wait() for worker in workers] == [0, 0]
        cli(*health_check, status=1, **environment("worker"))
        line = r"Job 1 \(backtracker maze for default\), attempts 0 to 0: 1 accepted in [\d.]+ s"
        assert re.search(line, workers[0].log() + workers[1].log())
