from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import interpreted
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines.snake import ENGINE, cycle
from puzzlemill.engines.snake.beam import Beam
from puzzlemill.engines.snake.checker import walk
from puzzlemill.engines.snake.game import new_game, play
from puzzlemill.engines.snake.model import arrays_of
from tests.engines.snake.reference import made, played, puzzle, puzzles, solve

GUARANTEED = ("cycle", "shortcut", "beam")
HEURISTIC = (*GUARANTEED, "lookahead", "evolved", "auto")


def full(rows, cols, length, surface="plane", seed=0):
    sizes = {"rows": rows, "cols": cols, "length": length, "foods": rows * cols - length}
    return made("marathon", seed, surface=surface, **sizes)["puzzle"]


def stretch(snake, solution):
    cells = pairwise([snake["body"][0], *snake["foods"]])
    return solution["length"] / sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in cells)


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("strategy", GUARANTEED)
def test_every_food_is_eaten_at_every_size_and_length(strategy, surface):
    sides = range(2 if surface == "plane" else 3, 7 if strategy == "beam" else 10)
    for rows, cols in product(sides, repeat=2):
        for length in range(1, cols + 1):
            snake = full(rows, cols, length, surface, seed=rows * cols + length)
            assert ENGINE.audit(snake, solve(snake, strategy)) is None, (rows, cols, length)


@given(st.integers(2, 7), st.integers(2, 7), st.data())
@settings(max_examples=100)
def test_guarantee_holds_for_food_that_keeps_to_a_few_cells(rows, cols, data):
    length = data.draw(st.integers(1, cols - 1))
    cell = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    haunts = [(rows - 1, cols - 1), (rows - 2, cols - 2), *data.draw(st.lists(cell, max_size=3))]
    body = [(0, col) for col in reversed(range(length))]
    foods = body[:1]
    for _ in range(rows * cols - length):
        foods.append(data.draw(st.sampled_from([each for each in haunts if each != foods[-1]])))
    snake = puzzle(rows, cols, body, foods[1:])
    for strategy in GUARANTEED:
        assert ENGINE.audit(snake, solve(snake, strategy)) is None


def test_shortcut_is_not_taken_into_a_run_of_food_that_would_close_the_gap():
    body, lap = [(0, 2), (0, 1), (0, 0)], solve(full(6, 6, 3), "cycle")["moves"][:36]
    trail = walk(full(6, 6, 3), lap).trail[3:].tolist()
    for first in range(1, 36):
        foods = [divmod(trail[(first + step) % 36], 6) for step in range(33)]
        if foods[0] != body[0]:
            assert solve(puzzle(6, 6, body, foods), "shortcut")["status"] == "solved"


@given(puzzles(shifts=False, side=5, most_foods=10))
@settings(max_examples=100)
def test_any_strategy_on_any_board_gives_a_legal_route_and_says_what_it_ate(snake):
    for strategy in HEURISTIC:
        solution = solve(snake, strategy, budget=20_000)
        assert played(snake, solution["moves"])[1] == solution["eaten"]
        assert (solution["status"] == "solved") == (solution["eaten"] == len(snake["foods"]))
        if strategy != "auto":
            assert solution["status"] != "impossible"
            assert (solution["optimal"], solution["unique"]) == (False, None)
        assert solution["status"] == "solved" or ENGINE.explain(snake, solution)


@pytest.mark.parametrize("strategy", HEURISTIC)
def test_plain_python_finds_the_same_route_as_compiled_code(strategy):
    snake = made("marathon", rows=3, cols=5, foods=7)["puzzle"]
    with interpreted():
        plain = solve(snake, strategy)
    assert plain == solve(snake, strategy)


@pytest.mark.parametrize(("foods", "most"), [(100, 1.75), (217, 4.4)])
def test_beam_routes_are_short_on_the_contest_board(foods, most):
    snake = made("marathon", 1, foods=foods)["puzzle"]
    beam, shortcut, laps = (solve(snake, name) for name in reversed(GUARANTEED))
    assert ENGINE.audit(snake, beam) is None
    assert stretch(snake, beam) <= most < stretch(snake, shortcut) < stretch(snake, laps) / 1.5


