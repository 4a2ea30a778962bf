import re
from itertools import accumulate
from statistics import mean, median

import pytest
from hypothesis import given

from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.engines.maze import ENGINE
from tests.engines.maze.graph_oracle import PLACES, designs, linked, sized
from tests.engines.maze.oracle import SEEDS, count_decoys, design, exits, solve, spread

FULL_PAGE = {"generator": "decoy", "rows": 25, "cols": 25}


def graph_and_route(record):
    maze, solution = record["puzzle"], record["solution"]
    if maze["style"] == "graph":
        return linked(maze), solution["cells"]
    graph = exits(maze)
    steps = accumulate(solution["moves"], lambda at, move: graph[at][move], initial=maze["start"])
    return graph, list(steps)


def is_tree(graph):
    passages = sum(map(len, graph.values())) // 2
    return passages + 1 == len(graph) == len(spread(graph, next(iter(graph))))


def false_routes(graph, route):
    """The longest corridor of each decoy, from its fork on the route."""
    paths = {cell: [cell] for cell in route[:-1]}
    queue, longest = list(paths), {}
    for cell in queue:
        for beyond in graph[cell].values():
            if beyond not in paths and beyond != route[-1]:
                paths[beyond] = path = [*paths[cell], beyond]
                longest[path[1]] = path
                queue.append(beyond)
    return [path for path in longest.values() if len(path) > 8]


@pytest.fixture(scope="module")
def records():
    made = design(**FULL_PAGE)
    return [made.make(seed) for seed in range(60)]


def test_a_full_page_has_twenty_decoys_by_default(records):
    for graph, route in map(graph_and_route, records):
        assert is_tree(graph)
        assert count_decoys(graph, route) >= 20


@pytest.mark.parametrize("decoys", [0, 20, 32])
def test_route_visits_every_quarter_and_keeps_off_the_border(decoys):
    made = design(**FULL_PAGE, decoys=decoys)
    for seed in range(30):
        _, route = graph_and_route(made.make(seed))
        assert len({(row > 12, col > 12) for row, col in route if 12 not in (row, col)}) == 4
        assert 5 * sum(bool({0, 24} & set(cell)) for cell in route) <= len(route)


def test_route_turns_and_forks_about_as_often_as_the_decoys(records):
    shares = {"route": [], "decoys": []}
    for graph, route in map(graph_and_route, records):
        for name, paths in (("route", [route]), ("decoys", false_routes(graph, route))):
            shares[name] += [
                (before[0] != after[0] and before[1] != after[1], len(graph[cell]) > 2)
                for path in paths
                for before, cell, after in zip(path, path[1:], path[2:], strict=False)
            ]
    on_route, on_decoys = (list(map(mean, zip(*each, strict=True))) for each in shares.values())
    assert on_route == pytest.approx(on_decoys, abs=0.06)


def test_decoys_are_long_and_most_lead_nearer_to_the_goal(records):
    paths = [path for record in records for path in false_routes(*graph_and_route(record))]
    assert mean(map(len, paths)) > 15
    assert mean(max(map(sum, path)) > sum(path[0]) for path in paths) > 0.65


def test_it_is_harder_than_the_backtracker_from_either_end(records):
    def scores(mazes):
        turned = [maze | {"start": maze["goal"], "goal": maze["start"]} for maze in mazes]
        return [median(ENGINE.grade(m, solve(m))["score"] for m in way) for way in (mazes, turned)]

    plain = design(rows=25, cols=25)
    usual = max(scores([plain.make(seed)["puzzle"] for seed in range(200)]))
    assert min(scores([record["puzzle"] for record in records])) > 1.2 * usual


@pytest.mark.parametrize(("tiling", "surface"), [*PLACES, ("square", "klein"), ("square", "plane")])
@pytest.mark.parametrize(("extra", "decoys"), [({}, 20), ({"shape": "heart"}, 10)])
def test_it_works_on_every_tiling_and_surface_and_in_a_mask(tiling, surface, extra, decoys):
    made = design(generator="decoy", decoys=decoys, **sized(tiling, surface, 26), **extra)
    for seed in range(4):
        graph, route = graph_and_route(made.make(seed))
        assert is_tree(graph)
        assert count_decoys(graph, route) >= decoys


@given(made=designs(generator="decoy", endpoints="random"), seed=SEEDS)
def test_by_default_any_grid_gives_a_tree(made, seed):
    assert is_tree(linked(made.make(seed)["puzzle"]))


@pytest.mark.parametrize(
    "params",
    [FULL_PAGE, sized("weave", side=12), {"shape": "star"}, {"rows": 1, "cols": 30}],
    ids=str,
)
def test_too_many_decoys_end_a_job_at_once_with_a_number_that_works(params):
    params = params | {"generator": "decoy"}
    greedy = design(**params, decoys=500)
    with pytest.raises(NoPuzzleError, match="not 500") as refusal:
        greedy.make(1)
    assert greedy.generator.patience(greedy.params) == 3
    most = int(re.search(r"decoys=(\d+)", str(refusal.value))[1])
    for seed in range(5):
        assert count_decoys(*graph_and_route(design(**params, decoys=most).make(seed))) >= most
    with pytest.raises(NoPuzzleError):
        design(**params, decoys=most + 3 + most // 5).make(1)


def test_a_large_grid_refuses_too_many_before_trying_and_holds_the_number_that_it_names():
    large = {"generator": "decoy", "tiling": "triangle", "rows": 320, "cols": 320}
    with pytest.raises(InputError, match="decoys=3200"):
        design(**large, decoys=3201)
    record = design(**large, decoys=3200).make(1)
    assert ENGINE.measures(record["puzzle"], record["solution"])["decoys"] >= 3200
