"""Parquet: its prompts, its splits, and what `datasets` makes of it."""

import json
import subprocess
import sys

import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzlemill
from puzzlemill import Bank, InputError
from puzzlemill.core.language import Language
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SURFACES
from puzzlemill.export import parquet
from puzzlemill.export.options import WriterOptions
from puzzlemill.export.splits import Splits
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.prompts import prompt_of
from tests.export import prompt_readers
from tests.support.banks import CROSSWORDS, MAZES, PETS, fill

pytestmark = pytest.mark.xdist_group("exports")


def rows_of(file):
    return pyarrow.parquet.read_table(file).to_pylist()


def prompt(record):
    return prompt_of(CheckedPuzzle(record), Language.ENGLISH)


@pytest.mark.parametrize("lang", Language)
def test_answer_scores_one_and_the_prompt_holds_neither_it_nor_the_seed(
    mixed, records, tmp_path, lang
):
    mixed.export(tmp_path / "set", "parquet", lang=lang)
    assert [file.name for file in (tmp_path / "set").iterdir()] == ["data.parquet"]
    rows = rows_of(tmp_path / "set" / "data.parquet")
    for row, record in zip(rows, records.values(), strict=True):
        assert json.loads(row["record"]) == record
        assert puzzlemill.score(row["record"], row["answer"]) == 1
        assert puzzlemill.score(record, row["prompt"]) < 1
        words = [each["word"] for each in record["puzzle"].get("placements", [])]
        secrets = [record["recipe"]["seed"], record["id"], row["answer"], *words]
        assert not [secret for secret in secrets if secret in row["prompt"]]
        assert ("End your reply" in row["prompt"]) == (lang == "en")


@pytest.mark.parametrize(
    "design",
    [
        *({"surface": each} for each in SURFACES),
        *({"surface": each, "generator": "obstacles"} for each in SURFACES),
        *({"tiling": each} for each in ("hex", "triangle", "weave")),
        {"tiling": "circle", "cols": None},
        {"tiling": "hex", "surface": "torus"},
        {"shape": "heart", "rows": 16, "cols": 16},
        {"surface": "torus", "rows": 30, "cols": 30, "braid_percent": 100},
    ],
    ids=str,
)
def test_maze_is_solved_from_its_prompt_alone(design):
    for seed in range(3):
        record = puzzlemill.make("maze", seed, **{"rows": 6, "cols": 8, **design})
        assert puzzlemill.check(record, prompt_readers.route_through(prompt(record))).shortest


def test_prompt_explains_the_squares_outside_a_shape_only_where_there_are_some():
    shaped, whole = (puzzlemill.make("maze", 1, rows=16, shape=each) for each in ("heart", None))
    assert "## is no part of the maze" in prompt(shaped)
    assert "#" not in prompt(whole)


@pytest.mark.parametrize("design", [{}, {"generator": "shift"}, {"generator": "marathon"}], ids=str)
def test_snake_is_read_back_from_its_prompt_alone(design):
    record = puzzlemill.make("snake", 1, **design)
    text, puzzle = prompt(record), record["puzzle"]
    walls = [list(at) for at, symbol in prompt_readers.board_in(text).items() if symbol == "#"]
    assert walls == puzzle["walls"]
    assert prompt_readers.squares_in(text, "The snake, ") == puzzle["body"]
    assert prompt_readers.squares_in(text, "The foods, ") == (puzzle["foods"] or None)
    assert prompt_readers.squares_in(text, "The outline, ") == puzzle["target"]


@pytest.mark.parametrize("surface", SURFACES)
def test_crossword_entries_are_found_from_its_prompt_alone(surface):
    record = puzzlemill.make("crossword", 1, words=PETS, rows=9, cols=9, surface=surface, given=1)
    placements = record["puzzle"]["placements"]
    assert prompt_readers.entry_lengths(prompt(record)) == {
        f"{each['number']} {each['direction']}": len(each["cells"]) for each in placements
    }
    assert all(each["clue"] in prompt(record) for each in placements)


