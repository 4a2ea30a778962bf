import copy

import pytest
from hypothesis import given, settings

from puzzlemill.core.errors import InputError
from puzzlemill.engines.maze import ENGINE
from tests.engines.maze.oracle import MAZES, exits, make, solve, spread, typed

IMPOSSIBLE = {"status": "impossible", "moves": None, "length": None, "unique": None}


def recursive_backtrack(graph, cell, goal, entered):
    if cell == goal:
        return ""
    entered.add(cell)
    for move, beyond in graph[cell].items():
        if beyond not in entered:
            rest = recursive_backtrack(graph, beyond, goal, entered)
            if rest is not None:
                return move + rest
    return None


@given(MAZES)
@settings(max_examples=300)
def test_both_strategies_agree_with_plain_searches_and_change_nothing(maze):
    before, graph = copy.deepcopy(maze), exits(maze)
    shortest, first = solve(maze), solve(maze, strategy="backtrack")
    assert maze == before
    found = spread(graph, maze["start"]) if maze["start"] in graph else {}
    if maze["goal"] not in found:
        assert shortest == first == IMPOSSIBLE
        return
    distance, routes = found[maze["goal"]]
    assert (shortest["length"], shortest["unique"]) == (distance, routes == 1)
    assert ENGINE.audit(maze, shortest) is None
    assert first["moves"] == recursive_backtrack(graph, maze["start"], maze["goal"], set())
    assert first["unique"] == (routes == 1 and first["length"] == distance)


@pytest.mark.parametrize("strategy", ["shortest", "backtrack"])
def test_route_far_deeper_than_any_call_stack_is_found(strategy):
    record = make(rows=400, cols=400, endpoints="farthest")
    assert record["solution"]["length"] > 20_000
    assert solve(record["puzzle"], strategy=strategy) == record["solution"]


def test_backtracking_gives_up_on_a_sealed_goal_without_trying_every_path():
    maze = typed("\n".join(["0" * 300] * 298 + ["0" * 299 + "*", "0" * 298 + "*0"]))
    assert solve(maze, strategy="backtrack") == IMPOSSIBLE


@pytest.mark.parametrize(
    ("ends", "reason"),
    [
        ({}, "There is no route from the start [0, 0] to the goal [1, 2]."),
        ({"start": "0,1"}, "The start [0, 1] is in a wall."),
        ({"goal": "1,1"}, "The goal [1, 1] is in a wall."),
    ],
)
def test_unsolvable_maze_is_explained(ends, reason):
    maze = typed("0*0\n0*0", **ends)
    assert ENGINE.explain(maze, solve(maze)) == reason


def test_options_for_text_mazes_are_not_silently_ignored_on_a_whole_puzzle():
    with pytest.raises(InputError, match="surface is for text mazes"):
        solve(make()["puzzle"], surface="torus")
