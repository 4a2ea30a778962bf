import io
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import puzzlemill
from puzzlemill.engines import engine_for

WORDS = [["planet", "Earth, for one"], ["comet", "Icy visitor"], ["meteor", "Shooting star"]]


def test_make_gives_what_the_command_line_gives(cli):
    record = puzzlemill.make("maze", seed=5, rows=4, surface="klein")
    assert record == cli.json("make", "maze", "--seed", 5, "--rows", 4, "--surface", "klein")
    assert puzzlemill.replay(record) == record
    assert puzzlemill.check(record, record["solution"]["moves"].lower()).shortest
    assert not puzzlemill.check(record, "")
    assert list(cli.folder.iterdir()) == []


@pytest.mark.parametrize("kind", ["maze", "crossword", "snake"])
def test_make_gives_the_band_asked_for_and_a_recipe_that_stands_alone(kind):
    records = [puzzlemill.make(kind, seed, difficulty="medium") for seed in range(4)]
    assert len({record["id"] for record in records}) == 4
    for record in records:
        recipe = record["recipe"]
        assert record["grade"]["difficulty"] == "medium"
        for band in (None, "medium"):
            given = {"generator": recipe["generator"], "difficulty": band, **recipe["params"]}
            assert puzzlemill.make(kind, recipe["seed"], **given) == record


def test_make_goes_past_a_seed_of_another_band_and_says_where_it_stopped(cli):
    size = {"rows": 12, "cols": 12, "generator": "wilson"}
    bands = {puzzlemill.make("maze", n, **size)["grade"]["difficulty"]: n for n in range(200)}
    (wanted, _), (_, seed), *_ = bands.items()
    flags = [f"--{name}={value}" for name, value in size.items()]
    result = cli("make", "maze", "--seed", seed, "--difficulty", wanted, *flags)
    record = json.loads(result.stdout)
    assert record["grade"]["difficulty"] == wanted
    assert f"Seed {record['recipe']['seed']}" in result.stderr
    with pytest.raises(puzzlemill.NoPuzzleError, match="No expert maze"):
        puzzlemill.make("maze", 1, difficulty="expert", rows=2, cols=2)


def test_draw_gives_what_the_command_line_prints(cli):
    record = puzzlemill.make("crossword", 1, words="space")
    command = ["make", "crossword", "--seed", 1, "--words", "space", "--lang", "zh"]
    text = puzzlemill.draw(record, "text", lang="zh")
    assert "横向" in text
    assert cli(*command, "--format", "text").stdout == text
    assert puzzlemill.draw(record) != puzzlemill.draw(record, solution=True)
    assert puzzlemill.draw(record, "png").startswith(b"\x89PNG")
    with pytest.raises(puzzlemill.InputError, match=r"absent\.ttf"):
        puzzlemill.draw(record, "png", font="absent.ttf")
    with pytest.raises(puzzlemill.InputError, match="Only the format svg"):
        puzzlemill.draw(record, "png", animate=True)


def test_bank_reaches_another_banks_job_only_if_it_queued_the_job(bank, tmp_path):
    job = bank.generate("maze", 1, bank="other", no_wait=True)
    with puzzlemill.Bank(tmp_path / "puzzlemill.db") as stranger:
        for reach in (stranger.job, stranger.cancel):
            with pytest.raises(puzzlemill.NotFoundError, match="in the bank 'other'"):
                reach(job.id)
    assert (bank.job(job.id), bank.jobs()) == (job, [])
    assert bank.cancel(job.id).state == "cancelled"


def test_export_goes_to_a_path_an_open_file_or_standard_output(
    bank, tmp_path, monkeypatch, capsysbinary
):
    monkeypatch.chdir(tmp_path)
    bank.generate("maze", 2, seed=1)
    for out in ("out.jsonl", "-", memory := io.BytesIO()):
        assert bank.export(out).exported == 2
    assert capsysbinary.readouterr().out == memory.getvalue() == Path("out.jsonl").read_bytes()
    assert not Path("-").exists()
    with pytest.raises(puzzlemill.InputError, match="'wb'"):
        bank.export(io.StringIO())


def test_replay_raises_on_a_mismatch():
    record = puzzlemill.make("maze", seed=5)
    record["recipe"]["seed"] = "6"
    with pytest.raises(puzzlemill.MismatchError, match="see grid"):
        puzzlemill.replay(record)


