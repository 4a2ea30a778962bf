from collections import Counter

import pytest

from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.record import DIFFICULTIES
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SURFACES, Surface
from puzzlemill.generation.design import Design
from tests.engines.snake.reference import brute_force, made


def bodiless_moves(snake):
    """The fewest moves for a head with nothing behind it but the cell that it may not turn into."""
    surface, foods = Surface.of(snake), snake["foods"]
    layer, moves = {(*snake["body"][:2], 0)}, 0
    while all(eaten < len(foods) for *_, eaten in layer):
        layer = {
            (cell, head, eaten + (cell == foods[eaten]))
            for head, neck, eaten in layer
            for cell in (surface.step(head, direction) for direction in range(4))
            if cell and cell != neck and cell not in snake["walls"]
        }
        moves += 1
    return moves


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("detour", [1, 3])
def test_riddle_has_one_shortest_route_which_the_body_makes_longer(surface, detour):
    for seed in range(3):
        record = made("riddle", seed, surface=surface, rows=5, cols=5, walls=6, detour=detour)
        snake, solution = record["puzzle"], record["solution"]
        fewest, routes, _ = brute_force(snake)
        assert (solution["length"], solution["unique"], routes) == (fewest, True, 1)
        assert record["grade"]["metrics"]["detour"] == fewest - bodiless_moves(snake) >= detour
        assert len({*snake["walls"], *snake["foods"], *snake["body"]}) == 6 + 4 + 5


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("length", [1, 2, 6])
def test_shift_is_stored_with_the_fewest_moves(surface, length):
    record = made("shift", surface=surface, rows=4, cols=5, length=length)
    snake, solution = record["puzzle"], record["solution"]
    assert snake["foods"] == []
    assert (solution["length"], solution["routes"]) == brute_force(snake)[:2]
    assert solution["length"] >= length


def test_shift_gives_the_detour_that_was_asked_for_or_nothing():
    assert made("shift", detour=5)["grade"]["metrics"]["detour"] >= 5
    with pytest.raises(NoPuzzleError, match="smaller detour"):
        made("shift", rows=3, cols=3, length=5, detour=30)


def test_marathon_is_the_contest_problem():
    snake = made("marathon")["puzzle"]
    assert (snake["rows"], snake["cols"], len(snake["foods"])) == (10, 22, 100)
    assert (snake["body"], snake["walls"]) == ([(0, 2), (0, 1), (0, 0)], [])


def test_marathon_food_is_spread_evenly():
    snakes = (made("marathon", seed, rows=4, cols=5)["puzzle"] for seed in range(300))
    counts = Counter(food for snake in snakes for food in snake["foods"])
    assert len(counts) == 20
    assert all(200 < count < 310 for count in counts.values())


@pytest.mark.parametrize("generator", ["riddle", "marathon", "shift"])
def test_defaults_shrink_to_a_small_board_and_are_written_out(generator):
    record = made(generator, rows=3, cols=3)
    snake, params = record["puzzle"], record["recipe"]["params"]
    counts = [len(snake[part]) for part in ("body", "foods", "walls")]
    assert counts == [params[name] for name in ("length", "foods", "walls")]
    assert made(generator, **params) == record


@pytest.mark.parametrize(
    ("generator", "params", "message"),
    [
        ("marathon", {"foods": 218}, "foods can be at most 217"),
        ("marathon", {"length": 23}, "starts along the first row"),
        ("marathon", {"walls": 1}, "board is open"),
        ("marathon", {"rows": 1}, "at least 2 rows"),
        ("marathon", {"rows": 100, "cols": 100}, "at most 4,096 cells"),
        ("riddle", {"length": 2, "foods": 3}, "never gets in its own way"),
        ("riddle", {"walls": 28}, "walls can be at most 27"),
        ("riddle", {"rows": 30, "cols": 30}, "at most 400 cells"),
        ("riddle", {"length": 1}, "length: should be greater than or equal to 2"),
        ("riddle", {"foods": 21}, "foods: should be less than or equal to 20"),
        ("shift", {"length": 4, "detour": 1}, "at least 5 cells long"),
        ("shift", {"foods": 1}, "pose to reach instead"),
    ],
)
def test_hopeless_parameters_are_refused_before_generating(generator, params, message):
    with pytest.raises(InputError, match=message):
        Design.ask("snake", {"generator": generator, **params}, Sources())


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(
    "given",
    [
        {"generator": "marathon"},
        {"generator": "marathon", "rows": "15", "cols": "15", "length": "9"},
        {"generator": "shift"},
        {"surface": "klein"},
    ],
    ids=str,
)
def test_preset_suits_its_difficulty_with_what_the_user_gave(difficulty, given):
    design = Design.ask("snake", given, Sources(), difficulty)
    assert any(design.make(seed)["grade"]["difficulty"] == difficulty for seed in range(8))


@pytest.mark.parametrize("generator", ["riddle", "marathon", "shift"])
def test_preset_fits_a_board_smaller_than_its_own(generator):
    given = {"generator": generator, "rows": 3, "cols": 4}
    params = Design.ask("snake", given, Sources(), "expert").params
    assert params.length + params.foods + params.walls <= 12
