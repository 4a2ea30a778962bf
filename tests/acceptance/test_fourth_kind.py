"""A kind from another package goes through everything, with no change to Puzzlemill."""

import csv
import json
import tomllib
from types import SimpleNamespace
from xml.etree import ElementTree

import jsonschema
import pyarrow.parquet
import pytest
from pypdf import PdfReader

from tests.acceptance.packages import LIGHTS, installed
from tests.export.graders import READERS
from tests.export.proofs import Proof, assert_black_ink, assert_fit_to_print
from tests.support.commands import Program
from tests.support.web import Site

JOB = ["generate", "lights", "--count", 4, "--seed", 1, "--surface", "klein"]

pytestmark = pytest.mark.xdist_group("fourth kind")


@pytest.fixture(scope="module")
def lit(tmp_path_factory):
    cli = Program(tmp_path_factory.mktemp("lights"))
    project = tomllib.loads((LIGHTS / "pyproject.toml").read_text())["project"]
    cli.env = installed(cli.folder, "lights", project["entry-points"]["puzzlemill.kinds"])
    cli(*JOB, "--workers", 2)
    export = cli.export()
    records = [json.loads(line) for line in export.splitlines()]
    assert [record["kind"] for record in records] == ["lights"] * 4
    return SimpleNamespace(cli=cli, export=export, records=records)


def key_of(record):
    return " ".join(map(str, record["solution"]["presses"]))


def test_it_is_shown_marked_replayed_and_verified(lit):
    cli, record = lit.cli, lit.records[0]
    puzzle_id, presses = record["id"], record["solution"]["presses"]
    assert cli("show", puzzle_id, "--solution").stdout.count("[") == len(presses)
    assert cli("check", puzzle_id, key_of(record)).stdout.startswith("Right")
    assert "left on: 5" in cli("check", puzzle_id, f"{key_of(record)} 1", status=1).stdout
    assert cli.json("replay", puzzle_id)["puzzle"] == record["puzzle"]
    assert "Verified 4 puzzles: none differed" in cli("verify").stdout
    schema = cli.json("schema")
    jsonschema.validate(record, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(record | {"solution": {"status": "solved"}}, schema)


def test_celery_workers_make_the_same_bank_of_it(lit, cli, redis):
    cli.env = lit.cli.env | {"PUZZLEMILL_BROKER": redis.url}
    cli.start("worker", "--concurrency", 1)
    cli(*JOB)
    assert cli.export() == lit.export


def test_http_api_offers_makes_asks_and_marks_it(lit, tmp_path):
    with Site(tmp_path, **lit.cli.env) as site:
        (generator,) = site.get("/kinds")["kinds"][-1]["generators"]
        assert generator["parameters"]["presses"]["maximum"] == 4
        assert site.fill(kind="lights", count=4, seed="1", surface="klein") == lit.records
        record = lit.records[0]
        puzzle = f"/puzzles/{record['id']}"
        assert site.get(f"{puzzle}/question")["view"] == record["puzzle"]
        assert site.post(f"{puzzle}/check", answer=key_of(record))["correct"]
        assert not site.post(f"{puzzle}/check", answer="")["correct"]
        assert "too long" in site.http.post(f"{puzzle}/check", json={"answer": "1 " * 9000}).text
        assert site.post(f"{puzzle}/replay")["digest"] == record["digest"]


@pytest.mark.parametrize("form", READERS)
def test_its_quiz_takes_only_the_right_answer(lit, form):
    lit.cli("export", "--format", form, "--out", form)
    quizzes = list(READERS[form](lit.cli.folder / form))
    fewest = {record["id"]: len(record["solution"]["presses"]) for record in lit.records}
    assert len(quizzes) == len(fewest)
    for quiz in quizzes:
        assert [n for n in range(6) if quiz.score([n])] == [fewest[quiz.ident[:21]]]


def test_it_makes_a_data_set_with_a_warning_about_its_prompts(lit):
    done = lit.cli("export", "--format", "parquet", "--out", "set")
    assert "may not say how to write an answer" in done.stderr
    rows = pyarrow.parquet.read_table(lit.cli.folder / "set").to_pylist()
    assert [row["answer"] for row in rows] == list(map(key_of, lit.records))
    assert all("Turn every lamp off" in row["prompt"] for row in rows)


def test_it_is_printed_in_a_book_with_its_rules_and_an_example(lit):
    (lit.cli.folder / "book.toml").write_text('title = "Lamps"\n[[chapter]]\nper_page = 4\n')
    assert lit.cli.json("book", "book.toml", "--out", "book.pdf", "--json")["puzzles"] == 4
    proof = Proof(lit.cli.folder / "book.pdf")
    assert proof.text.count("Turn every lamp off") == 1
    assert proof.has("A solved example")
    assert_fit_to_print(proof)
    assert_black_ink(proof)


def test_it_is_exported_as_a_table_pictures_and_a_booklet_but_not_as_ipuz(lit):
    cli, out = lit.cli, lit.cli.folder
    for form in ("csv", "svg", "png", "pdf"):
        cli("export", "--format", form, "--out", form)
    rows = csv.DictReader((out / "csv").read_text("utf-8-sig").splitlines())
    assert [row["answer"] for row in rows] == [f"'{key_of(record)}" for record in lit.records]
    booklet = "".join(page.extract_text() for page in PdfReader(out / "pdf").pages)
    assert "Turn every lamp off" in booklet
    for record in lit.records:
        picture = ElementTree.parse(out / "svg" / f"{record['id']}.svg")
        assert picture.findtext("{*}title").endswith(", ".join(map(str, record["puzzle"]["lit"])))
        assert (out / "png" / f"{record['id']}.png").read_bytes().startswith(b"\x89PNG")
        assert record["id"] in booklet
    assert "has no lights" in cli("export", "--format", "ipuz", "--out", "ipuz", status=1).stderr


@pytest.mark.parametrize("judge", ["kattis", "hydro"])
def test_it_is_skipped_with_the_reason_by_the_formats_for_judges(lit, judge):
    said = lit.cli("export", "--format", judge, "--out", judge, status=1).stderr
    assert "The kind lights poses no problem for a judge." in said


@pytest.mark.parametrize("form", ["html", "scorm"])
def test_it_is_skipped_where_the_browser_must_mark(lit, form):
    said = lit.cli("export", "--format", form, "--out", form, status=1).stderr
    assert "Skipped 4 puzzles. A browser cannot mark the kind lights" in said


@pytest.mark.parametrize(
    ("kind", "engine", "cause"),
    [
        ("lamps", "absent:ENGINE", "No module named 'absent'"),
        ("lamps", "lights:solve", "not an Engine"),
        ("lamps", "lights:ENGINE", "kind is 'lights'"),
    ],
)
def test_broken_kind_is_blamed_on_its_package(cli, kind, engine, cause):
    cli.env = installed(cli.folder, "faulty", {kind: engine})
    refusal = cli("make", kind, status=1).stderr
    assert cause in refusal
    assert "uninstall the package faulty" in refusal


def test_package_can_neither_replace_a_bundled_kind_nor_break_it(cli):
    cli.env = installed(cli.folder, "faulty", {"maze": "lights:ENGINE", "lamps": "absent:ENGINE"})
    assert cli.json("make", "maze")["kind"] == "maze"
    assert "uninstall the package faulty" in cli("serve", "--port", 0, status=1).stderr


def test_two_packages_cannot_share_a_kind(cli):
    for package in ("one", "other"):
        cli.env = installed(cli.folder, package, {"lights": "lights:ENGINE"})
    assert "claims it too" in cli("make", "lights", status=1).stderr
