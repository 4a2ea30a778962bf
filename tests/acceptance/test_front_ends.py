"""Every use case gives the same result from the command line, Python and HTTP.

Each front end has a database of its own, and all three are put through the same history.
"""

import json
import sqlite3
from contextlib import closing
from copy import copy as copy_of
from pathlib import Path

import pytest

from puzzlemill import Bank
from tests.support.commands import Program
from tests.support.front_ends import CommandLine, Http, Python, RefusedError, unzipped
from tests.support.web import Site

pytestmark = pytest.mark.xdist_group("front ends")

ANIMALS = Path(__file__).parents[2] / "examples" / "words" / "animals.csv"
MAZES = {"kind": "maze", "rows": 5, "cols": 6, "surface": "mobius"}
OTHER_BANKS_JOB = 1


@pytest.fixture(scope="module")
def fronts(tmp_path_factory):
    """The bank `class` holds four mazes and then a crossword."""
    folders = [tmp_path_factory.mktemp(name) for name in ("cli", "python", "http")]
    for folder in folders:
        with Bank(folder / "puzzlemill.db", "other") as other:
            other.cancel(other.generate("maze", 1, seed=1, no_wait=True).id)
        with Bank(folder / "puzzlemill.db", "class") as bank:
            bank.generate(**MAZES, count=4, seed=1)
            bank.generate("crossword", 1, seed=1, words="animals", word_count=5, effort=10)
    with Site(folders[2], "--workers", 1) as site:
        found = [
            CommandLine(Program(folders[0]), "class"),
            Python(folders[1] / "puzzlemill.db", "class", folders[1]),
            Http(site, "class"),
        ]
        for front, folder in zip(found, folders, strict=True):
            front.db = folder / "puzzlemill.db"
            front.maze, front.spare, *_, front.crossword = front.list()
        yield found


def resume(front):
    with Bank(front.db, front.bank) as bank:
        bank.generate(**MAZES, count=2, seed=3, no_wait=True)
    return front.resume()


def cancel(front):
    """No release has this grader, so not even a server can finish the job first."""
    with closing(sqlite3.connect(front.db)) as database, database:
        job_id = front.jobs()[0]["id"]
        reopen = "UPDATE jobs SET count = 9, state = 'queued', grader_version = 0 WHERE id = ?"
        database.execute(reopen, [job_id])
    return front.cancel(job_id)


def share(front):
    made = front.add_set(where=["position=3,4"], order="-position", title="Week 1", hints=True)
    assert "/s/" in made["link"]
    front.withdraw_set(made["id"])
    [listed] = front.list_sets()
    return tuple(listed[name] for name in ("positions", "title", "hints", "answers", "link"))


def retire(front):
    front.retire(front.spare)
    return front.get(front.spare)


def verify(front):
    def set_fingerprint(value):
        with closing(sqlite3.connect(front.db)) as database, database:
            where = "FROM puzzles WHERE id = ?"
            (was,) = database.execute(f"SELECT fingerprint {where}", [front.maze]).fetchone()
            database.execute("UPDATE puzzles SET fingerprint = ? WHERE id = ?", [value, front.maze])
            return was

    sound = set_fingerprint(b"wrong")
    spoilt = front.verify()
    set_fingerprint(sound)
    return spoilt == [front.maze], front.verify()


def correct(front):
    word = front.get(front.crossword)["puzzle"]["placements"][0]["answer"]
    return front.correct({word: "A new clue"}, kind="crossword"), front.get(front.crossword)


def store_and_remove(front):
    digest = front.store_words(ANIMALS, language="az")
    was_listed = digest in front.word_lists()
    front.remove_words(digest)
    return was_listed, digest in front.word_lists()


def dump_and_load(front):
    dump, copy = front.dump(seeds_only=True), copy_of(front)
    copy.bank = "copy"
    loaded, ids = copy.load(dump), copy.list()
    copy.delete_bank()
    return dump, loaded["digest"], ids == front.list(), copy.jobs()


