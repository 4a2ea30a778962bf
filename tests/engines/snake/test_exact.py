from functools import cache
from math import comb

import pytest
from hypothesis import given, settings

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import interpreted
from puzzlemill.core.surface import Surface
from puzzlemill.engines.snake import ENGINE, exact
from puzzlemill.engines.snake.model import arrays_of
from tests.engines.snake.reference import (
    beside,
    brute_force,
    is_done,
    made,
    played,
    puzzle,
    puzzles,
    solve,
)


@given(puzzles())
@settings(max_examples=300)
def test_exact_agrees_with_brute_force(snake):
    fewest, routes, most_foods = brute_force(snake)
    solution = solve(snake, "exact")
    assert solution["eaten"] == most_foods
    if routes:
        assert (solution["length"], solution["routes"]) == (fewest, routes)
        assert (solution["optimal"], solution["unique"]) == (True, routes == 1)
        assert is_done(snake, played(snake, solution["moves"]))
    else:
        assert (solution["status"], solution["optimal"]) == ("impossible", False)
        assert (solution["moves"] is None) == bool(snake["target"])
        assert played(snake, solution["moves"] or "")[1] == most_foods


@given(puzzles())
def test_no_budget_leads_to_a_false_claim(snake):
    truth = solve(snake, "exact")
    for budget in (1, 2, 5, 12, 40):
        for solution in (solve(snake, name, budget=budget) for name in ("exact", "auto")):
            assert solution["status"] in ("unknown", truth["status"])
            assert solution["unique"] in (None, truth["unique"])
            assert solution["routes"] in (None, truth["routes"])
            assert not solution["optimal"] or solution["length"] == truth["length"]
            if solution["status"] == "solved":
                assert is_done(snake, played(snake, solution["moves"]))


@given(puzzles())
@settings(max_examples=15)
def test_plain_python_searches_as_compiled_code_does(snake):
    with interpreted():
        plain = solve(snake, "exact", budget=300)
    assert plain == solve(snake, "exact", budget=300)


def test_routes_across_an_open_board_are_the_binomial_number():
    assert solve(puzzle(20, 20, [(0, 0)], [(19, 19)]))["routes"] == comb(38, 19)


def test_count_too_large_for_json_is_left_out():
    solution = solve(puzzle(64, 64, [(0, 0)], [(63, 63)]))
    assert (solution["length"], solution["routes"], solution["unique"]) == (126, None, False)


def test_spent_budget_is_reported_with_the_best_route_so_far():
    snake = made("marathon")["puzzle"]
    solution = solve(snake, "exact", budget=5000)
    assert solution["status"] == "unknown"
    assert played(snake, solution["moves"])[1] == solution["eaten"] > 0
    assert "ran out of budget" in ENGINE.explain(snake, solution)


def test_search_too_large_to_set_up_is_refused():
    with pytest.raises(InputError, match="at most 244 foods"):
        solve(puzzle(64, 64, [(0, 0)], [(1, 1), (2, 2)] * 200), "exact")


@cache
def all_poses(side, length):
    surface = Surface("plane", side, side)
    if length == 1:
        return [(surface.cell(index),) for index in range(surface.size)]
    near = {pose[0]: beside(surface, pose[0]) for pose in all_poses(side, 1)}
    shorter = all_poses(side, length - 1)
    return [(cell, *pose) for pose in shorter for cell in near[pose[0]] if cell not in pose]


@pytest.mark.parametrize(
    ("side", "length", "poses", "stuck"), [(5, 5, 972, 8), (8, 8, 55_104, 240)]
)
def test_a_few_poses_cannot_straighten_and_as_many_cannot_be_reached(side, length, poses, stuck):
    assert len(all_poses(side, length)) == poses
    straight = [(0, col) for col in range(length)]
    arrays = arrays_of(puzzle(side, side, straight, target=straight))
    # A pose is as stuck as its mirror images, so one of each family answers for all eight.
    families = {}
    for pose in all_poses(side, length):
        families.setdefault(ENGINE.fingerprint(bare(side, pose, pose)), []).append(pose)
    cannot_straighten = cannot_be_reached = 0
    for family in families.values():
        cells = arrays_of(bare(side, family[0], family[0])).body
        found = exact.search(arrays._replace(body=cells), budget=100_000)
        assert found.finished
        cannot_straighten += len(family) * (not found.routes)
        solution = solve(bare(side, straight, family[0]), budget=5000)
        assert solution["status"] != "unknown"
        cannot_be_reached += len(family) * (solution["status"] == "impossible")
    assert (cannot_straighten, cannot_be_reached) == (stuck, stuck)


def bare(side, body, target):
    board = {"surface": "plane", "rows": side, "cols": side, "walls": [], "foods": []}
    return board | {"body": list(body), "target": list(target)}


def test_unreachable_pose_is_proven_so_even_on_a_board_too_large_to_exhaust():
    tail_shut_in = [*((0, col) for col in range(12, 0, -1)), (1, 1), (1, 0), (0, 0)]
    snake = puzzle(40, 40, [(20, col) for col in range(15)], target=tail_shut_in)
    solution = solve(snake, budget=1000)
    assert (solution["status"], solution["moves"]) == ("impossible", None)


def test_auto_reaches_poses_that_exact_cannot_within_the_same_budget():
    snakes = [made("shift", seed, length=12, detour=6)["puzzle"] for seed in range(10)]
    beyond_proof = [each for each in snakes if solve(each, "exact", budget=60)["moves"] is None]
    found = [(each, solve(each, budget=60)) for each in beyond_proof]
    routes = [(each, solution) for each, solution in found if solution["moves"]]
    assert routes
    assert all(ENGINE.audit(*pair) is None and not pair[1]["optimal"] for pair in routes)


def test_long_snake_turns_round_in_a_proven_number_of_moves():
    body = [(5, col) for col in range(2, 28)]
    snake = puzzle(12, 30, body, target=body[::-1])
    solution = solve(snake, budget=20_000)
    assert is_done(snake, played(snake, solution["moves"]))
    assert solution["optimal"]
