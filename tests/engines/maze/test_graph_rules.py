"""Solving, checking, grading and fingerprinting graph mazes."""

import json
from itertools import pairwise
from math import cos, pi, sin

import pytest
from hypothesis import given

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import interpreted
from puzzlemill.engines.maze import ENGINE
from puzzlemill.engines.maze.graph import checker
from tests.engines.maze.graph_oracle import PLACES, copies, linked, records, sized, spot
from tests.engines.maze.oracle import count_decoys, design, exits, make, solve, spread

# 0 1 2   The tunnel 3-5 passes under the bridge 1-4-7.
# 3 4 5
# 6 7 8
WOVEN = {
    "style": "graph",
    "tiling": "weave",
    "surface": "plane",
    "rows": 3,
    "cols": 3,
    "size": 9,
    "links": [[0, 1], [1, 4], [2, 5], [3, 5], [3, 6], [4, 7], [5, 8], [6, 7]],
    "start": 0,
    "goal": 8,
}
KEY = {
    "status": "solved",
    "moves": "R D D L U R D",
    "length": 7,
    "unique": True,
    "cells": [0, 1, 4, 7, 6, 3, 5, 8],
}


def relinked(without=(), adding=()):
    return WOVEN | {"links": sorted([*(x for x in WOVEN["links"] if x not in without), *adding])}


def test_a_tunnel_is_one_move():
    assert solve(ENGINE.read(WOVEN)) == KEY
    assert ENGINE.audit(WOVEN, KEY) is None


@given(record=records())
def test_solution_is_shortest_and_knows_whether_it_is_unique(record):
    maze, solution = record["puzzle"], record["solution"]
    graph, cells = linked(maze), solution["cells"]
    distance, routes = spread(graph, maze["start"])[maze["goal"]]
    assert (solution["length"], solution["unique"]) == (distance, routes == 1)
    assert (cells[0], cells[-1], len(cells)) == (maze["start"], maze["goal"], distance + 1)
    assert all(beyond in graph[cell] for cell, beyond in pairwise(cells))
    assert ENGINE.check(maze, solution, solve(maze, strategy="backtrack")["moves"])
    assert ENGINE.audit(maze, solution | {"unique": routes > 1})


@pytest.mark.parametrize(("tiling", "surface"), PLACES)
def test_measures_match_their_definitions(tiling, surface):
    for percent in (0, 30):
        record = make(**sized(tiling, surface, 18), generator="wilson", braid_percent=percent)
        maze, solution = json.loads(json.dumps([record["puzzle"], record["solution"]]))
        turns = sum(one != other for one, other in pairwise(solution["moves"].split()))
        decoys = count_decoys(linked(maze), solution["cells"])
        right = {"turns": turns, "effort": solution["length"] + 3 * turns, "decoys": decoys}
        assert ENGINE.measures(maze, solution) == right
        with interpreted():
            assert ENGINE.measures(maze, solution) == right


def test_a_square_maze_written_as_a_graph_has_the_same_grade():
    for seed in range(30):
        square = make(seed, generator="kruskal", rows=9, cols=9)
        links = [
            [9 * cell[0] + cell[1], 9 * row + col]
            for cell, ways in exits(square["puzzle"]).items()
            for row, col in ways.values()
            if (row, col) > cell
        ]
        maze = WOVEN | {"rows": 9, "cols": 9, "size": 81, "links": links, "goal": 80}
        assert ENGINE.grade(maze, solve(maze)) == square["grade"]


@pytest.mark.parametrize(
    ("maze", "fault"),
    [
        (relinked(adding=[[0, 4]]), r"\[0, 4\] joins cells that are not neighbours"),
        (relinked(adding=[[2, 3]]), r"\[2, 3\] joins cells that are not neighbours"),
        (relinked(adding=[[2, 2]]), "not neighbours"),
        (relinked(adding=[[0, 1]]), "another link has opened"),
        (relinked(adding=[[3, 4]]), "another link has opened"),
        (relinked(without=[[1, 4]], adding=[[1, 2]]), r"\[3, 5\] is a tunnel that does not pass"),
        (relinked(without=[[1, 4], [4, 7]], adding=[[1, 7]]), "tunnel that does not pass"),
        (relinked(adding=[[6, 8]]), "another link has opened"),
        (WOVEN | {"tiling": "hex"}, r"\[3, 5\] joins cells that are not neighbours"),
    ],
)
def test_a_link_that_the_tiling_does_not_allow_is_named(maze, fault):
    with pytest.raises(InputError, match=fault) as refusal:
        ENGINE.read(maze)
    assert ENGINE.audit(maze, KEY) == str(refusal.value)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"size": 10}, "has 9 cells"),
        ({"goal": 9}, "goal 9 is no cell"),
        ({"links": [[0, 2**40]]}, "leaves the cells"),
        ({"mask": ["...", ".."]}, "for each cell of each row"),
        ({"tiling": "circle"}, "has 6 cols"),
        ({"tiling": "circle", "surface": "torus"}, "no circle maze on a torus"),
        ({"tiling": "hex", "surface": "cylinder"}, "even columns"),
    ],
)
def test_a_damaged_puzzle_is_refused(change, fault):
    with pytest.raises(InputError, match=fault):
        ENGINE.read(WOVEN | change)


