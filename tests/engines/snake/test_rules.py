import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from puzzlemill.engines.snake import ENGINE
from puzzlemill.engines.snake.checker import walk
from tests.engines.snake.reference import is_done, moved, played, puzzle, puzzles, solve, start

SQUARE = [(1, 0), (1, 1), (0, 1), (0, 0)]


def fault(snake, moves):
    return walk(snake, moves).fault


@given(puzzles(), st.data())
@settings(max_examples=200)
def test_checker_agrees_with_the_reference_rules(snake, data):
    moves, state = "", start(snake)
    while len(moves) < 25 and not is_done(snake, state):
        if not (legal := [move for move in "RDLU" if moved(snake, state, move)]):
            break
        moves += data.draw(st.sampled_from(legal))
        state = moved(snake, state, moves[-1])
    for route in (moves, *(moves + move for move in "RDLU")):
        end, result = played(snake, route), walk(snake, route)
        assert (result.fault is None) == bool(end and is_done(snake, end))
        assert len(result.trail) - len(snake["body"]) == len(route if end else moves)
        assert len(result.meals) == (end or state)[1]


def test_head_may_enter_the_cell_that_the_tail_leaves():
    assert fault(puzzle(3, 3, SQUARE, [(0, 0)]), "U") is None


def test_tail_stays_on_the_move_after_a_meal():
    snake = puzzle(3, 3, SQUARE, [(0, 0), (0, 1)])
    assert fault(snake, "UR") == (
        "The snake dies at move 2 (R) from [0, 0]: it runs into its own body."
    )


def test_two_cells_cannot_turn_back_but_one_can_even_after_its_first_meal():
    assert "move 1 (L) from [0, 1]: it turns straight back" in fault(
        puzzle(1, 4, [(0, 1), (0, 0)], [(0, 0)]), "L"
    )
    assert fault(puzzle(1, 4, [(0, 1)], [(0, 2), (0, 0)]), "RLL") is None


def test_later_food_does_nothing_until_its_turn():
    snake = puzzle(2, 4, [(0, 0)], [(0, 2), (0, 1)])
    assert fault(snake, "RR") == "The route ends with 1 of 2 foods eaten."


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("U", "dies at move 1 (U) from [0, 0]: it leaves the board"),
        ("RD", "dies at move 2 (D) from [0, 1]: it hits a wall"),
        ("RRD", "ends at move 2, but the route goes on"),
    ],
)
def test_wrong_answer_is_told_where_it_goes_wrong(moves, reason):
    snake = puzzle(3, 3, [(0, 0)], [(0, 2)], walls=[(1, 1)])
    verdict = ENGINE.check(snake, solve(snake), moves)
    assert not verdict.correct
    assert reason in verdict.reason


def test_snake_crossing_a_twisted_seam_returns_on_the_mirrored_row():
    snake = puzzle(3, 4, [(0, 3), (0, 2)], [(2, 0)], surface="mobius")
    assert fault(snake, "R") is None


def test_route_is_called_shortest_only_with_a_proof():
    snake = puzzle(4, 4, [(0, 1), (0, 0)], [(1, 1)])
    proven, unproven = solve(snake, "exact"), solve(snake, "cycle")
    assert ENGINE.check(snake, proven, "d").shortest is True
    assert ENGINE.check(snake, proven, "→ ↓ ←").shortest is False
    assert ENGINE.check(snake, unproven, "D").shortest is None
    assert ENGINE.check(snake, unproven, unproven["moves"]).shortest is None


@pytest.mark.parametrize(
    "damage",
    [
        {"moves": "R"},
        {"moves": "x"},
        {"length": 2},
        {"eaten": 0},
        {"optimal": False},
        {"optimal": 1},
    ],
)
def test_audit_finds_a_damaged_solution(damage):
    snake = puzzle(4, 4, [(0, 1), (0, 0)], [(1, 1)])
    assert ENGINE.audit(snake, solve(snake)) is None
    assert ENGINE.audit(snake, solve(snake) | damage)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"body": []}, "body has no cells"),
        ({"body": [(0, 0), (1, 1)]}, r"\[0, 0\] does not touch \[1, 1\]"),
        ({"body": [(0, 0), (0, 1), (0, 0)]}, r"has \[0, 0\] twice"),
        ({"body": [(0, -1)]}, "off the board"),
        ({"walls": [(0, 1)]}, r"body is on the wall at \[0, 1\]"),
        ({"walls": [(2, 2)]}, "food is on the wall"),
        ({"walls": [(3, 0)]}, "wall is off the board"),
        ({"foods": [(0, 0)]}, "first food is under the head"),
        ({"foods": [(1, 1), (2, 2), (2, 2)]}, "Foods 2 and 3"),
        ({"foods": [(1, 1), (2, 2)] * 4}, "room to grow by 7 cells"),
        ({"foods": []}, "not neither"),
        ({"target": [(1, 0), (1, 1)]}, "not both"),
        ({"foods": [], "target": [(1, 0)]}, "target has 1 cell, but the body has 2"),
        ({"rows": 2000}, "at most 4,096 cells"),
    ],
)
def test_puzzle_that_breaks_a_rule_is_refused_and_fails_the_audit(change, message):
    good = puzzle(3, 3, [(0, 0), (0, 1)], [(2, 2)])
    with pytest.raises(InputError, match=message):
        ENGINE.read(good | change)
    assert ENGINE.audit(good | change, solve(good))


def mapped(snake, move, **changes):
    cells = {name: snake[name] and [move(*cell) for cell in snake[name]] for name in PARTS}
    return ENGINE.read(snake | cells | changes)


PARTS = ("walls", "body", "foods", "target")


@given(puzzles())
def test_mirrored_turned_and_slid_boards_share_a_fingerprint(snake):
    rows, cols, surface = snake["rows"], snake["cols"], snake["surface"]
    twisted = surface in ("mobius", "klein")
    copies = [
        mapped(snake, lambda row, col: (rows - 1 - row, col)),
        mapped(snake, lambda row, col: (row, cols - 1 - col)),
    ]
    if surface in ("plane", "torus"):
        copies.append(mapped(snake, lambda row, col: (col, row), rows=cols, cols=rows))
    if surface != "plane":
        copies.append(
            mapped(
                snake,
                lambda row, col: (
                    rows - 1 - row if twisted and col == cols - 1 else row,
                    (col + 1) % cols,
                ),
            )
        )
    assert {ENGINE.fingerprint(copy) for copy in copies} == {ENGINE.fingerprint(snake)}


def test_order_of_foods_and_repeats_change_the_fingerprint():
    first, second, third = (2, 0), (1, 3), (0, 0)
    orders = [
        [first, second],
        [second, first],
        [first, second, first],
        [first, second, third],
        [first, second, first, third],
        [first, second, third, first],
    ]
    snakes = [puzzle(3, 4, [(0, 1), (0, 0)], foods) for foods in orders]
    assert len(set(map(ENGINE.fingerprint, snakes))) == len(orders)
