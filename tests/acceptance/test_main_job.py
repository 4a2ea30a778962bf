"""The main job, end to end: queue, generate, check, store, export, replay."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.commands import Program, wait_until
from tests.support.fixtures import slow

EXAMPLES = Path(__file__).parents[2] / "examples"
BATCH = EXAMPLES / "bank.toml"

pytestmark = pytest.mark.xdist_group("main job")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The example batch, made by one local worker and exported to a file."""
    cli = Program(tmp_path_factory.mktemp("built"))
    jobs = cli.json_lines("batch", BATCH, "--workers", 1, "--json")
    cli("export", "--format", "jsonl", "--out", "bank.jsonl")
    export = (cli.folder / "bank.jsonl").read_bytes()
    records = [json.loads(line) for line in export.splitlines()]
    first = {record["kind"]: record for record in reversed(records)}
    return SimpleNamespace(cli=cli, jobs=jobs, export=export, records=records, first=first)


def write_records(cli, built, *records):
    shutil.copytree(built.cli.folder / "bank.jsonl.words", cli.folder / "records.words")
    (cli.folder / "records").write_text("".join(json.dumps(record) + "\n" for record in records))


def test_batch_stores_every_puzzle_asked_for_in_order(built):
    assert [job["state"] for job in built.jobs] == ["done"] * 5
    released = "id bank kind seed state count stored attempts rejected"
    assert " ".join(built.jobs[0]).startswith(released)
    kinds = [job["kind"] for job in built.jobs for _ in range(job["count"])]
    assert [(r["position"], r["kind"]) for r in built.records] == list(enumerate(kinds, 1))
    assert built.first["crossword"]["puzzle"]["surface"] == "mobius"
    assert built.cli.json("jobs", "--json") == built.jobs


def test_two_local_workers_make_the_same_bytes(built, cli):
    cli("batch", BATCH, "--workers", 2)
    assert cli.export() == built.export


def test_two_celery_workers_on_redis_and_postgresql_make_the_same_bytes(
    built, cli, redis, postgres
):
    cli.env = {"PUZZLEMILL_BROKER": redis.url, "PUZZLEMILL_DB": postgres.new_database()}
    workers = [cli.start("worker", "--concurrency", 1) for _ in range(2)]
    wait_until(lambda: all("Ready" in worker.log() for worker in workers))
    cli("batch", BATCH)
    assert cli.export() == built.export
    assert all("accepted" in worker.log() for worker in workers)
    assert "none differed" in cli("verify").stdout


def test_asking_again_changes_nothing(built):
    assert built.cli.json_lines("batch", BATCH, "--json") == built.jobs
    assert built.cli.export() == built.export


@pytest.mark.slow
def test_100_and_then_200_is_200(cli):
    for count, db in [(100, "steps.db"), (200, "steps.db"), (200, "once.db")]:
        job = cli.json("generate", "maze", "--count", count, "--seed", 7, "--db", db, "--json")
        assert (job["id"], job["stored"]) == (1, count)
    assert cli.export(PUZZLEMILL_DB="steps.db") == cli.export(PUZZLEMILL_DB="once.db")


@pytest.mark.slow
def test_picked_seed_is_printed_and_makes_the_same_bank_again(cli):
    seed = cli("generate", "maze", "--count", 3).stderr.split("seed ")[1].split()[0]
    cli("--db", "again.db", "generate", "maze", "--count", 3, "--seed", seed)
    assert cli.export(PUZZLEMILL_DB="again.db") == cli.export()


def test_job_with_too_few_puzzles_to_find_ends_short_and_says_why(cli):
    result = cli("generate", "maze", "--rows", 2, "--cols", 2, "--count", 1000, "--json", status=1)
    job = json.loads(result.stdout)
    # The four 2×2 mazes are each other's mirror images.
    assert (job["state"], job["stored"]) == ("short", 1)
    assert job["rejected"] == {"duplicate": job["attempts"] - 1}
    assert "in a row gave no new puzzle" in result.stderr


def test_every_exported_record_replays_with_no_database_under_another_hash_seed(built, cli):
    fresh = cli.json_lines("replay", "--file", built.cli.folder / "bank.jsonl", PYTHONHASHSEED=99)
    placed = [record | {"bank": "default", "position": n} for n, record in enumerate(fresh, 1)]
    assert placed == built.records
    assert list(cli.folder.iterdir()) == []


