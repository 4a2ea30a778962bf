import json
import logging
import sys
from datetime import datetime

from puzzlemill_workers.json_log import JsonFormatter
from tests.support.commands import wait_until


def test_worker_logs_nothing_but_json_lines_from_start_to_stop(cli, redis):
    cli.env["PUZZLEMILL_BROKER"] = redis.url
    worker = cli.start("worker", "--concurrency", 1, "--log-format", "json")
    cli("generate", "maze", "--count", 30, "--seed", 1, "--bank", 'Année "5"')
    worker.terminate()
    wait_until(lambda: worker.poll() is not None)
    lines = [json.loads(line) for line in worker.log().splitlines()]
    assert all(datetime.fromisoformat(line["time"]).tzinfo and line["message"] for line in lines)
    chunks = [line for line in lines if "job" in line]
    assert {(each["job"], each["bank"], each["level"]) for each in chunks} == {
        (1, 'Année "5"', "INFO")
    }
    assert sum(each["accepted"] for each in chunks) >= 30


def test_traceback_stays_on_its_records_line():
    try:
        raise ValueError("two\nlines")
    except ValueError:
        record = logging.LogRecord("bugs", logging.ERROR, "", 0, "A %s.", ("bug",), sys.exc_info())
    (line,) = JsonFormatter().format(record).splitlines()
    assert json.loads(line)["message"] == "A bug."
    assert json.loads(line)["traceback"].endswith("ValueError: two\nlines")