def test_beam_goes_back_from_a_dead_end_at_the_last_food():
    def eaten(seed):
        arrays = arrays_of(full(8, 8, 3, seed=seed))
        _, at_once = Beam(arrays, 10**6).search(new_game(arrays), arrays.foods, 8)
        return at_once, Beam(arrays, 10**6).route(8)[1]

    results = [eaten(seed) for seed in range(20)]
    assert all(at_once <= in_the_end for at_once, in_the_end in results)
    assert any(at_once < in_the_end == 61 for at_once, in_the_end in results)


def test_beam_keeps_its_guarantee_on_the_smallest_budget():
    snake = full(7, 9, 3)
    assert ENGINE.audit(snake, solve(snake, "beam", budget=1)) is None


def test_route_that_stops_short_is_finished_on_a_cycle_from_where_it_stopped():
    snake = full(6, 8, 3)
    arrays, moves = arrays_of(snake), solve(snake, "beam")["moves"]
    whole = walk(snake, moves).trail[3:]
    half = whole[: play(new_game(arrays), arrays.foods, whole, 40)]
    finished = cycle.rescue(arrays, half)
    assert play(new_game(arrays), arrays.foods, finished, 44) < len(finished)
    assert finished[:100].tolist() == half[:100].tolist()


def test_cycle_is_found_around_walls_and_for_another_pose():
    walls = [(2, 2), (2, 3), (3, 2), (3, 3)]
    foods = [(5, 5), (0, 0), (4, 1)] * 9
    assert solve(puzzle(6, 6, [(0, 1), (0, 0)], foods, walls=walls), "cycle")["status"] == "solved"
    assert solve(puzzle(6, 6, [(3, 3), (3, 2), (2, 2)], foods), "shortcut")["status"] == "solved"


@pytest.mark.parametrize("surface", SURFACES)
def test_lookahead_of_four_eats_a_hundred_foods_on_the_contest_board(surface):
    snake = made("marathon", 2, surface=surface)["puzzle"]
    assert ENGINE.audit(snake, solve(snake, "lookahead", depth=4)) is None


def test_lookahead_avoids_the_traps_that_greed_falls_into():
    snakes = [made("marathon", seed, rows=7, cols=7, foods=30)["puzzle"] for seed in range(10)]

    def solved(depth):
        return sum(solve(each, "lookahead", depth=depth)["status"] == "solved" for each in snakes)

    assert solved(0) < 5 < solved(4)


def test_lookahead_says_when_it_is_stuck():
    dead_end = [(0, 3), (2, 3)]
    snake = puzzle(3, 4, [(1, 1), (1, 0)], [(0, 0), (1, 3), (2, 0)], walls=dead_end)
    solution = solve(snake, "lookahead", depth=1)
    assert (solution["status"], solution["eaten"]) == ("unknown", 2)
    assert "stuck" in ENGINE.explain(snake, solution)


def test_auto_eats_a_long_list_among_walls_from_another_pose():
    snake = made("marathon", 3, foods=60)["puzzle"]
    body = [(4, 5), (4, 6), (5, 6), (5, 5)]
    pillars = product((2, 7), range(2, 21, 3))
    snake = ENGINE.read(snake | {"body": body, "walls": sorted({*pillars} - {*snake["foods"]})})
    assert ENGINE.audit(snake, solve(snake)) is None


def test_auto_goes_as_far_as_it_can_before_a_food_that_is_walled_in():
    foods = [(5, 5), (0, 7), (7, 0)] * 12
    snake = puzzle(8, 8, [(0, 0)], [*foods, (7, 7)], walls=[(6, 7), (7, 6)])
    solution = solve(snake)
    assert (solution["status"], solution["eaten"]) == ("impossible", 36)


def test_options_that_do_not_suit_are_refused():
    with pytest.raises(InputError, match="beam only eats food"):
        solve(made("shift")["puzzle"], "beam")
    with pytest.raises(InputError, match="depth needs strategy='lookahead'"):
        solve(made("riddle")["puzzle"], "beam", depth=2)
