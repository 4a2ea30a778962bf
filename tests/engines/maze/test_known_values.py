"""The generators against figures that are known from theory or from other programs."""

from collections import Counter
from math import sqrt

import numpy as np
import pytest

from puzzlemill.core.stream import new_stream
from puzzlemill.core.surface import Surface
from puzzlemill.engines.maze import carvers
from puzzlemill.engines.maze.distances import breadth_first
from puzzlemill.engines.maze.generators import scatter
from puzzlemill.engines.maze.model import first_and_last, join_tiles
from tests.engines.maze.oracle import dead_ends, design

TREES = {"plane": 192, "cylinder": 1728, "mobius": 2160, "torus": 11664, "klein": 12096}


def tally(carve, surface, samples, *extras):
    neighbours, stream = Surface(surface, 3, 3).neighbours, new_stream(2024)
    mazes = np.zeros((samples, 9), np.uint8)
    for passages in mazes:
        carve(neighbours, passages, stream, *extras)
    return Counter(mazes.view("V9").ravel().tolist())


def unevenness(counts, trees):
    """Pearson's chi-squared against equal shares, in standard deviations from its mean."""
    samples = counts.total()
    chi_squared = sum(count**2 for count in counts.values()) * trees / samples - samples
    return (chi_squared - (trees - 1)) / sqrt(2 * (trees - 1))


@pytest.mark.parametrize("surface", TREES)
@pytest.mark.parametrize("carve", [carvers.wilson, carvers.aldous_broder])
def test_random_walks_give_every_spanning_tree_equally_often(carve, surface):
    counts = tally(carve, surface, max(100_000, 15 * TREES[surface]), 10**6)
    assert len(counts) == TREES[surface]
    assert abs(unevenness(counts, TREES[surface])) < 3.5


@pytest.mark.parametrize("surface", ["plane", "mobius"])
def test_the_same_test_finds_that_kruskal_is_not_uniform(surface):
    assert unevenness(tally(carvers.kruskal, surface, 100_000), TREES[surface]) > 7


@pytest.mark.parametrize(
    ("generator", "percent"),
    [
        ("backtracker", 10),
        ("binary-tree", 25),
        ("sidewinder", 27.6),
        ("wilson", 29.3),
        ("aldous-broder", 29.3),
        ("kruskal", 30.4),
        ("prim", 35.5),
    ],
)
def test_share_of_dead_ends_is_the_published_one(generator, percent):
    large = design(generator=generator, rows=100, cols=100)
    for seed in range(5):
        record = large.make(seed)
        assert dead_ends(record["puzzle"]) == record["grade"]["metrics"]["dead_ends"]
        assert dead_ends(record["puzzle"]) / 100 == pytest.approx(percent, abs=1.5)


@pytest.mark.parametrize("side", [10, 100])
def test_about_half_of_raw_obstacle_draws_have_a_route(side):
    neighbours, stream = Surface("plane", side, side).neighbours, new_stream(7)
    solvable = 0
    for _ in range(2000):
        passages = scatter(side * side, 70, stream)
        join_tiles(neighbours, passages)
        start, goal = first_and_last(passages)
        solvable += breadth_first(neighbours, passages, start)[0][goal] > 0
    assert solvable / 2000 == pytest.approx(0.52, abs=0.04)