def test_altered_records_are_named_as_mismatches_and_the_rest_still_replay(built, cli):
    def altered(kind, part, **changes):
        return built.first[kind] | {part: built.first[kind][part] | changes}

    maze, crossword = built.first["maze"], built.first["crossword"]
    records = [
        altered("maze", "puzzle", grid=maze["puzzle"]["grid"][::-1]),
        altered("crossword", "puzzle", grid=crossword["puzzle"]["grid"][::-1]),
        *(altered(kind, "recipe", seed="5") for kind in built.first),
        altered("maze", "solution", moves=maze["solution"]["moves"][::-1]),
        altered("snake", "solution", moves="R"),
        maze | {"digest": "0" * 64},
    ]
    write_records(cli, built, *records, altered("maze", "grade", score=1, version=0))
    said = cli("replay", "--file", "records", status=1).stderr
    assert [line.split()[1] for line in said.splitlines()[:-1]] == [r["id"] for r in records]
    assert f"Replayed {len(records) + 1} records: {len(records)} differed" in said


def test_record_without_its_word_list_names_it_and_replays_from_the_original(built, cli):
    record = built.first["crossword"]
    (cli.folder / "record.json").write_text(json.dumps(record, indent=2), encoding="utf-16")
    refusal = cli("replay", "--file", "record.json", status=2).stderr
    assert record["recipe"]["params"]["words"] in refusal
    words = ["--words", EXAMPLES / "words" / "animals.csv"]
    assert cli.json("replay", "--file", "record.json", *words)["id"] == record["id"]
    assert cli.json("make", "--recipe", "record.json", *words)["id"] == record["id"]


@pytest.mark.parametrize("kind", [slow("maze"), "crossword", slow("snake")])
def test_stored_puzzle_can_be_shown_replayed_remade_solved_and_marked(built, kind):
    cli, record = built.cli, built.first[kind]
    puzzle_id, recipe = record["id"], record["recipe"]
    assert cli.json("list", "--kind", kind, "--json")[0]["id"] == puzzle_id
    assert cli.json("show", puzzle_id, "--format", "json") == record
    assert cli("show", puzzle_id).stdout != cli("show", puzzle_id, "--solution").stdout
    assert cli.json("replay", puzzle_id)["puzzle"] == record["puzzle"]
    assert cli.json("make", "--recipe", "-", stdin=json.dumps(recipe))["id"] == puzzle_id
    flags = [f"--generator={recipe['generator']}", f"--seed={recipe['seed']}"]
    for name, value in recipe["params"].items():
        flag = name.replace("_", "-")
        if value is True or (value is not None and value is not False):
            flags.append(f"--{flag}" if value is True else f"--{flag}={value}")
    assert cli.json("make", kind, *flags)["id"] == puzzle_id

    solution = cli.json("solve", kind, "-", stdin=json.dumps(record["puzzle"]))
    placements = record["puzzle"].get("placements", [])
    entries = {f"{each['number']} {each['direction']}": each["word"] for each in placements}
    right = solution.get("moves") or json.dumps(entries)
    wrong = right[:-1] if "moves" in solution else json.dumps(entries | {min(entries): "X"})
    assert cli("check", puzzle_id, right).stdout.startswith("Right")
    assert cli("check", puzzle_id, wrong, status=1).stdout.startswith("Wrong")


def test_verify_names_each_damaged_or_missing_puzzle(built, cli):
    with closing(sqlite3.connect(built.cli.folder / "puzzlemill.db")) as source:
        source.execute("VACUUM INTO ?", [str(cli.folder / "puzzlemill.db")])
    with closing(sqlite3.connect(cli.folder / "puzzlemill.db")) as copy:
        copy.executescript("""
            UPDATE puzzles SET record = json_set(record, '$.recipe.seed', '1') WHERE position = 3;
            UPDATE puzzles SET record = '{"format": 1}' WHERE position = 50;
            UPDATE puzzles SET fingerprint = x'00' WHERE position = 60;
            DELETE FROM puzzles WHERE position IN (210, 380);
        """)
    said = cli("verify", "--workers", 2, status=1).stdout
    named = [line.split(". ")[0] for line in said.splitlines()[:-1]]
    assert named == [
        f"Mismatch: {built.records[2]['id']} (position 3)",
        f"Mismatch: {built.records[49]['id']} (position 50)",
        f"Mismatch: {built.records[59]['id']} (position 60)",
        "Mismatch: no id (position 210)",
        "Mismatch: no id (position 380)",
    ]


def test_export_takes_filters_and_a_cursor(built):
    flags = ["--kind", "maze", "--after", 198, "--limit", 3]
    result = built.cli("export", "--format", "jsonl", "--out", "-", *flags)
    assert [json.loads(line)["position"] for line in result.stdout.splitlines()] == [199, 200, 271]
    assert "--after 271" in result.stderr


@pytest.mark.slow
def test_demo_shows_and_replays_each_kind(tmp_path):
    demo = [sys.executable, EXAMPLES / "demo.py"]
    result = subprocess.run(demo, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert result.stderr.count("Replayed 1 record: none differed") == 3
    assert len(list(tmp_path.glob("demo/*.svg"))) == 3
    assert (tmp_path / "demo" / "booklet.pdf").read_bytes().startswith(b"%PDF")
    assert "book.pdf: 36 puzzles on" in result.stdout
