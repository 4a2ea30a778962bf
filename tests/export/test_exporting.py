"""Exporting, whatever the format: damaged records, feeds, and requests that cannot be met."""

import json
import os
from contextlib import suppress

import pytest
from sqlalchemy import text

from puzzlemill import Bank, InputError, ServiceError
from puzzlemill.export.formats import FORMATS
from puzzlemill.services.exports import ExportRequest, export_bank
from puzzlemill.services.steps import finish
from puzzlemill.services.store import Store
from tests.support.commands import Program, wait_until

pytestmark = pytest.mark.xdist_group("exports")

SMALL = {"rows": 5, "cols": 5, "seed": 1}


@pytest.fixture(scope="module")
def one_maze(tmp_path_factory):
    """The program, in a folder whose bank holds one maze."""
    cli = Program(tmp_path_factory.mktemp("one-maze"))
    cli("generate", "maze", "--count", 1)
    return cli


@pytest.fixture(scope="module")
def one_retired(tmp_path_factory):
    with Bank(tmp_path_factory.mktemp("one-retired") / "bank.db") as bank:
        bank.generate("crossword", 1, words={"cat": "Pet", "tack": "Pin"})
        bank.retire(next(iter(bank))["id"])
        yield bank


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def positions(path):
    return [json.loads(line)["position"] for line in path.read_text().splitlines()]


@pytest.mark.parametrize("format", FORMATS)
def test_retired_puzzle_is_marked_in_jsonl_and_left_out_elsewhere(one_retired, tmp_path, format):
    (record,) = one_retired
    report = one_retired.export(tmp_path / "out" / "it", format)
    written = b"".join(contents(tmp_path / "out").values())
    assert (report.exported, report.retired) == ((1, 0) if format == "jsonl" else (0, 1))
    assert (
        (record["id"].encode() in written) == (b'"retired":true' in written) == (format == "jsonl")
    )


@pytest.mark.parametrize("format", ["csv", "svg"])
def test_record_with_a_wrong_key_is_named_and_the_others_are_exported(
    database, db, tmp_path, format
):
    with Bank(db) as bank:
        bank.generate("maze", 3, **SMALL)
        record = list(bank)[1]
        record["solution"]["length"] += 1
        spoil = text("UPDATE puzzles SET record = :record WHERE position = 2")
        database.write(lambda connection: connection.execute(spoil, {"record": json.dumps(record)}))
        report = bank.export(tmp_path / "out" / "it", format)
    assert (report.exported, *report.skipped.values()) == (2, [record["id"]])
    assert record["id"].encode() not in b"".join(contents(tmp_path / "out").values())
    assert record["id"] not in str(contents(tmp_path / "out").keys())


def test_feed_neither_repeats_nor_skips_while_workers_are_writing(cli, db, tmp_path):
    with Bank(db) as bank:
        bank.generate("maze", 1, rows=9, cols=9, seed=1)
        words = ["--rows", 9, "--cols", 9, "--seed", 1, "--count", 30_000, "--db", db]
        producer, fed, sizes = cli.start("generate", "maze", *words, "--workers", 2), [], set()
        while len(fed) < 30_000:
            assert producer.poll() in (None, 0)
            sizes.add(len(bank))
            report = bank.export(tmp_path / "new.jsonl", feed="nightly", limit=7000)
            fed += positions(tmp_path / "new.jsonl")
            assert report.next == len(fed)
    assert fed == list(range(1, 30_001))
    assert len(sizes) > 2


def test_feed_keeps_to_its_filters_and_can_be_set_back(bank, tmp_path):
    bank.generate("maze", 4, **SMALL)
    out, feed = tmp_path / "new.jsonl", {"feed": "school", "kind": "maze"}
    assert [bank.export(out, **feed).exported for _ in range(2)] == [4, 0]
    assert positions(out) == []
    with pytest.raises(InputError, match="is for format='jsonl' kind='maze'"):
        bank.export(out, feed="school")
    with pytest.raises(InputError, match="would skip"):
        bank.export(out, after=9, **feed)
    assert bank.export(out, after=1, limit=1, **feed).next == 2
    bank.export(out, **feed)
    assert positions(out) == [3, 4]


def test_feed_stays_where_it_is_when_every_puzzle_is_skipped(bank, tmp_path):
    bank.generate("maze", 2, **SMALL)
    assert bank.export(tmp_path / "quiz", "moodle", feed="school", question="entries").next == 0
    assert bank.export(tmp_path / "quiz", "moodle", feed="school").exported == 2


