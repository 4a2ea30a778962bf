"""The OpenAPI description is complete, and the server does as it says."""

import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.support.web import Site
from tests.web.conftest import PETS

# Not "positive data is accepted": no schema can say that a start must be on the grid. Nor
# "negative data is refused": a number may be given as text, as on the command line.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance,unsupported_method,ignored_auth"
)
CONFIG = """
[parameters]
"path.bank" = "default"

[[operations]]
include-path-regex = "/puzzles/\\\\{{id\\\\}}"
parameters = {{ "path.id" = "{id}", "query.bank" = "default" }}
"""


@pytest.mark.xdist_group("web")
def test_answers_and_requests_fit_their_schemas(site, records):
    components = site.get(f"{site.url}/openapi.json")["components"]

    def fits(name, value):
        schema = {"$ref": f"#/components/schemas/{name}", "components": components}
        return Draft202012Validator(schema).is_valid(value)

    for kind, record in records.items():
        question, recipe = site.get(f"/puzzles/{record['id']}/question"), record["recipe"]
        assert fits("Record", record)
        assert not fits("Record", record | {"puzzle": {}})
        assert fits("Question", question)
        assert not fits("Question", question | {"view": {}})
        job = {"kind": kind, "generator": recipe["generator"], **recipe["params"]}
        assert fits("CountedOrder", job | {"count": 1, "seed": recipe["seed"]})
        assert not fits("CountedOrder", job)
        assert not fits("Order", job | {"rows": 0})


def test_schemathesis_finds_no_fault(tmp_path, redis):
    with Site(tmp_path, "--workers", 1, PUZZLEMILL_TOKEN="token") as site:
        site.fill(kind="maze", count=1, rows=4, cols=4)
        (record,) = site.fill(kind="crossword", count=1, words=PETS)
        (tmp_path / "schemathesis.toml").write_text(CONFIG.format(id=record["id"]))
        # The jobs that it queues may be vast, so they wait for Celery workers that never come.
        site.stop()
        site.cli.env["PUZZLEMILL_BROKER"] = redis.url
        site.start()
        run = subprocess.run(
            [
                *(
                    Path(sys.executable).with_name("schemathesis"),
                    "run",
                    f"{site.url}/openapi.json",
                ),
                *("--checks", CHECKS, "--header", "Authorization: Bearer token"),
                *("--phases", "fuzzing", "--max-examples", "15", "--seed", "1"),
                *("--generation-database", "none", "--suppress-health-check", "all"),
                *("--request-timeout", "200", "--no-color"),
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
    assert run.returncode == 0, run.stdout + run.stderr
