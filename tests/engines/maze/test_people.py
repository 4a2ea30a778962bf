"""The benchmark that compares measures with people's times."""

import json

import pytest

from benchmarks.people import correlations, spearman
from tests.engines.maze.oracle import make


def test_ties_share_their_rank():
    # The ranks are 1, 2.5, 2.5, 4 and 1, 3, 2, 4.
    assert spearman([1, 5, 5, 90], [2, 7, 3, 8]) == pytest.approx(4.5 / (4.5 * 5) ** 0.5)


def test_times_that_grow_with_length_are_ranked_perfectly_by_length_alone():
    records = [make(seed, rows=6, cols=6) for seed in range(20)]
    found, difficulties = correlations(
        json.dumps({"puzzle": each["puzzle"], "median_seconds": each["solution"]["length"] ** 3})
        for each in records
    )
    assert found["length"] == pytest.approx(1)
    assert 0 < found["turns"] < 1
    assert difficulties.total() == 20


def test_a_line_without_a_time_is_named():
    with pytest.raises(SystemExit, match="Line 2"):
        correlations(["", json.dumps({"puzzle": make()["puzzle"]})])
