from itertools import accumulate, pairwise

from hypothesis import assume, given
from hypothesis import strategies as st

from puzzlemill.core.kernel import interpreted
from puzzlemill.engines.maze import ENGINE
from tests.engines.maze.oracle import SEEDS, boards, count_decoys, exits, make, solve, typed


def measured(*rows):
    maze = typed("\n".join(rows))
    return ENGINE.measures(maze, solve(maze))


def test_turns_are_changes_of_direction_and_each_costs_three_moves():
    assert measured("S00", "**0", "E00") == {"turns": 2, "effort": 12, "decoys": 0}


def test_decoy_leads_eight_moves_away_from_any_cell_but_the_goal():
    assert measured("E0S" + "0" * 8)["decoys"] == 1
    assert measured("E0S" + "0" * 7)["decoys"] == 0
    assert measured("S0E" + "0" * 8)["decoys"] == 0


def test_branch_that_forks_is_one_decoy():
    assert measured("*" * 8 + "0" + "*" * 8, "0" * 17, "*" * 8 + "SE" + "*" * 7)["decoys"] == 1


@given(
    seed=SEEDS,
    board=boards(24),
    style=st.sampled_from(
        [{"generator": "wilson"}, {"braid_percent": 60}, {"generator": "obstacles"}]
    ),
)
def test_measures_match_their_definitions_with_loops_and_seams(seed, board, style):
    assume(min(board["rows"], board["cols"]) > 3)
    record = make(seed, endpoints="random", **board, **style)
    maze, solution = record["puzzle"], record["solution"]
    graph, moves = exits(maze), solution["moves"]
    route = list(accumulate(moves, lambda cell, move: graph[cell][move], initial=maze["start"]))
    turns = sum(one != other for one, other in pairwise(moves))
    right = {"turns": turns, "effort": len(moves) + 3 * turns, "decoys": count_decoys(graph, route)}
    assert ENGINE.measures(maze, solution) == right
    with interpreted():
        assert ENGINE.measures(maze, solution) == right
    assert not right.keys() & record["grade"]["metrics"].keys()
