"""Each tiling's geometry, and the carvers on it."""

import json
import subprocess
import sys
from collections import Counter
from itertools import product

import pytest
from hypothesis import given

from puzzlemill.core.errors import InputError
from puzzlemill.core.record import DIFFICULTIES
from puzzlemill.core.sources import Sources
from puzzlemill.core.stream import new_stream
from puzzlemill.core.surface import EDGE, Surface
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.engines.maze import ENGINE, tilings
from puzzlemill.engines.maze.graph.grid import Grid
from puzzlemill.generation.design import Design
from tests.engines.maze.graph_oracle import (
    CARVERS,
    PLACES,
    TILINGS,
    designs,
    linked,
    sized,
    spanning_trees,
    touching,
    tunnels,
)
from tests.engines.maze.oracle import SEEDS, design, make, spread


def edges_of(grid):
    pairs = ((cell, beyond) for cell, row in enumerate(grid.neighbours.tolist()) for beyond in row)
    return [pair for pair in pairs if pair[1] != EDGE]


def is_tree(maze):
    return len(maze["links"]) + 1 == maze["size"] == len(spread(linked(maze), 0))


@given(made=designs())
def test_cells_are_neighbours_just_when_their_outlines_share_a_side(made):
    pairs = touching(ENGINE.view(made.make(1)["puzzle"]))
    assert sorted(edges_of(made.params.grid)) == sorted([*pairs, *(pair[::-1] for pair in pairs)])


@pytest.mark.parametrize(("tiling", "surface"), [each for each in PLACES if each[1] != "plane"])
def test_a_size_is_refused_just_when_the_edges_do_not_meet(tiling, surface):
    for rows, cols in product(range(3, 7), repeat=2):
        board = Surface(surface, rows, cols)
        edges = {tuple(sorted(edge)) for edge in edges_of(Grid(tiling, board, None))}
        size = {"surface": surface, "rows": rows, "cols": cols, "size": board.size}
        meets = edges == touching(
            ENGINE.view({"style": "graph", "tiling": tiling, "links": [], **size})
        )
        assert tilings.TILINGS[tiling].fits(board) == meets


@pytest.mark.parametrize("generator", CARVERS)
@pytest.mark.parametrize(("tiling", "surface"), PLACES)
def test_every_carver_gives_a_spanning_tree_in_the_published_form(generator, tiling, surface):
    for extra in ({}, {"shape": "cat", **sized(tiling, surface, 16)}):
        record = make(generator=generator, **sized(tiling, surface) | extra)
        maze = json.loads(json.dumps(record["puzzle"]))
        fields = {"style", "tiling", "surface", "rows", "cols", "size", "links", "start", "goal"}
        assert maze.keys() == fields | ({"mask"} if extra else set())
        assert (maze["style"], maze["tiling"]) == ("graph", tiling)
        assert maze["links"] == sorted(map(sorted, maze["links"]))
        assert is_tree(maze)


SMALL_GRIDS = [
    ({"tiling": "hex", "rows": 2, "cols": 3}, 55),
    ({"tiling": "hex", "rows": 1, "cols": 3, "surface": "mobius"}, 3),
    ({"tiling": "triangle", "rows": 2, "cols": 5}, 35),
    ({"tiling": "triangle", "rows": 2, "cols": 4, "surface": "cylinder"}, 64),
    ({"tiling": "circle", "rows": 2}, 320),
    ({"tiling": "weave", "rows": 2, "cols": 4}, 56),
]


def assert_uniform(seen, count):
    """By a chi-squared test, with a bound that a fair generator passes at five sigmas."""
    assert len(seen) == count
    expected = seen.total() / count
    statistic = sum((times - expected) ** 2 / expected for times in seen.values())
    assert statistic < count + 5 * (2 * count) ** 0.5


def drawn(made, times):
    mazes = (made.generator.generate(made.params, new_stream(seed)) for seed in range(times))
    return Counter(maze["links"] for maze in mazes)


@pytest.mark.parametrize("generator", ["wilson", "aldous-broder"])
@pytest.mark.parametrize(("params", "count"), SMALL_GRIDS)
def test_every_tree_that_kirchhoff_counts_is_equally_likely(generator, params, count):
    made = design(generator=generator, **params)
    view = ENGINE.view(made.make(0)["puzzle"])
    assert spanning_trees(view["size"], touching(view)) == count
    assert_uniform(drawn(made, 40 * count), count)


def test_the_test_of_uniformity_fails_a_biased_carver():
    with pytest.raises(AssertionError):
        assert_uniform(drawn(design(generator="prim", tiling="hex", rows=2, cols=3), 8000), 55)


def test_wilson_is_uniform_among_the_weaves_with_a_given_bridge():
    # Contract the bridge 1-4-7 and the tunnel 3-5. Each corner then touches both of them.
    count = spanning_trees(6, [(corner, passage) for corner in range(4) for passage in (4, 5)])
    assert_uniform(
        drawn(design(generator="wilson", tiling="weave", rows=3, cols=3), 4000), 2 * count
    )


@pytest.mark.parametrize("surface", [surface for tiling, surface in PLACES if tiling == "weave"])
def test_about_a_ninth_of_a_weave_is_bridges(surface):
    assert len(tunnels(make(tiling="weave", surface=surface)["puzzle"])) == 400 // 9


