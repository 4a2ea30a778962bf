import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.core.stream import new_stream
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines.maze import ENGINE, carvers
from tests.engines.maze.oracle import (
    CARVERS,
    SEEDS,
    boards,
    dead_ends,
    design,
    exits,
    is_spanning_tree,
    make,
    spread,
    tile_mazes,
)


@pytest.mark.parametrize("generator", CARVERS)
@given(board=boards(), seed=SEEDS)
def test_carver_gives_a_spanning_tree(generator, board, seed):
    record = make(seed, generator=generator, **board)
    assert is_spanning_tree(record["puzzle"])
    assert record["solution"]["unique"]


@given(shape=tile_mazes(), seed=SEEDS)
def test_every_carver_fills_any_mask_with_a_spanning_tree(shape, seed):
    graph = exits(shape)
    assume(graph.get(shape["start"]))
    piece = spread(graph, shape["start"])
    rows, cols = range(shape["rows"]), range(shape["cols"])
    mask = ["".join("." if (r, c) in piece else "#" for c in cols) for r in rows]
    for generator in CARVERS:
        maze = make(seed, generator=generator, mask=mask, surface=shape["surface"])["puzzle"]
        assert exits(maze).keys() == piece.keys()
        assert is_spanning_tree(maze)


@pytest.mark.parametrize("surface", SURFACES[1:])
@pytest.mark.parametrize("generator", CARVERS)
def test_carver_uses_every_seam(generator, surface):
    grids = [
        make(seed, generator=generator, surface=surface)["puzzle"]["grid"] for seed in range(9)
    ]
    across = sum(any(int(row[-1], 16) & 1 for row in grid) for grid in grids)
    down = sum(any(int(symbol, 16) & 2 for symbol in grid[-1]) for grid in grids)
    assert across >= 7
    assert down >= 7 if surface in ("torus", "klein") else down == 0


@pytest.mark.parametrize(("rows", "cols"), [(1, 2), (2, 1), (2, 2)])
@pytest.mark.parametrize("endpoints", ["corners", "farthest", "random"])
@pytest.mark.parametrize("generator", ENGINE.generator_names)
def test_smallest_sizes_work(generator, endpoints, rows, cols):
    tiny = design(generator=generator, rows=rows, cols=cols, endpoints=endpoints)
    assert {tiny.make(seed)["solution"]["length"] for seed in range(9)} <= {1, 2, 3}


def test_row_carvers_keep_their_textbook_marks_on_the_plane():
    def sides(generator):
        return [
            [int(cell, 16) for cell in row] for row in make(generator=generator)["puzzle"]["grid"]
        ]

    assert all(cell & 1 for cell in sides("sidewinder")[0][:-1])
    *leaning, root = (cell & 3 for row in sides("binary-tree") for cell in row)
    assert (set(leaning), root) == ({1, 2}, 0)
    rooms = sides("division")
    doors = [sum(cell >> 1 & 1 for cell in row) for row in rooms]
    doors += [sum(cell & 1 for cell in column) for column in zip(*rooms, strict=True)]
    assert 1 in doors


def test_growing_tree_runs_from_prim_like_to_backtracker_like():
    counts = [
        dead_ends(make(generator="growing-tree", newest_percent=share, rows=50, cols=50)["puzzle"])
        for share in (0, 50, 100)
    ]
    assert counts == sorted(counts, reverse=True)
    assert counts[-1] / 2500 == pytest.approx(0.10, abs=0.015)


@pytest.mark.parametrize("walker", [carvers.wilson, carvers.aldous_broder])
def test_random_walk_gives_up_when_its_steps_run_out(walker):
    area = design().params.area
    with pytest.raises(NoPuzzleError, match="ran out of steps") as caught:
        walker(area.neighbours, area.uncarved.copy(), new_stream(1), 100)
    assert caught.value.reason == "budget"


@given(st.sampled_from(CARVERS), st.sampled_from(SURFACES), st.integers(0, 100), SEEDS)
def test_braiding_removes_that_share_of_dead_ends(generator, surface, percent, seed):
    perfect, braided = (
        make(seed, generator=generator, surface=surface, braid_percent=share)["puzzle"]
        for share in (0, percent)
    )
    removed = dead_ends(perfect) - dead_ends(braided)
    assert -0.5 <= removed - dead_ends(perfect) * percent / 100 <= 1.5
    assert percent < 100 or dead_ends(braided) == 0
    before, after = ("".join(maze["grid"]) for maze in (perfect, braided))
    assert int(before, 16) & ~int(after, 16) == 0, "Braiding closed a passage."


def test_default_ends_are_corners_on_the_plane_and_farthest_elsewhere():
    record = make(rows=4, cols=6)
    assert (record["puzzle"]["start"], record["puzzle"]["goal"]) == ((0, 0), (3, 5))
    assert record["recipe"]["params"]["endpoints"] == "corners"
    assert design(surface="mobius").written_params["endpoints"] == "farthest"


