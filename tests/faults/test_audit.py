"""The fault benchmark's audit passes banks that are right, and each of its checks can fail."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from benchmarks.faults.apps import APPS, STOCK_BANK
from benchmarks.faults.audit import audit
from puzzlemill import Bank

STOCK_JOB = {"kind": "maze", "count": 30, "seed": 6, "rows": 5, "cols": 5}
JOBS = [
    STOCK_JOB | {"bank": STOCK_BANK, "refill": True},
    {"kind": "crossword", "count": 1, "seed": 2, "words": ["cat", "tiger", "rat"]},
    {"kind": "maze", "count": 30, "seed": 1, "rows": 4, "cols": 4},
]


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    """A folder with the banks, the apps' journals, and the undisturbed banks."""
    folder = tmp_path_factory.mktemp("used")
    db = folder / "bank.db"
    with Bank(folder / "undisturbed.db") as undisturbed:
        undisturbed.batch([STOCK_JOB | {"bank": STOCK_BANK, "count": 80}, *JOBS[1:]], workers=1)
    with Bank(db) as bank, Bank(db, STOCK_BANK) as stock:
        bank.batch(JOBS, workers=1)
        apps = {name: app(folder, db, name) for name, app in APPS.items()}
        for name in 3 * ["dealer", "rival", "editor", "mirror"] + ["feed", "dumper"]:
            apps[name].step()
        stock.resume(workers=1)
        apps["mirror"].step()
        apps["feed"].step()
        for app in apps.values():
            app.close()
    return folder


@pytest.fixture
def folder(used, tmp_path):
    return shutil.copytree(used, tmp_path / "run")


def audited(folder):
    return audit(folder, folder / "bank.db", folder / "undisturbed.db", STOCK_JOB)


def execute(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)
        assert connection.total_changes


def test_banks_that_nothing_has_harmed_are_right(folder):
    wrong, seen = audited(folder)
    assert wrong == []
    assert {"deals", "refilled", "retired", "corrected", "dumps", "feed files"} <= seen.keys()


LAST_ENTRY = "rowid = (SELECT max(rowid) FROM entries)"


@pytest.mark.parametrize(
    ("file", "harm", "findings"),
    [
        (
            "bank.db",
            """UPDATE puzzles SET record = replace(record, '"format":1', '"format": 1')""",
            ["bytes are not the undisturbed"],
        ),
        (
            "bank.db",
            "UPDATE puzzles SET corrected_clues = NULL",
            ["bytes are not the undisturbed", "mirror differs"],
        ),
        (
            "bank.db",
            "UPDATE edits SET type = 'retired'",
            ["each edit once", "each change once", "other changes than"],
        ),
        ("bank.db", "UPDATE jobs SET spent = spent + 1", ["its jobs miscount"]),
        ("bank.db", "UPDATE jobs SET refill = refill + 1", ["stock is 30, not 31"]),
        ("bank.db", "DELETE FROM deals WHERE request_key = 'rival 0'", ["gives other puzzles"]),
        ("rival/stock.journal", "INSERT INTO entries SELECT * FROM entries", ["dealt twice"]),
        (
            "dealer/stock.journal",
            "DELETE FROM entries WHERE rowid = 1",
            ["were passed over", "a deal that no dealer"],
        ),
        ("mirror/stock.journal", f"DELETE FROM entries WHERE {LAST_ENTRY}", ["mirror differs"]),
        ("feed/stock.journal", f"DELETE FROM entries WHERE {LAST_ENTRY}", ["feed ended early"]),
        ("feed/stock.journal", "DELETE FROM entries WHERE rowid = 1", ["skips, repeats"]),
        ("feed/stock.journal", "INSERT INTO entries SELECT * FROM entries", ["skips, repeats"]),
    ],
)
def test_harm_to_a_bank_or_to_what_an_app_was_given_is_found(folder, file, harm, findings):
    execute(folder / file, harm)
    wrong, _ = audited(folder)
    for finding in findings:
        assert finding in json.dumps(wrong)


def test_dump_that_is_cut_is_found(folder):
    dump = folder / "dumper" / "stock-0.jsonl"
    dump.write_bytes(dump.read_bytes()[:-100])
    (finding,) = audited(folder)[0]
    assert "does not load" in finding


def test_dump_whose_parts_are_of_different_moments_is_found(folder):
    mixed = shutil.copy(folder / "bank.db", folder / "mixed.db")
    execute(
        mixed,
        """UPDATE puzzles SET retired = 0;
        UPDATE puzzles SET record = replace(record, '"seed":"', '"seed":"1') WHERE position = 2""",
    )
    with Bank(mixed, STOCK_BANK) as bank:
        bank.dump(folder / "dumper" / "stock-0.jsonl")
    wrong = json.dumps(audited(folder)[0])
    for finding in ("other puzzles than", "other edits than its log", "jobs that miscount"):
        assert finding in wrong