# Each use case, and a fact about its result that shows that it did its work.
USE_CASES = {
    "submit": (
        lambda front: front.submit(**MAZES, count=2, seed=2, difficulty="easy"),
        lambda job: (job["state"], job["params"]["cols"], job["difficulty"]) == ("done", 6, "easy"),
    ),
    "resume": (resume, lambda jobs: [(job["seed"], job["stored"]) for job in jobs] == [("3", 2)]),
    "cancel": (cancel, lambda job: (job["state"], job["stored"]) == ("cancelled", 4)),
    "jobs": (lambda front: front.jobs(), lambda jobs: jobs[1]["generator"] == "freeform"),
    "list": (lambda front: front.list(kind="maze", after=1, limit=2), lambda ids: len(ids) == 2),
    "get": (lambda front: front.get(front.crossword), lambda record: record["position"] == 5),
    "retire": (retire, lambda record: record["retired"]),
    "draw": (
        lambda front: front.draw(front.crossword, "svg", lang="zh"),
        lambda svg: "横向" in svg.decode(),
    ),
    "draw bare": (
        lambda front: front.draw(front.crossword, "svg", solution=True, bare=True),
        lambda svg: b"<svg" in svg and b">Across" not in svg,
    ),
    "draw png": (lambda front: front.draw(front.maze, "png"), lambda png: png[1:4] == b"PNG"),
    "check": (lambda front: front.check(front.maze, "RD"), lambda verdict: not verdict["correct"]),
    "replay": (lambda front: front.replay(front.crossword), lambda record: "bank" not in record),
    "verify": (verify, lambda found: found == (True, [])),
    "export": (
        lambda front: front.export(format="csv", after=2, limit=3),
        lambda done: (done[0].count(b"\nclass,"), *done[1:]) == (3, 3, 5),
    ),
    "export with word lists": (
        lambda front: front.export(kind="crossword", word_lists=True),
        lambda done: (
            [name[:16] for name in unzipped(done[0])] == ["bank.jsonl", "bank.jsonl.words"]
        ),
    ),
    "select": (
        lambda front: front.summaries(where=["length>=5", "position<=4"], order="-effort"),
        lambda found: found[0]["measures"]["effort"] > found[-1]["measures"]["effort"],
    ),
    "retire by filter": (
        lambda front: [
            front.set_retired(action, where=["position=3,4"]) for action in ("retire", "unretire")
        ],
        lambda changed: changed == [2, 2],
    ),
    "correct": (correct, lambda done: [*done[1]["corrected_clues"].values()] == ["A new clue"]),
    "changes": (
        lambda front: front.changes(after=front.changes(limit=3)[-1]["cursor"], limit=2),
        lambda found: [change["puzzle"]["position"] for change in found] == [4, 5],
    ),
    "deal": (
        lambda front: front.deal(player="a", key="k", count=2, where=["position>2"]),
        lambda dealt: [record["position"] for record in dealt] == [3, 4],
    ),
    "dump, load and delete": (dump_and_load, lambda done: done[2:] == (True, [])),
    "word lists": (
        lambda front: (front.store_words(ANIMALS, language="tr"), front.word_lists()),
        lambda found: found[0] in found[1],
    ),
    "remove a word list": (store_and_remove, lambda is_listed: is_listed == (True, False)),
    "share and withdraw": (share, lambda done: done == ([4, 3], "Week 1", True, False, None)),
}


@pytest.mark.parametrize("name", USE_CASES)
def test_use_case_gives_one_result_in_every_front_end(fronts, name):
    use_case, is_right = USE_CASES[name]
    by_command, by_python, by_http = map(use_case, fronts)
    assert by_command == by_python == by_http
    assert is_right(by_python)


REFUSALS = {
    "another bank's job": (
        lambda front: front.cancel(OTHER_BANKS_JOB),
        ["Job 1 is in the bank 'other', not in 'class'."] * 3,
    ),
    "a missing puzzle": (
        lambda front: front.retire("m0"),
        ["The bank 'class' has no puzzle 'm0'."] * 3,
    ),
    "options": (
        lambda front: front.submit("maze", count=1, endpoints="random", goal="1,1"),
        [
            "--endpoints random leaves no choice of --goal.",
            "endpoints='random' leaves no choice of goal.",
            'endpoints: "random" leaves no choice of goal.',
        ],
    ),
    "the user's own text": (
        lambda front: front.submit("maze", count=1, generator="--no-cross-seam"),
        ["There is no maze generator '--no-cross-seam'."] * 3,
    ),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_refusal_is_the_same_but_for_how_it_spells_options(fronts, name):
    use_case, openings = REFUSALS[name]
    for front, opening in zip(fronts, openings, strict=True):
        with pytest.raises(RefusedError) as refusal:
            use_case(front)
        assert str(refusal.value).startswith(opening)


def test_stored_reason_spells_its_options_for_whoever_reads_it(fronts):
    hopeless = {"generator": "obstacles", "open_percent": 20, "rows": 30, "cols": 30, "seed": 1}
    jobs = [front.submit("maze", count=1, **hopeless) for front in fronts]
    assert [job["state"] for job in jobs] == ["short"] * 3
    for job, spelling in zip(jobs, ["--open-percent", "open_percent", "open_percent"], strict=True):
        assert f"Raise {spelling}:" in job["reason"], json.dumps(job)
