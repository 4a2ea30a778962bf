"""The reading options reach every place that reads a list, and no recipe."""

import json
import shutil

import pytest

import puzzlemill
from puzzlemill.core.sources import Sources
from puzzlemill.engines.crossword import ENGINE
from puzzlemill.generation.design import Design
from tests.support.web import Site

FISH = {"balık": "Suda yaşar", "kalkan": "Yassı", "alabalık": "Derede yaşar"}
TEXT = "tür!açıklama!not\n" + "".join(
    f"{word}!{clue}!çok uzun bir not\n" for word, clue in FISH.items()
)
OPTIONS = {"encoding": "cp1254", "separator": "!", "header": True, "clue_column": "açıklama"}
OPTIONS |= {"word_column": 1}
FLAGS = ["--encoding", "cp1254", "--separator", "!", "--header", "--clue-column", "açıklama"]
FLAGS += ["--word-column", 1]
JOB = {"seed": 1, "language": "tr"}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "fish.txt").write_text(TEXT, "cp1254")
    return tmp_path / "fish.txt"


@pytest.fixture(scope="module")
def record():
    return puzzlemill.make("crossword", words=FISH, **JOB)


def test_file_with_options_gives_the_record_of_its_words_and_replays(file, record):
    assert puzzlemill.make("crossword", words=file, **JOB, **OPTIONS) == record
    assert puzzlemill.replay(record, file, **OPTIONS) == record
    with pytest.raises(puzzlemill.InputError, match=r"is not here.*Check how .* was read"):
        puzzlemill.replay(record, file)


@pytest.mark.parametrize("generator", ENGINE.generators, ids=lambda each: each.name)
def test_no_option_enters_a_recipe(generator):
    given = {**generator.examples[0], "generator": generator.name}
    plain = Design.ask("crossword", given, Sources())
    with_options = Design.ask("crossword", given | {"encoding": "ascii", "sheet": 2}, Sources())
    assert json.dumps(with_options.written_params) == json.dumps(plain.written_params)


def test_options_do_not_make_another_job_and_reach_export_and_load(tmp_path, file, record):
    with puzzlemill.Bank(tmp_path / "bank.db") as bank:
        job = bank.generate("crossword", 1, words=FISH, workers=1, **JOB)
        assert bank.generate("crossword", 1, words=file, workers=1, **JOB, **OPTIONS).id == job.id
        stored = bank.store_words(file, language="tr", **OPTIONS)
        assert (stored["hash"], stored["warnings"]) == (record["recipe"]["params"]["words"], [])
        bank.export(tmp_path / "out.jsonl", clues=file, **OPTIONS | {"clue_column": 3})
        bank.export(tmp_path / "plain.jsonl")
    shutil.rmtree(tmp_path / "plain.jsonl.words")
    with puzzlemill.Bank(tmp_path / "other.db") as other:
        other.load(tmp_path / "plain.jsonl", file, **OPTIONS)
        assert len(list(other)) == 1
    line = json.loads((tmp_path / "out.jsonl").read_text("utf-8"))
    assert set(line["corrected_clues"].values()) == {"çok uzun bir not"}


def test_commands_tell_how_a_file_was_read_and_take_the_options(cli, file, record):
    shown = cli("words", "show", file)
    assert shown.stderr.startswith("Encoding: Windows-1252. If letters are wrong, name the right")
    assert shown.stdout.startswith("WORD")
    assert "--" not in cli("words", "show", file, "--language", "tr", *FLAGS).stderr
    (cli.folder / "record.json").write_text(json.dumps(record))
    assert cli.json("replay", "--file", "record.json", "--words", file, *FLAGS) == record
    job = {"kind": "crossword", "count": 1, "words": "fish.txt", **JOB, **OPTIONS}
    del job["encoding"], job["clue_column"]
    (cli.folder / "batch.json").write_text(json.dumps([job]))
    told = cli("batch", "batch.json").stderr
    assert "Check how fish.txt was read. Encoding: Windows-1252." in told
    assert "use --clue-column 3" in told


def test_upload_gives_its_account_each_time_and_takes_the_options(tmp_path, record):
    data = TEXT.encode("cp1254")
    with Site(tmp_path, "--workers", 1) as site:
        first, again = (site.http.post("/word-lists", content=data).json() for _ in range(2))
        query = {"language": "tr", **OPTIONS}
        settled = site.http.post("/word-lists", params=query, content=data).json()
        damaged = site.http.post("/word-lists", content=b"PK\x03\x04 cut short")
    assert first == again
    assert "Encoding: Windows-1252" in first["warnings"][0]
    assert (settled["hash"], settled["warnings"]) == (record["recipe"]["params"]["words"], [])
    assert 'Clues: column 2 ("açıklama").' in settled["account"]
    assert damaged.status_code == 422