@pytest.mark.parametrize(
    ("maze", "change", "fault"),
    [
        (relinked(without=[[2, 5]]), {}, "1 cell walled off"),
        (relinked(adding=[[1, 2]]), {}, "not a shortest one"),
        (WOVEN | {"links": WOVEN["links"][::-1]}, {}, "not sorted"),
        (WOVEN, {"unique": False}, "no other route is as short"),
        (WOVEN, {"cells": [0, 1, 4, 7, 6, 3, 4, 8]}, "cells are not those"),
        (WOVEN, {"length": 8}, "has 7 moves"),
        (WOVEN, {"moves": "R D R L U R D"}, "Move 3 (R) from cell 4 at [1, 1] hits a wall."),
    ],
)
def test_audit_finds_each_false_claim(maze, change, fault):
    assert fault in ENGINE.audit(maze, KEY | change)


def test_audit_does_not_trust_the_search_that_gives_its_distances(monkeypatch):
    maze, search = relinked(adding=[[1, 2]]), checker.breadth_first

    def flattering(*graph):
        distance, reached = search(*graph)
        distance[KEY["cells"]] = range(7, -1, -1)
        return distance, reached

    monkeypatch.setattr(checker, "breadth_first", flattering)
    assert "not a shortest one" in ENGINE.audit(maze, KEY)


def test_a_changed_list_of_links_is_read_afresh():
    maze = json.loads(json.dumps(WOVEN))
    assert ENGINE.audit(maze, KEY) is None
    maze["links"][2] = [2, 4]
    assert "not neighbours" in ENGINE.audit(maze, KEY)


def test_no_route_is_explained():
    maze = ENGINE.read(relinked(without=[[5, 8]]))
    assert solve(maze)["status"] == "impossible"
    assert ENGINE.explain(maze, solve(maze)) == "There is no route from the start 0 to the goal 8."


@given(record=records())
def test_check_takes_moves_or_cells_however_they_are_spaced(record):
    maze, solution = record["puzzle"], record["solution"]
    moves, cells = solution["moves"].split(), solution["cells"]
    for answer in (
        *(moves, " ".join(moves), ", ".join(moves).lower(), "".join(moves)),
        *(cells, json.dumps(cells), " ".join(map(str, cells)), " -> ".join(map(str, cells))),
    ):
        assert ENGINE.check(maze, solution, answer).shortest
    for answer in (moves[:-1], cells[:-1], cells[1:], [*cells, 10**6], "", []):
        assert not ENGINE.check(maze, solution, answer)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("→↓↓←↑→↓", "takes 7 moves. It is a shortest route."),
        ("R L R D D L U R D", "takes 9 moves. There is a shorter one."),
        ("U", "Move 1 (U) from cell 0 at [0, 0] goes off the edge."),
        ([0, 1, 4, 5, 8], "Move 3 from cell 4 to cell 5 hits a wall."),
        ([0, 8], "Move 1 from cell 0 to cell 8 follows no passage."),
        ([1, 4], "begins at cell 1"),
    ],
)
def test_verdict_names_the_first_wrong_move(answer, reason):
    assert reason in ENGINE.check(WOVEN, KEY, answer).reason


@pytest.mark.parametrize("answer", ["R NE", "R 4", [0, -1], [0, True], {"moves": "R"}, 7, None])
def test_what_is_no_route_is_refused(answer):
    with pytest.raises(InputError, match=r"[Mm]oves"):
        ENGINE.check(WOVEN, KEY, answer)


def copies_of(maze):
    """The maze under every motion of the plane that carries its grid onto itself."""
    view = ENGINE.view(maze)
    cells = {spot(*copy(*at)): c for copy in copies(view) for c, at in enumerate(view["centres"])}
    (wide, high), is_glued = view["extent"], maze["surface"] != "plane"
    slides = [(0, 0), *([(view["centres"][2][0] - view["centres"][0][0], 0)] if is_glued else [])]
    for twelfth in range(0 if is_glued else 12) or (0, 6):
        across, down = cos(twelfth * pi / 6), sin(twelfth * pi / 6)
        for mirror in (1, -1):
            for slide, _ in slides:
                offsets = [((x - wide / 2) * mirror, y - high / 2) for x, y in view["centres"]]
                moved = [
                    cells.get(
                        spot(
                            wide / 2 + x * across - y * down + slide,
                            high / 2 + x * down + y * across,
                        )
                    )
                    for x, y in offsets
                ]
                if None not in moved:
                    links = sorted(sorted([moved[a], moved[b]]) for a, b in maze["links"])
                    ends = moved[maze["start"]], moved[maze["goal"]]
                    yield maze | {"links": links, "start": ends[0], "goal": ends[1]}
                    yield maze | {"links": links, "start": ends[1], "goal": ends[0]}


@pytest.mark.parametrize(("tiling", "surface"), PLACES)
def test_turned_mirrored_and_slid_copies_are_duplicates(tiling, surface):
    for seed in range(5):
        maze = make(seed, **sized(tiling, surface), endpoints="random", braid_percent=30)["puzzle"]
        others = list(copies_of(maze))
        assert len(others) >= (24 if tiling == "circle" else 4)
        assert {ENGINE.fingerprint(ENGINE.read(other)) for other in others} == {
            ENGINE.fingerprint(maze)
        }


@pytest.mark.parametrize(
    "params",
    [
        {"tiling": "circle", "rows": 2},
        {"tiling": "hex", "rows": 2, "cols": 4},
        {"tiling": "triangle", "rows": 2, "cols": 5},
        {"tiling": "weave", "rows": 3, "cols": 3},
    ],
    ids=str,
)
def test_only_copies_are_duplicates(params):
    made, classes = design(**params, generator="wilson", endpoints="random"), {}
    for seed in range(400):
        maze = made.make(seed)["puzzle"]
        lowest = min((each["links"], each["start"], each["goal"]) for each in copies_of(maze))
        assert classes.setdefault(ENGINE.fingerprint(maze), lowest) == lowest
    assert len({str(each) for each in classes.values()}) == len(classes) < 400