def test_rings_split_as_they_grow_and_the_goal_is_the_centre():
    maze = make(tiling="circle", rows=8)["puzzle"]
    view = ENGINE.view(maze)
    assert view["row_lengths"] == [1, 6, 12, 24, 24, 24, 48, 48]
    assert view["centres"][maze["goal"]] == [8, 8]
    assert maze["start"] >= maze["size"] - 48


@pytest.mark.parametrize("tiling", TILINGS)
def test_braiding_removes_its_share_of_the_dead_ends(tiling):
    def dead_ends(percent):
        return make(**sized(tiling, side=30), generator="prim", braid_percent=percent)["grade"][
            "metrics"
        ]["dead_ends"]

    assert dead_ends(50) == pytest.approx(dead_ends(0) / 2, abs=1)
    assert dead_ends(100) <= 2


@given(made=designs(endpoints="farthest"), seed=SEEDS)
def test_farthest_ends_are_those_of_a_diameter(made, seed):
    record = made.make(seed)
    graph = linked(record["puzzle"])
    assert record["solution"]["length"] == max(max(spread(graph, c).values())[0] for c in graph)


@pytest.mark.parametrize("tiling", TILINGS)
def test_given_ends_are_rows_and_places_along_them(tiling):
    maze = make(**sized(tiling), start="2,3", goal="1,0")["puzzle"]
    lengths = ENGINE.view(maze)["row_lengths"]
    assert (maze["start"], maze["goal"]) == (sum(lengths[:2]) + 3, lengths[0])
    record = make(**sized(tiling), goal="0,0")
    assert record["puzzle"]["goal"] == 0
    assert record["solution"]["length"] == max(spread(linked(record["puzzle"]), 0).values())[0]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(
    "params",
    [
        {"tiling": "hex", "surface": "klein"},
        {"tiling": "triangle", "surface": "torus", "generator": "wilson"},
        {"tiling": "circle"},
        {"tiling": "weave", "rows": 30},
        {"generator": "decoy"},
    ],
    ids=str,
)
def test_presets_suit_every_difficulty(params, difficulty):
    with collected_warnings() as warnings:
        made = Design.ask("maze", params, Sources(), difficulty)
    assert not warnings
    assert sum(made.make(seed)["grade"]["difficulty"] == difficulty for seed in range(50, 70)) >= 6


@pytest.mark.parametrize(
    ("params", "advice"),
    [
        ({"tiling": "hex", "surface": "torus", "cols": 9}, "has cols=10"),
        ({"tiling": "hex", "surface": "mobius", "cols": 2000}, "has cols=1999"),
        ({"tiling": "triangle", "surface": "klein", "rows": 5, "cols": 7}, "rows=6 and cols=8"),
        ({"tiling": "triangle", "rows": 5, "cols": 1}, "has cols=2"),
        ({"tiling": "hex", "surface": "torus", "rows": 2}, "at least 3"),
        ({"tiling": "circle", "rows": 1}, "has rows=2"),
        ({"tiling": "circle", "rows": 1001}, "at most 1,000 rows"),
        ({"tiling": "circle", "surface": "torus"}, "surface='plane', or another tiling"),
        ({"tiling": "hex", "generator": "eller"}, "nearest is generator='kruskal'"),
        ({"tiling": "weave", "generator": "sidewinder"}, "nearest is generator='binary-tree'"),
        ({"tiling": "circle", "generator": "obstacles"}, "only on flat squares"),
        ({"tiling": "circle", "start": "1,6"}, "row 1 runs from 0 to 5"),
        ({"tiling": "hex", "shape": "heart", "goal": "19,0"}, "outside the mask"),
        ({"tiling": "hexagon"}, "'hex'"),
    ],
)
def test_what_cannot_exist_is_refused_with_the_nearest_that_can(params, advice):
    with pytest.raises(InputError, match=advice):
        design(**params)


def test_a_side_that_is_not_given_is_chosen_to_meet():
    assert design(tiling="hex", surface="mobius").params.cols == 21
    assert design(tiling="triangle", surface="mobius", cols=7).params.rows == 21


def test_a_circle_warns_that_it_takes_no_width():
    with collected_warnings() as warnings:
        wide = design(tiling="circle", rows=5, cols=30)
    assert warnings == ["A circle's size is its rows, so cols is not used."]
    assert wide.written_params == design(tiling="circle", rows=5).written_params


def test_square_recipes_do_not_name_their_tiling():
    assert make(tiling="square") == make()
    assert "tiling" not in make()["recipe"]["params"]


def test_a_square_maze_loads_no_kernel_of_the_tilings():
    script = """
import sys
from tests.engines.maze.oracle import ENGINE, design
made = design(mask=["..#", "..."], braid_percent=9)
record = made.make(1)
made.fingerprint(record["puzzle"]), ENGINE.measures(record["puzzle"], record["solution"])
print(*{
    value.__module__.partition("maze.")[2].partition(".")[0]
    for name, module in list(sys.modules.items()) if ".maze." in name
    for value in vars(module).values() if "_compiled" in getattr(value, "__dict__", ())
})
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "carvers" in loaded
    assert "graph" not in loaded
