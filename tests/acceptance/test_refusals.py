"""Bad input and failed servers get a status and a sentence, with nothing queued or given away."""

import json
import shlex

import pytest
from sqlalchemy import Connection, text

from puzzlemill import Bank, InputError
from puzzlemill.bank.database import Database
from puzzlemill.core.settings import Settings
from tests.support.servers import PASSWORD, free_port

GOOD_JOB = '[[job]]\nkind = "maze"\ncount = 2\n'


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate maze", "count is required"),
        ("generate maez --count 1", "Did you mean 'maze'"),
        ("generate maze --count 1 --rowz 5", "--rowz"),
        ("generate maze --count 1 --rows 999999999999", "rows: should be less than"),
        ("generate maze --count 1 --broker localhost", "must be a Redis URL"),
        ("generate crossword --count 1 --words absent.csv", "absent.csv"),
        ("batch absent.toml", "Cannot read absent.toml"),
        ("show m123", "has no puzzle 'm123'"),
        ("cancel 99999999999999999999", "There is no job"),
        ("export --format jsonl --out x", "no bank yet"),
        ("list --kind sudoku", "no kind 'sudoku'"),
        ("replay", "Give a puzzle's id"),
        ("replay bank.jsonl", "replay --file bank.jsonl"),
        ("generate --count 1 maze", "Give the kind (maze, crossword, snake) before --count"),
        ("solve maze .", "Cannot read"),
        ("worker", "needs a broker"),
    ],
)
def test_bad_command_exits_2_and_names_the_cause(cli, bank, command, cause):
    result = cli(*shlex.split(command), status=2)
    assert cause in result.stderr
    assert (result.stdout, bank.jobs()) == ("", [])


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        ({"count": 0}, "count: should be greater than or equal to 1"),
        ({"count": 10**9}, "count: should be less than or equal to 100000000"),
        ({"count": True}, "count cannot be true"),
        ({"seed": -1}, "seed: should be greater"),
        ({"seed": 2**63}, "seed: should be less"),
        ({"seed": 8.07e15}, "may have lost digits"),
        ({"workers": 10_000}, "workers: should be less"),
        ({"difficulty": "tough"}, "difficulty: should be 'easy'"),
        ({"surface": "mobius", "cols": 2}, "cols must be at least 3 on a Möbius strip"),
        ({"generator": "backtraker"}, "Did you mean 'backtracker'"),
        ({"generator_version": 9}, "no version 9"),
        ({"open_percent": 50}, "belongs to: obstacles"),
        ({"bank": "a/b"}, "bank: a name has no slash"),
        ({"bank": "Class\xa04B"}, "cannot hold the no-break space"),
        ({"kind": None}, "kind is required"),
        ({"kind": ["maze"]}, "no kind"),
    ],
)
def test_one_bad_job_stops_its_whole_batch(bank, job, cause):
    good = {"kind": "maze", "count": 2}
    with pytest.raises(InputError, match=f"job 2: .*{cause}"):
        bank.batch([good, good | job])
    assert bank.jobs() == []


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "a.toml",
            GOOD_JOB + '[[job]]\nkind = "maze"\ncuont = 2',
            "job 2: .*'cuont'. Did you mean 'count'",
        ),
        ("a.toml", '[[job]]\nknid = "maze"\ncount = 2', "'knid'. Did you mean 'kind'"),
        ("a.toml", GOOD_JOB + "open-percent = 5", "Did you mean 'open_percent'"),
        ("a.toml", GOOD_JOB.replace("job", "jobs"), "'jobs' outside any job"),
        ("a.toml", GOOD_JOB.replace("[[job]]", "[job]"), r"needs a \[\[job\]\] table"),
        ("a.toml", GOOD_JOB + "rows = ", "is not TOML.*"),
        ("a.toml", "", r"needs a \[\[job\]\] table"),
        ("a.json", '[{"kind": "maze", "count": 2}, 5]', "job 2: A job is a table"),
        ("a.json", '[\n{"kind": "maze",}]', "is not JSON: trailing comma in object on line 2"),
    ],
)
def test_bad_batch_file_is_refused_by_name(bank, tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        bank.batch(tmp_path / name)
    assert bank.jobs() == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_batch_file_is_the_same_job_however_it_was_saved(bank, tmp_path, encoding):
    job = {"kind": "maze", "count": 2, "seed": 1, "no_wait": True}
    toml = "[[job]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in job.items())
    (tmp_path / "a.toml").write_text(toml, encoding, newline="\r\n")
    (tmp_path / "a.json").write_text(json.dumps([job], indent=2), encoding, newline="\r\n")
    assert bank.batch(tmp_path / "a.toml") == bank.batch(tmp_path / "a.json") == bank.batch([job])


@pytest.mark.parametrize(
    ("flag", "address", "status"),
    [
        ("--db", "postgresql://me:{0}@127.0.0.1:{1}/x", 3),
        ("--db", "postgresql://me@127.0.0.1:{1}/x?password={0}", 3),
        ("--db", "postgresql://me:a@{0}@127.0.0.1:{1}/x", 2),
        ("--db", "postgresql://me:{0}/x", 2),
        ("--db", "host=127.0.0.1 port={1} password={0}", 2),
        ("--db", "mysql://me:{0}@127.0.0.1:{1}/x", 2),
        ("--db", "me:{0}@127.0.0.1/x", 2),
        ("--db", "postgresql+psycopg:/me:{0}@127.0.0.1/x", 2),
        ("--db", "postgresql://me:{0}@127.0.0.1/x?port=abc", 2),
        ("--db", "sqlite://folder/x.db", 2),
        ("--db", "absent/folder.db", 3),
        ("--broker", "redis://127.0.0.1:{1}/0?password={0}", 2),
        ("--broker", "redis://:{0}@127.0.0.1:{1}/0", 3),
        ("--broker", "redis://:{0}/x@127.0.0.1:{1}/0", 2),
        ("--broker", "amqp://me:{0}@127.0.0.1:{1}", 2),
    ],
)
def test_bad_or_unreachable_address_never_shows_its_password(cli, flag, address, status):
    words = (
        "generate",
        "maze",
        "--count",
        1,
        "--no-wait",
        flag,
        address.format(PASSWORD, free_port()),
    )
    result = cli(*words, status=status)
    assert "Error: The" in result.stderr
    assert PASSWORD not in result.stderr + result.stdout


def test_wrong_password_is_named_as_the_cause(cli, postgres):
    refusal = cli("jobs", "--db", postgres.url().replace(PASSWORD, "guess-123"), status=3).stderr
    assert "password authentication failed" in refusal
    assert "guess-123" not in refusal


def test_file_that_is_no_database_is_left_alone(cli):
    (cli.folder / "puzzlemill.db").write_text("A shopping list. " * 20)
    assert "not a database" in cli("jobs", status=3).stderr
    assert (cli.folder / "puzzlemill.db").read_text() == "A shopping list. " * 20


@pytest.mark.parametrize("command", ["export --clues", "words build --block", "book"])
def test_file_that_a_command_reads_is_not_written_over(cli, command):
    (cli.folder / "mine.csv").write_text("cat,A pet")
    (cli.folder / "same.csv").symlink_to("mine.csv")
    refusal = cli(*command.split(), "mine.csv", "--out", "same.csv", status=2).stderr
    assert "itself. Name another file." in refusal
    assert (cli.folder / "mine.csv").read_text() == "cat,A pet"


def test_export_that_fails_midway_leaves_the_earlier_file(cli, tmp_path):
    with Bank(tmp_path / "puzzlemill.db") as bank:
        bank.generate("crossword", 1, words=["cat", "tack", "act"])
        with pytest.raises(InputError, match="the database itself"):
            bank.export(tmp_path / "puzzlemill.db", "jsonl")
    with Database(Settings(db=tmp_path / "puzzlemill.db")) as database:
        for table in ("word_list_uploads", "word_lists"):
            database.write(Connection.execute, text(f"DELETE FROM {table}"))
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "bank.jsonl").write_text("earlier")
    assert "lost the word list" in cli("export", "--out", "out/bank.jsonl", status=3).stderr
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["earlier"]


def test_recipe_whose_kind_is_no_text_is_refused(cli):
    recipe = {"generator": "wilson", "version": 1, "params": {}, "seed": "1"}
    given = json.dumps({"kind": ["maze"], "recipe": recipe})
    assert "not a kind" in cli("make", "--recipe", "-", stdin=given, status=2).stderr
