"""The packages as judges meet them: their files, and their programs run with no Puzzlemill."""

import csv
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill import Bank, InputError
from puzzlemill.core.standalone.programs import MOST_CASES, answer_rightly
from puzzlemill.engines.maze import problems as maze_problems
from puzzlemill.engines.maze.standalone import grids
from puzzlemill.engines.snake.standalone import search
from puzzlemill.export.judges import linking, statement
from puzzlemill.export.judges.packages import USUAL_TESTS, cases_per_test
from tests.export.judges.posing import DESIGNS, problem_named
from tests.support.banks import MAZES, fill, work
from tests.support.fixtures import missing


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """A package of each problem for each judge, with two puzzles in each."""
    folder = tmp_path_factory.mktemp("judges")
    jobs = [{**each[at], "count": 1, "seed": 1} for each in DESIGNS.values() for at in (2, -3)]
    with Bank(folder / "bank.db") as bank:
        bank.batch([{**job, "seed": seed} for seed, job in enumerate(jobs)], no_wait=True)
        work(bank, size=1)
        for judge in ("kattis", "hydro"):
            assert bank.export(folder / judge, judge).exported == len(jobs)
    return folder


def run(program, *arguments, stdin):
    """With neither site packages nor the environment, so that Puzzlemill cannot be imported."""
    command = [sys.executable, "-I", "-S", program, *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, env={"LC_ALL": "C"})


def ids_in(package):
    with (package / "puzzles.csv").open() as index:
        return [row["id"] for row in csv.DictReader(index)]


@pytest.mark.slow
@pytest.mark.parametrize("name", DESIGNS)
def test_verifyproblem_finds_no_fault(exported, name):
    verifyproblem = Path(sys.executable).with_name("verifyproblem")
    if not (verifyproblem.exists() and shutil.which("pypy3")):
        missing("verifyproblem needs Linux on x86-64, and: apt-get install pypy3")
    # The part `validators` starts PyPy a hundred times, to try code that all packages share.
    parts = ["config", "data", "submissions", *["validators"] * (name == "graphmaze")]
    command = [verifyproblem, exported / "kattis" / name, "-p", *parts]
    done = subprocess.run(command, capture_output=True, text=True)
    said = done.stdout + done.stderr
    assert f"{name} tested: 0 errors, 1 warning" in said
    assert "License is 'unknown'" in said
    assert re.search("accepted.py .* OK: AC", said)
    assert re.search("wrong.py .* OK: WA", said)


@pytest.mark.parametrize("name", DESIGNS)
def test_hydro_package_judges_by_its_own_configuration(exported, name, tmp_path):
    package = exported / "hydro" / name
    data = package / "testdata"
    about = yaml.safe_load((package / "problem.yaml").read_text())
    config = yaml.safe_load((data / "config.yaml").read_text())
    assert (about["pid"], about["title"]) == (name, problem_named(name).titles["en"])
    assert config["checker"]["file"].partition(".")[2] == config["checker"]["lang"]
    (subtask,) = config["subtasks"]
    listed = {file for case in subtask["cases"] for file in case.values()}
    assert listed == {file.name for file in data.glob("puzzles-*")}
    test, key = (data / subtask["cases"][-1][part] for part in ("input", "output"))
    assert run(data / config["validator"]["file"], stdin=test.read_bytes()).returncode == 0
    for solution, status in (("accepted.py", 42), ("wrong.py", 43)):
        output = run(package / "std" / solution, stdin=test.read_bytes()).stdout
        checked = run(data / config["checker"]["file"], test, key, tmp_path, stdin=output)
        assert checked.returncode == status
    assert (tmp_path / "judgemessage.txt").read_text().startswith("Case 1: ")


def test_checker_finds_the_fewest_moves_itself_when_the_key_is_empty(exported, tmp_path):
    (tmp_path / "in").write_text("1\nplane 2 2\n00\n00\n0 0 0 1\n")
    (tmp_path / "key").touch()
    command = [exported / "hydro/obstaclemaze/testdata/checker.py.py3", tmp_path / "in"]
    for route, status in ((b"R", 42), (b"DRU", 43)):
        assert run(*command, tmp_path / "key", tmp_path, stdin=route).returncode == status


def test_validator_refuses_cases_that_are_too_much_together(exported):
    case = "plane 500 1001\n" + ("0" * 1001 + "\n") * 500 + "0 0 0 1\n"
    validator = exported / "kattis/obstaclemaze/input_validators/validator.py"
    refused = run(validator, stdin=f"2\n{case}{case}".encode())
    assert (refused.returncode, b"total of 1,000,000" in refused.stderr) == (43, True)


def test_programs_have_no_undefined_name_and_no_unused_import(exported):
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--select=F"]
    done = subprocess.run([*command, "--target-version=py39", exported], capture_output=True)
    assert done.returncode == 0, done.stdout
    assert "def mark_route" not in (exported / "hydro/wallmaze/std/accepted.py").read_text()


def read_with_a_library(source):
    return yaml.safe_load(source.line())


def MOVES():  # noqa: N802 (The maze's code has a constant of this name.)
    pass


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        (read_with_a_library, "cannot import yaml"),
        (MOVES, "another meaning"),
        (lambda source: 0, "top level"),
    ],
)
def test_code_that_could_not_run_on_a_judge_is_refused(read, cause):
    with pytest.raises(ImportError, match=cause):
        linking.program("", answer_rightly, read=read, solve=grids.shortest_route)