def test_mirrored_copies_in_other_banks_fall_in_the_same_split(tmp_path):
    splits, ids = {}, {}
    for seed, split in enumerate(["train=50,test=50", "test=0.5, train=0.5"]):
        with Bank(tmp_path / f"{seed}.db") as bank:
            fill(bank, {"kind": "maze", "rows": 3, "cols": 3, "count": 15, "seed": seed})
            bank.export(tmp_path / str(seed), "parquet", split=split)
        for name in ("train", "test"):
            for row in rows_of(tmp_path / str(seed) / f"{name}.parquet"):
                splits.setdefault(row["fingerprint"], set()).add(name)
                ids.setdefault(row["fingerprint"], set()).add(row["id"])
    assert any(len(copies) > 1 for copies in ids.values())
    assert {tuple(names) for names in splits.values()} == {("train",), ("test",)}


@given(st.binary(min_size=16, max_size=16), st.integers(1, 49))
def test_larger_test_split_keeps_every_puzzle_of_a_smaller_one(fingerprint, percent):
    smaller = Splits(f"train={100 - percent},test={percent}").of(fingerprint)
    larger = Splits(f"train={90 - percent},validation=9,test={percent + 1}").of(fingerprint)
    assert smaller == "train" or larger == "test"


def test_splits_cut_the_fingerprints_at_their_shares():
    splits = Splits("train=80,validation=7.5,test=12.5")
    found = [splits.of(bytes([first]) * 16) for first in (0, 31, 32, 235, 236, 255)]
    assert found == ["test", "test", "train", "train", "validation", "validation"]


@pytest.mark.parametrize(
    ("split", "cause"),
    [
        ("train=90,test=20", "add up to 110"),
        ("train=50,Train=50", "named twice"),
        ("train=100,test=0", "share of 0"),
        ("../x=100", "not a split"),
        ("train", "not a split"),
        ("all=100", "named all"),
        ("a=1," * 100_000, "at most 20"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_split_is_refused_with_the_cause(split, cause):
    with pytest.raises(InputError, match=cause):
        WriterOptions.parse({"split": split}, Sources())


def test_rows_are_written_in_groups_as_they_come(bank, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "_ROW_GROUP_CHARACTERS", 5000)
    fill(bank, {**MAZES, "count": 20})
    bank.export(tmp_path / "set", "parquet")
    file = pyarrow.parquet.ParquetFile(tmp_path / "set" / "data.parquet")
    assert (file.metadata.num_rows, file.num_row_groups > 3) == (20, True)


def test_corrections_reach_the_prompt_and_the_record(bank, tmp_path):
    fill(bank, {**CROSSWORDS, "count": 1, "require_all": True})
    bank.correct({"parrot": "It squawks"})
    bank.export(tmp_path / "set", "parquet")
    (row,) = rows_of(tmp_path / "set" / "data.parquet")
    assert ("It squawks" in row["prompt"], "It talks" in row["prompt"]) == (True, False)
    assert puzzlemill.replay(json.loads(row["record"]), PETS)["id"] == row["id"]


def test_datasets_loads_every_export_with_no_options(bank, tmp_path, caplog):
    fill(bank, {**MAZES, "count": 30, "seed": 1}, {**CROSSWORDS, "count": 2, "seed": 1})
    exports = {
        "whole": (None, ["train"]),
        "usual": ({"train": 70, "test": 30}, ["test", "train"]),
        "unusual": ("train=50,holdout=50", ["holdout", "train"]),
        "sparse": ("train=99.9999,test=0.0001", ["train"]),
        "reused": (None, ["train"]),
    }
    bank.export(tmp_path / "reused", "parquet", split="train=50,test=50", limit=20)
    for name, (split, _) in exports.items():
        bank.export(tmp_path / name, "parquet", split=split)
    assert "No puzzle fell in test" in caplog.text
    assert "also holds test.parquet and train.parquet" in caplog.text
    load = "for folder in sys.argv[1:]: print(json.dumps(datasets.load_dataset(folder).num_rows))"
    printed = subprocess.check_output(
        [sys.executable, "-c", f"import datasets, json, sys\n{load}", *exports],
        cwd=tmp_path,
        env={"HF_HOME": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1"},
    )
    for line, (_, names) in zip(printed.splitlines(), exports.values(), strict=True):
        counts = json.loads(line)
        assert (sorted(counts), sum(counts.values())) == (names, 32)


def test_shares_may_be_worked_out_in_floats():
    options = WriterOptions.parse({"split": {"train": 0.7, "test": 1 - 0.7}}, Sources())
    assert options.split == "train=0.7,test=0.3"