def test_standard_output_by_name_gets_only_the_records_and_an_empty_export_replays(cli, bank):
    bank.generate("maze", 2, **SMALL)
    assert cli.json_lines("export", "--out", "/dev/stdout") == list(bank)
    assert "Replayed 0 records" in cli("replay", "--file", "-", stdin="").stderr


def test_second_export_of_a_feed_is_refused_while_the_first_runs_and_nothing_is_lost(db, tmp_path):
    out = tmp_path / "new.jsonl"
    with Bank(db) as bank, Store.open(db=db) as store:
        bank.generate("maze", 4, **SMALL)
        first = export_bank(store, bank.name, ExportRequest.read(out, {"feed": "school"}))
        next(first)
        bank.generate("maze", 9, **SMALL)
        with pytest.raises(ServiceError, match="Another export of the feed 'school' is under way"):
            bank.export(out, feed="school")
        assert bank.export(tmp_path / "other.jsonl", feed="another").exported == 9
        finish(first)
        assert positions(out) == [1, 2, 3, 4]
        bank.export(out, feed="school")
        assert positions(out) == [5, 6, 7, 8, 9]


def test_feed_is_free_again_when_its_export_is_killed(cli, db, tmp_path):
    with Bank(db) as bank:
        bank.generate("maze", 500, seed=1)
        os.mkfifo(pipe := tmp_path / "pipe.jsonl")
        cli.start("export", "--out", pipe, "--feed", "school", "--db", db)

        def is_free():
            with suppress(ServiceError):
                return bank.export(tmp_path / "probe.jsonl", feed="school", limit=0)

        # The export opens the pipe with the lock held, and then writes more than a pipe holds.
        with pipe.open("rb"):
            assert not is_free()
            cli.stop_all()
        wait_until(is_free)
        assert bank.export(tmp_path / "new.jsonl", feed="school").exported == 500


def test_feed_with_a_limit_gets_past_puzzles_that_its_format_skips(bank, tmp_path):
    bank.generate("maze", 5, **SMALL)
    bank.generate("crossword", 3, seed=1, words="animals", word_count=4, effort=10)
    reports = [bank.export(tmp_path / "out", "ipuz", feed="n", limit=2) for _ in range(2)]
    assert [(each.exported, each.next) for each in reports] == [(2, 7), (1, 8)]


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        ("--format moodle --out -", 2, "Only jsonl and csv"),
        ("--format moodle --out puzzlemill.db", 2, "is a file"),
        ("--out quiz.zip", 2, "which --format"),
        ("--format pdf --out .", 2, "is a folder"),
        ("--format pdf --out x --per-page 3", 2, "should be 1, 2, 4 or 6"),
        ("--format qti --out x --question fewest", 2, "Did you mean 'fewest-moves'"),
        ("--format ipuz --out x", 1, "Skipped 1 puzzle. The format ipuz has no mazes"),
        ("--format csv --out /dev/full", 3, "No space left"),
    ],
)
def test_export_that_cannot_be_made_says_why(one_maze, flags, status, cause):
    assert cause in one_maze("export", *flags.split(), status=status).stderr


@pytest.mark.parametrize(("name", "opening"), [("a.PDF", b"%PDF"), ("a.csv", b"\xef\xbb\xbfb")])
def test_files_name_says_its_format_unless_one_is_given(bank, tmp_path, name, opening):
    bank.generate("maze", 1, rows=4, cols=4)
    bank.export(tmp_path / name)
    assert (tmp_path / name).read_bytes()[:4] == opening
    bank.export(tmp_path / name, "jsonl")
    assert (tmp_path / name).read_bytes()[:1] == b"{"


@pytest.mark.parametrize(
    ("name", "opening"), [("a.csv", b"\xef\xbb\xbfbank,"), ("a.jsonl", b"{"), ("a.zip", b"PK")]
)
def test_name_of_a_file_gives_its_format_beside_word_lists(one_retired, tmp_path, name, opening):
    one_retired.export(tmp_path / name, word_lists=True)
    assert (tmp_path / name).read_bytes().startswith(opening)


def test_list_of_corrections_that_has_no_clues_is_warned_of(one_retired, tmp_path, caplog):
    (tmp_path / "words.txt").write_text("cat\ntack\n")
    one_retired.export(tmp_path / "a.csv", clues=tmp_path / "words.txt")
    assert "has words but no clues" in caplog.text


def test_place_that_cannot_be_used_is_an_error_of_ours(one_retired, tmp_path):
    with pytest.raises(InputError, match="Give a path or a file"):
        one_retired.export(None)
    with pytest.raises(ServiceError, match="name too long"):
        one_retired.export(tmp_path / ("a" * 300))
    with pytest.raises(InputError, match="name too long"):
        one_retired.load(tmp_path / ("a" * 300))
