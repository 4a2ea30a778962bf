"""A server's quick way to read a page gives what the streaming way does, or gives way to it."""

import json
import sqlite3
from array import array
from contextlib import closing

import pytest

from puzzlemill import Bank
from puzzlemill.bank import small_pages
from puzzlemill.bank.banks import get_bank
from puzzlemill.bank.puzzles import read_page
from puzzlemill.bank.small_pages import read_small_page
from puzzlemill.core.settings import Settings
from puzzlemill.generation.selection import Selection
from puzzlemill.services.puzzles import page_of_lines
from puzzlemill.services.store import Store
from tests.support.released import RECORDS, restore


@pytest.fixture
def store(db):
    with Store(Settings.load(db=restore(db)), is_server=True) as store:
        yield store


def test_small_page_is_the_streamed_page(store, db, tmp_path, monkeypatch):
    monkeypatch.setattr(small_pages, "_ROWS_AT_ONCE", 3)
    crossword = next(record for record in RECORDS if record["kind"] == "crossword")
    word = crossword["puzzle"]["placements"][0]["word"]
    (tmp_path / "clues.csv").write_text(f'word,clue\n{word},"A ""quoted"" \\ 猫"\n', "utf-8")
    with Bank(db) as bank:
        assert bank.correct(tmp_path / "clues.csv")
        bank.retire(where="position=2")
    database = store.database
    snapshot = database.read(get_bank, "default")
    beyond = snapshot.size + 8
    for positions in (range(1, beyond), array("q", [5, beyond, 2, crossword["position"], 1])):
        small = database.look_up(read_small_page, snapshot, positions)
        streamed = database.read(read_page, snapshot, positions).puzzles
        assert small == [stored.line() for stored in streamed]
    assert any(stored.corrected_clues for stored in streamed)


@pytest.mark.parametrize("limit", ["_SMALL_RECORD_BYTES", "MOST_PAGE_BYTES"])
def test_page_of_large_records_is_streamed(store, monkeypatch, limit):
    whole = page_of_lines(store, "default", Selection(), 5)
    snapshot = store.database.read(get_bank, "default")
    monkeypatch.setattr(small_pages, limit, 100)
    monkeypatch.setattr(small_pages, "_tab_separated", small_pages._tab_separated.__wrapped__)
    assert store.database.look_up(read_small_page, snapshot, range(1, 6)) is None
    assert page_of_lines(store, "default", Selection(), 5) == whole


@pytest.mark.parametrize("space", ["' '", "char(9)", "char(10)", "char(13)"])
def test_record_that_was_reformatted_gives_the_same_json(tmp_path, space):
    db = restore(tmp_path / "bank.db")
    with Store(Settings.load(db=db), is_server=True) as store:
        before = page_of_lines(store, "default", Selection(), 3).lines
        spaced = f"{space} || '{{' || {space} || substr(record, 2) || {space}"
        with closing(sqlite3.connect(db)) as connection, connection:
            connection.execute(f"UPDATE puzzles SET record = {spaced} WHERE position = 2")
        after = page_of_lines(store, "default", Selection(), 3).lines
    assert list(map(json.loads, after)) == list(map(json.loads, before))


@pytest.mark.parametrize(
    "damage",
    [
        "CAST(x'7bff7d' AS TEXT)",
        "x'7bff7d'",
        "record || x'00'",
        "''",
        "substr(record, 1, 200)",
        "record || char(10) || record",
        "(SELECT record FROM puzzles WHERE position = 1)",
    ],
)
def test_damaged_record_is_passed_over(tmp_path, damage):
    db = restore(tmp_path / "bank.db")
    with Store(Settings.load(db=db), is_server=True) as store:
        first, _, third = page_of_lines(store, "default", Selection(), 3).lines
        with closing(sqlite3.connect(db)) as connection, connection:
            connection.execute(f"UPDATE puzzles SET record = {damage} WHERE position = 2")
        page = page_of_lines(store, "default", Selection(), 3)
    assert (page.lines, len(page.warnings)) == ([first, third], 1)
