"""Mazes that are made in bulk are, byte for byte, those that are made singly."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines import engine_for
from puzzlemill.engines.maze import bulk
from puzzlemill.generation.attempts import Candidate, Rejection, unpack_result
from puzzlemill.generation.request import JobRequest

CARVERS = [
    name for name in engine_for("maze").generator_names if name not in ("obstacles", "decoy")
]
LATE = range(10_000, 10_030)


def request(**job):
    return JobRequest.read({"kind": "maze", "count": 1, **job}, {"bank": "b"}, Sources())


def both_ways(asked, attempts=LATE, seed=1):
    """A worker that must name each attempt before it makes it works singly."""
    design, spec = asked.design, asked.spec(seed)
    assert design.generator.bulk(design.params)([1, 2])
    return as_sent(spec.run(design, attempts)), as_sent(spec.run(design, attempts, lambda _: None))


def as_sent(result):
    return unpack_result(result.packed()).outcomes


@given(
    generator=st.sampled_from(CARVERS),
    surface=st.sampled_from(SURFACES),
    rows=st.integers(3, 14),
    cols=st.integers(3, 14),
    braid_percent=st.sampled_from([0, 30, 100]),
    ends=st.sampled_from(
        [{}, {"endpoints": "random"}, {"endpoints": "farthest"}, {"goal": [1, 2]}]
    ),
    seed=st.integers(0, 2**63 - 1),
)
def test_any_design_gives_the_same_outcomes(ends, seed, **job):
    in_bulk, singly = both_ways(request(**job, **ends), seed=seed)
    assert in_bulk == singly
    assert {type(outcome) for outcome in in_bulk} == {Candidate}


@pytest.mark.parametrize(
    "job",
    [
        {"shape": "heart"},
        {"mask": ["#...", "....", ".#.."]},
        {"rows": 1, "cols": 2},
        {"rows": 9, "cols": 1},
        {"rows": 50, "cols": 50},
    ],
    ids=str,
)
def test_masks_and_extreme_sizes_give_the_same_outcomes(job):
    in_bulk, singly = both_ways(request(**job))
    assert in_bulk == singly


def test_difficulty_and_conditions_reject_the_same_attempts_across_several_batches():
    asked = request(rows=20, cols=20, difficulty="medium", where=["turns>=80"])
    in_bulk, singly = both_ways(asked, range(5000, 5600))
    assert in_bulk == singly
    reasons = {each.reason if isinstance(each, Rejection) else "kept" for each in in_bulk}
    assert reasons == {"kept", "wrong band", "filtered out"}


def wall_off_a_cell(passages):
    """The last dead end before the goal, on a grid of 6 columns."""
    cell = max(at for at, sides in enumerate(passages[:-1].tolist()) if sides in (1, 2, 4, 8))
    side = int(passages[cell]).bit_length() - 1
    passages[cell + (1, 6, -1, -6)[side]] ^= 1 << (side ^ 2)
    passages[cell] = 0


def test_one_badly_carved_maze_among_many_is_caught():
    design = request(rows=6, cols=6, generator="kruskal").design
    params, carve = design.generator.bulk(design.params).args
    spoilt = iter([False] * 7 + [True] + [False] * 2)

    def carve_badly(passages, stream):
        ends = carve(passages, stream)
        if next(spoilt):
            wall_off_a_cell(passages)
        return ends

    assert bulk.in_bulk(params, carve, range(10))
    assert bulk.in_bulk(params, carve_badly, range(10)) is None


def wrong_last_move(routes, bounds, is_unique):
    routes[-1] ^= 1
    return routes, bounds, is_unique


def detour(routes, bounds, is_unique):
    bounds[-1] += 2
    return np.append(routes, [routes[-1] ^ 2, routes[-1]]), bounds, is_unique


def false_claim(routes, bounds, is_unique):
    is_unique[-1] ^= True
    return routes, bounds, is_unique


@pytest.mark.parametrize("braid_percent", [0, 100])
@pytest.mark.parametrize("spoil", [wrong_last_move, detour, false_claim])
def test_wrong_solution_is_caught_and_its_batch_is_made_singly(spoil, braid_percent, monkeypatch):
    asked, solve_each = request(rows=6, cols=6, braid_percent=braid_percent), bulk._solve_each
    _, singly = both_ways(asked)
    monkeypatch.setattr(bulk, "_solve_each", lambda *mazes: spoil(*solve_each(*mazes)))
    assert asked.design.generator.bulk(asked.design.params)(range(10)) is None
    assert as_sent(asked.spec(1).run(asked.design, LATE)) == singly
