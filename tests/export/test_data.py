"""CSV, ipuz, JSON Lines and the record's schema."""

import csv
import html
import json
from pathlib import Path

import ipuz
import jsonschema
import pytest

import puzzlemill
from puzzlemill.export.schema import record_schema
from tests.support.banks import CROSSWORDS, fill

pytestmark = pytest.mark.xdist_group("exports")

PUBLISHED = Path(__file__).parents[2] / "docs" / "record.schema.json"


def rows_of(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_spreadsheet_would_run_no_cell_and_round_no_seed(mixed, records, tmp_path):
    mixed.export(tmp_path / "bank.csv", "csv")
    for row, record in zip(rows_of(tmp_path / "bank.csv"), records.values(), strict=True):
        assert not [cell for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]
        assert (row["bank"], row["seed"]) == ("'=1+1 <b>", f"'{record['recipe']['seed']}")
        assert json.loads(row["puzzle"]) == record["puzzle"]
        assert puzzlemill.check(record, row["answer"])


def test_value_too_long_for_a_cell_is_left_out_aloud_and_the_row_still_replays(
    bank, tmp_path, caplog
):
    bank.generate("maze", 1, rows=200, cols=200)
    bank.export(tmp_path / "bank.csv", "csv")
    (row,) = rows_of(tmp_path / "bank.csv")
    assert row["puzzle"] == ""
    assert "too long" in caplog.text
    assert puzzlemill.make("maze", row["seed"], rows=200, cols=200)["id"] == row["id"]


def test_ipuz_spells_every_word_by_its_own_numbers_and_cells(mixed, records, tmp_path):
    report = mixed.export(tmp_path, "ipuz")
    assert (report.exported, sum(map(len, report.skipped.values()))) == (2, 6)
    for file in tmp_path.iterdir():
        record, text = records[file.stem], file.read_text()
        is_flat = record["puzzle"]["surface"] == "plane"
        document = ipuz.read(text) if is_flat else json.loads(text)
        clues = document["clues"]["Across"] + document["clues"]["Down"]
        assert ("mirrored row" in document["intro"]) != is_flat
        assert document["puzzlemill:record"]["recipe"] == record["recipe"]
        for clue, placement in zip(clues, record["puzzle"]["placements"], strict=True):
            cells = placement["cells"] if is_flat else [(y - 1, x - 1) for x, y in clue["cells"]]
            assert document["puzzle"][cells[0][0]][cells[0][1]] == clue["number"]
            assert (
                "".join(document["solution"][row][col] for row, col in cells) == placement["word"]
            )
            assert html.unescape(clue["clue"]) == placement["clue"]
            assert "<" not in clue["clue"]


def test_ipuz_keeps_quotes_plain_for_readers_that_parse_no_html(bank, tmp_path):
    clue = 'Sphinx\'s "puzzle"'
    fill(bank, CROSSWORDS | {"count": 1, "words": {"riddle": clue, "dial": clue}})
    bank.export(tmp_path / "out", "ipuz", title=clue)
    (document,) = (ipuz.read(file.read_text()) for file in (tmp_path / "out").iterdir())
    assert document["title"] == document["clues"]["Down"][0]["clue"] == clue


def test_ipuz_warns_of_each_crossword_with_a_word_over_a_seam(bank, tmp_path, caplog):
    glued = CROSSWORDS | {"count": 1, "seed": 2, "surface": "cylinder", "rows": 30, "cols": 30}
    fill(bank, glued | {"cross_seam": False}, glued | {"cross_seam": True})
    flat, crossing = (record["id"] for record in bank)
    bank.export(tmp_path / "out", "ipuz")
    assert f"crosses a seam. One does in: {crossing}." in caplog.text
    assert "edge" not in ipuz.read((tmp_path / "out" / f"{flat}.ipuz").read_text())["intro"]


def test_published_schema_is_current_and_tells_records_from_wrong_ones(records):
    schema = json.loads(PUBLISHED.read_text())
    assert schema == record_schema(), "Run: puzzlemill schema > docs/record.schema.json"
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for record in records.values():
        validator.validate(record)
        assert not validator.is_valid(record | {"puzzle": record["puzzle"] | {"rows": "9"}})
        assert not validator.is_valid(record | {"recipe": record["recipe"] | {"seed": 1}})


def test_corrected_clues_reach_every_format_and_leave_the_record_as_it_was(
    mixed, records, tmp_path, caplog
):
    clues = tmp_path / "clues.csv"
    clues.write_text("word,clue\nICE-CREAM,Frozen treat\nzebra,Not in the bank\n")
    for form in ("csv", "ipuz", "moodle", "svg"):
        mixed.export(tmp_path / form / "out", form, kind="crossword", clues=clues, limit=1)
        (file,) = (path for path in (tmp_path / form).rglob("*") if path.is_file())
        assert "Frozen treat" in file.read_text()
        assert "cold" not in file.read_text()
    assert "zebra" in caplog.text
    mixed.export(tmp_path / "bank.jsonl", kind="crossword", clues=clues, limit=1)
    line = json.loads((tmp_path / "bank.jsonl").read_text())
    assert line.pop("corrected_clues") == {"ICE-CREAM": "Frozen treat"}
    assert line == records[line["id"]] == mixed.get(line["id"])


def test_correction_tells_turkish_words_apart(bank, tmp_path):
    bank.generate("crossword", 1, words={"ilik": "Marrow", "ılık": "Warm"}, language="tr")
    (tmp_path / "clues.csv").write_text("word,clue\nılık,Lukewarm\n")
    bank.export(tmp_path / "bank.csv", "csv", clues=tmp_path / "clues.csv")
    placements = json.loads(rows_of(tmp_path / "bank.csv")[0]["puzzle"])["placements"]
    assert {each["answer"]: each["clue"] for each in placements} == {
        "ilik": "Marrow",
        "ılık": "Lukewarm",
    }
