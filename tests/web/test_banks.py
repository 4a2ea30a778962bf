import hashlib
import io
import json
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

import puzzlemill
from puzzlemill import Bank
from puzzlemill.export.formats import FORMATS
from tests.web.conftest import PETS

pytestmark = pytest.mark.xdist_group("web")


@pytest.fixture(scope="module")
def graded(site):
    site.fill(kind="snake", count=2, seed=1, bank="graded")
    site.fill(kind="maze", count=300, seed=1, rows=12, cols=12, bank="graded")
    return site.get("/banks/graded/puzzles", limit=1000)["puzzles"]


def test_bank_counts_its_puzzles_by_kind_and_band(site, graded):
    bank = site.get("/banks/graded")
    counted = {
        (kind, band): n for kind, row in bank.pop("bands").items() for band, n in row.items()
    }
    assert +Counter(counted) == Counter((r["kind"], r["grade"]["difficulty"]) for r in graded)
    assert bank == {
        "name": "graded",
        "puzzles": 302,
        "kinds": {"maze": 300, "snake": 2},
        "unfinished": 0,
    }
    assert bank in site.get("/banks")["banks"]


def test_filtered_feed_gives_each_match_once_and_its_cursor_never_goes_back(site, graded):
    pulled, page = [], {"puzzles": True, "next": 0}
    while page["puzzles"]:
        page = site.get("/banks/graded/puzzles", difficulty="medium", after=page["next"], limit=7)
        pulled += page["puzzles"]
    assert pulled == [record for record in graded if record["grade"]["difficulty"] == "medium"]
    assert 7 < len(pulled) < 302
    assert page["next"] == 302
    assert site.get("/banks/graded/puzzles", after=999) == {"puzzles": [], "next": 999}
    assert site.get("/banks/graded/puzzles") == {"puzzles": graded[:100], "next": 100}


@pytest.fixture(scope="module")
def flat_bank(site):
    """One of each kind on the plane, of which every format can take something."""
    for job in ({"kind": "maze"}, {"kind": "crossword", "words": PETS}, {"kind": "snake"}):
        site.fill(**job, bank="flat", count=1, seed=2)
    return "flat"


@pytest.mark.parametrize("form", FORMATS)
def test_download_is_what_export_writes(site, flat_bank, form, tmp_path):
    response = site.http.get(f"/banks/{flat_bank}/export", params={"format": form})
    with Bank(site.cli.folder / "puzzlemill.db", flat_bank) as bank:
        out = tmp_path / "out"
        report = bank.export(out / "worksheet.pdf" if form == "worksheet" else out, form)
    if out.is_dir():
        with ZipFile(io.BytesIO(response.content)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        files = filter(Path.is_file, out.rglob("*"))
        assert parts == {file.relative_to(out).as_posix(): file.read_bytes() for file in files}
    else:
        assert response.content == out.read_bytes()
    told = [int(response.headers[f"Puzzlemill-{name}"]) for name in ("Exported", "Skipped", "Next")]
    assert told == [report.exported, 3 - report.exported, 3]
    warnings = json.loads(response.headers["Puzzlemill-Warnings"])
    assert len(warnings) == len(report.skipped) + (form == "jsonl")
    assert response.headers["Content-Disposition"].startswith(f'attachment; filename="{flat_bank}')


def test_records_say_that_they_need_their_word_lists_and_replay_with_them(site, records, cli):
    assert "word_lists=true" in site.http.get("/banks/mixed/export").headers["Puzzlemill-Warnings"]
    with ZipFile(io.BytesIO(site.http.get("/banks/mixed/export?word_lists=true").content)) as both:
        both.extractall(cli.folder)
    replayed = cli.json_lines("replay", "--file", "bank.jsonl")
    assert [record["id"] for record in replayed] == [record["id"] for record in records.values()]


def test_download_too_long_to_wait_for_is_refused_not_cut_short(site):
    site.finished(site.post("/jobs", kind="maze", rows=5, cols=5, count=2001, bank="long"))
    refused = site.http.get("/banks/long/export?format=pdf")
    assert (refused.status_code, refused.json()["field"]) == (422, "limit")
    last = site.http.get("/banks/long/export?format=svg&after=1999&limit=5000")
    assert last.headers["Puzzlemill-Exported"] == "2"


def test_download_with_every_puzzle_skipped_is_refused_and_says_how_far_it_came(site, graded):
    refused = site.http.get("/banks/graded/export?format=ipuz&limit=10")
    assert (refused.status_code, refused.headers["Puzzlemill-Next"]) == (422, "10")
    assert "ipuz has no mazes" in refused.json()["detail"]


def test_spreadsheet_is_the_same_list_as_its_text_and_replays_away_from_the_server(site, records):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in PETS.splitlines():
        book.active.append(line.split(","))
    book.save(file)
    stored = site.http.post("/word-lists?filename=pets.xlsx", content=file.getvalue())
    digest = records["crossword"]["recipe"]["params"]["words"]
    assert (stored.status_code, stored.json()["hash"], stored.json()["words"]) == (201, digest, 4)
    assert site.post("/preview", kind="crossword", words=digest)["params"]["words"] == digest

    content = site.http.get(f"/word-lists/{digest}").content
    assert hashlib.sha256(content).hexdigest() == digest
    for words in (json.loads(content), PETS):
        again = puzzlemill.replay(records["crossword"], words=words)
        assert again["puzzle"] == records["crossword"]["puzzle"]


def test_pages_of_word_lists_name_each_once(site):
    uploaded = {
        site.http.post("/word-lists", content=word).json()["hash"] for word in ("ox", "yak")
    }
    site.post("/jobs", kind="crossword", words="animals", count=1, bank="bundled")
    listed, query = [], {"limit": 1}
    while query.get("after", True):
        page = site.get("/word-lists", **query)
        listed, query["after"] = listed + page["word_lists"], page["next"]
    assert listed == site.get("/word-lists")["word_lists"]
    assert listed[0]["name"] == "animals"
    assert set(Counter(each["hash"] for each in listed).values()) == {1}
    assert uploaded <= {each["hash"] for each in listed if each["name"] is None}
    assert site.get(f"/word-lists/{listed[1]['hash']}")["word_list"] == 1


def test_download_takes_new_clues_from_a_stored_list(site, records):
    answer = records["crossword"]["puzzle"]["placements"][0]["answer"]
    clues = site.http.post("/word-lists", content=f"{answer},A new clue\n").json()["hash"]
    line = site.http.get("/banks/mixed/export", params={"clues": clues, "kind": "crossword"}).json()
    assert line["corrected_clues"] == {answer: "A new clue"}