def test_replay_refutes_a_false_claim_of_proof():
    snake = puzzlemill.make("snake", seed=1, generator="marathon", rows=6, cols=6, foods=3)
    engine = engine_for("snake")
    roundabout = engine.solve(engine.read(snake["puzzle"]), engine.solver_options(strategy="cycle"))
    assert puzzlemill.replay(snake | {"solution": roundabout}) == snake
    with pytest.raises(puzzlemill.MismatchError, match="there is a shorter route"):
        puzzlemill.replay(snake | {"solution": roundabout | {"optimal": True}})
    words = ["cat", "cot"]
    crossword = puzzlemill.make("crossword", seed=1, words=words)
    with pytest.raises(puzzlemill.MismatchError, match="there is another"):
        puzzlemill.replay(crossword | {"solution": crossword["solution"] | {"unique": True}}, words)


def test_record_replays_under_a_solver_that_gives_up_on_it(monkeypatch):
    record = puzzlemill.make("maze", seed=1)
    weak = replace(engine_for("maze"), solve=lambda puzzle, options: {"status": "unknown"})
    monkeypatch.setattr("puzzlemill.engines._load", lambda kind: weak)
    with pytest.raises(puzzlemill.NoPuzzleError):
        puzzlemill.make("maze", seed=1)
    assert puzzlemill.replay(record) == record


def test_record_from_a_later_format_is_refused():
    with pytest.raises(puzzlemill.InputError, match="format 2"):
        puzzlemill.replay(puzzlemill.make("maze", seed=5) | {"format": 2})


def test_replay_takes_its_words_inline_or_from_an_export(bank, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bank.generate("crossword", 1, seed=1, words=WORDS)
    bank.export("out.jsonl")
    (record,) = bank
    with pytest.raises(puzzlemill.InputError, match=record["recipe"]["params"]["words"]):
        puzzlemill.replay(record)
    for words in (WORDS, "out.jsonl.words", list(tmp_path.glob("out.jsonl.words/*"))):
        assert puzzlemill.replay(record, words=words)["puzzle"] == record["puzzle"]


def test_stored_record_is_the_one_that_make_gives(bank):
    seen = []
    job = bank.generate("maze", 5, seed=1, rows=5, progress=seen.append)
    assert (job.state, len(bank), seen[-1], bank.verify()) == ("done", 5, job, [])
    for record in bank:
        made = puzzlemill.make("maze", record["recipe"]["seed"], **record["recipe"]["params"])
        assert record == made | {"bank": "default", "position": record["position"]}


@pytest.mark.parametrize("how", [["script.py"], ["-"]], ids=["script", "typed in"])
def test_bank_works_from_code_with_no_main_guard(tmp_path, how):
    code = """
import puzzlemill
print("started")
bank = puzzlemill.Bank()
bank.generate("maze", count=50, workers=2)
print(len(list(bank)))
"""
    (tmp_path / "script.py").write_text(code)
    command = [sys.executable, "-W", "error", *how]
    result = subprocess.run(command, input=code, cwd=tmp_path, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("started\n50\n", "")


def test_every_public_name_loads():
    assert [getattr(puzzlemill, name).__name__ for name in puzzlemill.__all__] == dir(puzzlemill)


def test_reading_a_bank_loads_neither_compiler_nor_celery_nor_alembic(cli, bank):
    bank.batch([{"kind": kind, "count": 1} for kind in ("maze", "crossword", "snake")])
    shows = [["show", record["id"], "--solution"] for record in bank]
    for words in (["--help"], ["jobs"], ["list"], ["export", "--out", "-"], *shows):
        imports = cli(*words, PYTHONPROFILEIMPORTTIME=1).stderr
        loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
        assert "typer" in loaded
        assert not loaded & {"numba", "celery", "alembic"}, json.dumps(words)


def test_files_in_the_home_folder_are_read_as_they_are_written(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "jobs.toml").write_text('[[job]]\nkind = "maze"\ncount = 1\nworkers = 1\n')
    (tmp_path / "book.toml").write_text('title = "Home"\n[[chapter]]\n')
    with puzzlemill.Bank("~/home.db") as bank, puzzlemill.Bank("~/home.db", "copy") as copy:
        bank.batch("~/jobs.toml")
        bank.dump("~/bank.dump")
        assert copy.load("~/bank.dump")["puzzles"] == 1
        assert copy.book("~/book.toml", "~/book.pdf")["puzzles"] == 1
