import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import interpreted
from puzzlemill.engines.maze import ENGINE, checker
from tests.engines.maze.oracle import exits, solve, typed, wall_mazes

RING = typed("S00\n0*0\n00E")
LOPSIDED = typed("S0E\n0*0\n000")
HOOK = {"surface": "plane", "rows": 2, "cols": 2, "style": "walls", "start": (0, 0), "goal": (1, 1)}


def claim(moves, unique=True, **changes):
    return {"status": "solved", "moves": moves, "length": len(moves), "unique": unique} | changes


def test_any_shortest_route_passes_the_audit():
    assert ENGINE.audit(RING, claim("RRDD", unique=False)) is None
    assert ENGINE.audit(RING, claim("DDRR", unique=False, added_later=1)) is None


@pytest.mark.parametrize(
    ("maze", "solution", "fault"),
    [
        (RING, claim("RRDD"), "another route is as short"),
        (typed("S000\n*0*0\n*00E"), claim("RRRDD"), "another route is as short"),
        (LOPSIDED, claim("RR", unique=False), "no other route is as short"),
        (LOPSIDED, claim("RR", unique=None), "no other route is as short"),
        (LOPSIDED, claim("RR", unique=1), "no other route is as short"),
        (LOPSIDED, claim("DDRRUU"), "not a shortest one"),
        (LOPSIDED, claim("RLRR"), "not a shortest one"),
        (LOPSIDED, claim("R"), "ends at [0, 1]"),
        (LOPSIDED, claim("RRR"), "Move 3 (R) from [0, 2] goes off the edge"),
        (LOPSIDED, claim("Ré"), "Move 2 is 'é'"),
        (LOPSIDED, claim("RR", length=3), "has 2 moves, not 3"),
        (LOPSIDED, claim("RR", length=2.0), "has 2 moves, not 2.0"),
        (LOPSIDED, claim("RR", status="unknown"), "no route"),
        (LOPSIDED, {}, "no route"),
        (LOPSIDED | {"goal": (0, 0)}, claim(""), "start is the goal"),
        (LOPSIDED | {"start": (1, 1)}, claim("UR"), "start [1, 1] is in a wall"),
        (HOOK | {"grid": ["16", "08"]}, claim("RD"), "1 cell walled off"),
        (HOOK | {"grid": ["36", "08"]}, claim("RD"), "[0, 0] opens onto a wall"),
        (HOOK | {"grid": ["17", "*8"]}, claim("RD"), "[0, 1] opens onto a wall or off the plane"),
    ],
)
def test_audit_names_the_fault(maze, solution, fault):
    assert fault in ENGINE.audit(maze, solution)


def test_audit_does_not_trust_the_distances_that_it_is_given(monkeypatch):
    flattering = np.array([6, 1, 0, 5, -1, 1, 4, 3, 2], np.int32)
    monkeypatch.setattr(checker, "breadth_first", lambda *_: (flattering, np.arange(8)))
    with interpreted():
        assert "not a shortest one" in ENGINE.audit(LOPSIDED, claim("DDRRUU"))


@given(wall_mazes(), st.data())
def test_check_stops_at_the_first_illegal_move(maze, data):
    solution, graph = solve(maze), exits(maze)
    moves = solution["moves"][: data.draw(st.integers(0, 99))] + data.draw(
        st.text("RDLU", max_size=4)
    )
    verdict, cell = ENGINE.check(maze, solution, moves), maze["start"]
    for number, move in enumerate(moves, 1):
        if move not in graph[cell]:
            assert not verdict
            assert verdict.reason.startswith(f"Move {number} ({move}) from {list(cell)}")
            return
        cell = graph[cell][move]
    assert verdict.correct == (cell == maze["goal"])


def test_longer_route_is_right_but_not_shortest():
    direct, roundabout, blocked = (
        ENGINE.check(LOPSIDED, solve(LOPSIDED), answer) for answer in ("r, r", "↓↓→→↑↑", "RD")
    )
    assert (direct.correct, direct.shortest) == (True, True)
    assert (roundabout.correct, roundabout.shortest) == (True, False)
    assert blocked.reason == "Move 2 (D) from [0, 1] hits the obstacle at [1, 1]."


def test_route_across_a_twisted_seam_comes_back_on_the_mirrored_row():
    maze = typed("**S\n***\nE**", surface="mobius")
    assert ENGINE.check(maze, solve(maze), "R").shortest
    assert not ENGINE.check(maze | {"surface": "cylinder"}, solve(maze), "R")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"grid": ["16"]}, "1 rows, not 2"),
        ({"grid": ["16", "8"]}, "Row 1 has 1 cells"),
        ({"grid": ["1G", "08"]}, "Row 0 has 'G'"),
        ({"grid": ["16", "*8"], "goal": [2, 0]}, "off the grid"),
        ({"grid": ["16", "*0"]}, "opens onto a wall"),
    ],
)
def test_malformed_puzzle_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        ENGINE.read(HOOK | change)