@pytest.mark.parametrize("name", DESIGNS)
def test_statements_have_the_same_formulas_and_symbols_in_both_languages(name):
    problem = problem_named(name)
    english, chinese = (statement.in_markdown(problem, each) for each in statement.LANGUAGES)
    exact = re.compile(r"\$[^$]+\$|`[^`]+`")
    assert set(exact.findall(english)) == set(exact.findall(chinese))
    assert not re.search("[a-z]{3}", exact.sub("", chinese))
    latex = statement.in_latex(problem, "en")
    assert re.findall(r"\$[^$]+\$", latex) == re.findall(r"\$[^$]+\$", english)
    assert not re.search(r"`|(?<!\\)#", latex)


def test_statement_gives_the_limits_that_the_validator_keeps(exported):
    text = (exported / "hydro/wallmaze/problem_zh.md").read_text()
    assert r"$1 \le H, W \le 2\,000$" in text
    assert r"不超过 $1\,000\,000$" in text
    assert "```input1\n2\nplane 3 4\n" in text


@given(st.lists(st.integers(1, 100), min_size=1, max_size=60), st.sampled_from([100, 500, 10**6]))
def test_every_case_is_in_a_test_that_keeps_to_the_limit(work, most):
    sizes, cases = cases_per_test(work, most), iter(work)
    assert sum(sizes) == len(work)
    assert all(0 < sum(next(cases) for _ in range(size)) <= most for size in sizes)
    if len(work) <= USUAL_TESTS:
        assert len(sizes) == len(work)
    if sum(work) <= (most - 100) * USUAL_TESTS:
        assert len(sizes) <= USUAL_TESTS


def test_no_test_has_more_cases_than_the_statement_allows():
    assert cases_per_test([1] * 12_001, 10**6) == [MOST_CASES] * 12 + [1]


@pytest.mark.parametrize(("judge", "tests"), [("kattis", "data/secret"), ("hydro", "testdata")])
def test_export_over_an_earlier_one_leaves_no_retired_puzzle_and_keeps_the_user_s_files(
    bank, tmp_path, judge, tests
):
    fill(bank, {**MAZES, "count": 30, "seed": 1})
    ids, package = [record["id"] for record in bank], tmp_path / "out" / "wallmaze"
    bank.export(tmp_path / "out", judge)
    assert ids_in(package) == ids
    assert {test.read_text()[:2] for test in (package / tests).glob("*.in")} == {"3\n"}
    (package / tests / "mine.in").touch()
    bank.retire(ids[1])
    bank.export(tmp_path / "out", judge, where=["position<=3"])
    assert ids_in(package) == [ids[0], ids[2]]
    inputs = {test.name: test.read_text() for test in (package / tests).glob("*.in")}
    assert inputs.keys() == {"mine.in", "puzzles-1.in", "puzzles-2.in"}
    assert "\n".join(list(bank)[2]["puzzle"]["grid"]) in inputs["puzzles-2.in"]


def test_file_in_the_way_of_one_package_stops_them_all(bank, tmp_path):
    fill(bank, {**MAZES, "count": 1}, {**MAZES, "count": 1, "generator": "obstacles"})
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "wallmaze").touch()
    with pytest.raises(InputError, match="is a file, where a folder is to go"):
        bank.export(tmp_path / "out", "kattis")
    assert [each.name for each in (tmp_path / "out").iterdir()] == ["wallmaze"]


def test_puzzles_beyond_a_problem_s_limits_are_skipped_with_the_reason(bank, tmp_path, monkeypatch):
    long = {"kind": "snake", "generator": "marathon", "rows": 64, "cols": 64, "foods": 977}
    bank.batch([{**job, "count": 1, "seed": 1} for job in (long, {"kind": "snake"})], no_wait=True)
    work(bank, size=1)
    monkeypatch.setattr(search, "MOST_POSITIONS", 3)
    report = bank.export(tmp_path / "out", "kattis")
    marathon, riddle = report.skipped
    assert marathon.endswith("snakemarathon. Cells times foods must be from 1 to 4,000,000.")
    assert riddle.endswith("snakeriddle. The search for a route is too long.")
    assert not any((tmp_path / "out").iterdir())


def test_sample_that_is_also_a_secret_test_is_left_out(bank, tmp_path, monkeypatch):
    fill(bank, {**MAZES, "count": 1})
    (record,) = bank
    secret = maze_problems.as_problem(record["puzzle"], record["solution"]).case
    problem = maze_problems.WALL_MAZE
    with_secret = replace(problem, samples=[secret, problem.samples[0]])
    monkeypatch.setattr(maze_problems, "WALL_MAZE", with_secret)
    bank.export(tmp_path / "out", "kattis")
    assert (tmp_path / "out/wallmaze/data/sample/1.in").read_text() == "1\n" + problem.samples[0]


def test_hydro_warns_of_more_tests_than_it_judges_by_default(bank, tmp_path, monkeypatch, caplog):
    fill(bank, {**MAZES, "count": 13})
    monkeypatch.setattr(maze_problems, "WALL_MAZE", replace(maze_problems.WALL_MAZE, most_work=36))
    bank.export(tmp_path / "out", "hydro", limit=12, lang="zh")
    assert not caplog.text
    assert "墙壁迷宫" in (tmp_path / "out/wallmaze/problem.yaml").read_text()
    bank.export(tmp_path / "out", "hydro")
    assert "total_time_limit to 65" in caplog.text
