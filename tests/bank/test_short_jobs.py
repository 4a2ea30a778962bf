"""A job that cannot be done ends soon, and says which setting to change."""

import pytest

from puzzlemill.core.messages import as_flag, spelt, unpack
from puzzlemill.core.sources import Sources
from puzzlemill.generation.request import JobRequest

DENSE = {"kind": "crossword", "generator": "dense"}


def request(job):
    return JobRequest.read(job, {"bank": "default", "count": 1}, Sources())


def test_crossword_with_far_too_little_effort_gives_up_early():
    assert request(DENSE | {"rows": 21, "effort": 1}).patience <= 20


@pytest.mark.parametrize(
    "job",
    [
        {"rows": 5, "effort": 1},
        {"rows": 7, "style": "british", "effort": 1},
        {"rows": 9, "effort": 6},
        {"style": "british", "effort": 10},
        {"rows": 15, "effort": 50},
        {"pattern": ["......"] * 6, "effort": 1},
    ],
)
def test_crossword_with_barely_enough_effort_keeps_its_released_patience(job):
    assert request(DENSE | job).patience == 60_000 // job["effort"]


@pytest.mark.parametrize(
    ("job", "advice"),
    [
        (
            {"kind": "maze", "rows": 4, "cols": 4, "difficulty": "expert"},
            "The last was easy, not expert. Enlarge --rows or --cols, or use --difficulty easy.",
        ),
        ({"kind": "maze", "rows": 90, "cols": 90, "difficulty": "easy"}, "Reduce --rows"),
        ({"kind": "maze", "mask": ["...", "..."], "difficulty": "hard"}, "Enlarge --mask,"),
        ({"kind": "crossword", "word_count": 3, "difficulty": "expert"}, "Enlarge --word-count"),
        ({"kind": "snake", "generator": "marathon", "foods": 1, "difficulty": "hard"}, "--foods"),
        (DENSE | {"rows": 9, "effort": 5}, "raise --effort"),
    ],
)
def test_rejection_names_the_setting_to_change(job, advice):
    asked = request(job)
    (rejection,) = asked.spec(1).run(asked.design, range(1)).outcomes
    assert advice in spelt(unpack(rejection.explanation), as_flag)


def test_job_that_runs_out_of_new_puzzles_names_the_settings_to_change(cli):
    result = cli("generate", "maze", "--rows", 2, "--cols", 2, "--count", 9, status=1)
    assert "Lower --count, use a new --bank, or enlarge --rows" in " ".join(result.stderr.split())