@given(st.sampled_from(CARVERS), boards(7), SEEDS)
def test_farthest_ends_of_a_perfect_maze_are_its_farthest_pair(generator, board, seed):
    record = make(seed, generator=generator, endpoints="farthest", **board)
    graph = exits(record["puzzle"])
    assert record["solution"]["length"] == max(max(spread(graph, c).values())[0] for c in graph)


@given(st.sampled_from([{"generator": "obstacles"}, {"braid_percent": 60}]), SEEDS)
def test_among_loops_each_end_is_the_farthest_cell_from_the_other(params, seed):
    record = make(seed, surface="klein", rows=8, cols=8, **params)
    maze = record["puzzle"]
    for end in (maze["start"], maze["goal"]):
        assert max(spread(exits(maze), end).values())[0] == record["solution"]["length"]


def test_random_ends_reach_every_pair_of_different_cells():
    small = design(rows=2, cols=2, endpoints="random")
    mazes = [small.make(seed)["puzzle"] for seed in range(200)]
    pairs = {(maze["start"], maze["goal"]) for maze in mazes}
    assert len(pairs) == 12
    assert all(start != goal for start, goal in pairs)


@pytest.mark.parametrize("generator", ["wilson", "obstacles"])
def test_given_ends_are_kept_and_a_missing_one_is_the_farthest_cell(generator):
    maze = make(generator=generator, start="3,4", goal=[0, 0])["puzzle"]
    assert (maze["start"], maze["goal"]) == ((3, 4), (0, 0))
    record = make(generator=generator, goal="[0, 0]")
    assert record["puzzle"]["goal"] == (0, 0)
    assert record["recipe"]["params"]["endpoints"] == "given"
    assert record["solution"]["length"] == max(spread(exits(record["puzzle"]), (0, 0)).values())[0]


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"rows": 1, "cols": 1}, "needs two cells"),
        ({"rows": 2001}, "rows: should be less than or equal to 2000"),
        ({"start": "20,0"}, r"start \[20, 0\] is off the grid"),
        ({"goal": [-1, 0]}, r"goal \[-1, 0\] is off the grid"),
        ({"start": "middle"}, "a cell is a row and a column"),
        ({"start": "1,1", "goal": "1 1"}, "must differ"),
        ({"endpoints": "given"}, "needs start, goal or both"),
        ({"endpoints": "random", "goal": "1,1"}, "leaves no choice of goal"),
        ({"braid_percent": 101}, "braid_percent"),
        ({"generator": "obstacles", "braid_percent": 5}, "takes no braid_percent"),
    ],
)
def test_bad_parameters_are_named(params, message):
    with pytest.raises(InputError, match=message):
        design(**params)


@given(SEEDS)
def test_obstacles_run_from_the_first_open_cell_to_the_last(seed):
    maze = make(seed, generator="obstacles", rows=10, cols=10)["puzzle"]
    assert (maze["start"], maze["goal"]) == (min(exits(maze)), max(exits(maze)))


@pytest.mark.parametrize("percent", [70, 85, 100])
def test_obstacles_leave_the_asked_share_open(percent):
    grid = make(generator="obstacles", rows=200, cols=200, open_percent=percent)["puzzle"]["grid"]
    assert "".join(grid).count("0") / 400 == pytest.approx(percent, abs=1)


@given(st.sampled_from(SURFACES[1:]), SEEDS)
@settings(max_examples=20)
def test_obstacle_ends_on_a_glued_surface_are_never_in_a_pocket(surface, seed):
    maze = make(seed, generator="obstacles", surface=surface, open_percent=58)["puzzle"]
    assert 2 * len(spread(exits(maze), maze["start"])) > len(exits(maze))


@pytest.mark.parametrize("surface", ["plane", "torus"])
def test_too_few_open_cells_is_reported_and_ends_a_job_soon(surface):
    hopeless = design(generator="obstacles", surface=surface, rows=60, cols=60, open_percent=30)
    with pytest.raises(NoPuzzleError, match="Raise open_percent"):
        hopeless.make(1)
    usual = design(generator="obstacles", surface=surface, rows=60, cols=60)
    assert hopeless.generator.patience(hopeless.params) <= 10
    assert usual.generator.patience(usual.params) > 1000


def test_maze_turned_upside_down_is_a_duplicate_but_one_with_other_ends_is_not():
    maze = make(generator="obstacles")["puzzle"]
    start, goal = (tuple(19 - part for part in maze[end]) for end in ("goal", "start"))
    turned = maze | {
        "grid": [row[::-1] for row in maze["grid"][::-1]],
        "start": start,
        "goal": goal,
    }
    assert ENGINE.fingerprint(turned) == ENGINE.fingerprint(maze)
    moved = maze | {"goal": sorted(exits(maze))[-2]}
    assert ENGINE.fingerprint(moved) != ENGINE.fingerprint(maze)
