from statistics import correlation, median

import pytest

from puzzlemill.core.errors import InputError
from puzzlemill.core.record import DIFFICULTIES
from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SURFACES
from puzzlemill.engines.maze import ENGINE
from puzzlemill.generation.design import Design
from tests.engines.maze.oracle import design, make, solve, typed


def graded(*rows):
    maze = typed("\n".join(rows))
    return ENGINE.grade(maze, solve(maze))


def grades(count, **params):
    made = design(**params)
    return [made.make(seed)["grade"] for seed in range(count)]


def suited(difficulty, **given):
    return Design.ask("maze", given, Sources(), difficulty)


def test_corridor_scores_nothing_however_long_it_is():
    assert graded("S0000", "****0", "00000", "0****", "0000E")["score"] == 0
    assert make(rows=1, cols=2000)["grade"]["score"] == 0
    assert min(grade["score"] for grade in grades(50, generator="wilson", rows=5, cols=5)) > 0


def test_open_field_scores_nothing_however_large_it_is():
    assert make(generator="obstacles", open_percent=100, rows=90, cols=90)["grade"]["score"] == 0


def test_deeper_wrong_branch_scores_higher_and_a_tempting_one_higher_still():
    def branch(depth):
        return ("0" * depth).ljust(4, "*")

    def score(behind, ahead):
        middle = f"{branch(behind)[::-1]}S0{branch(ahead)}*0E"
        return graded("*****0000000*", "*****0*****0*", middle)["score"]

    tempting, idle = (
        [score(0, depth) for depth in range(5)],
        [score(depth, 0) for depth in range(5)],
    )
    assert tempting == [0, 5, 10, 15, 20]
    assert idle == [0, 1, 2, 3, 4]


def test_tempting_detour_that_rejoins_the_route_is_waste():
    rows = ["000000000", "0*******0", "0S0*000*E", "**0*0*0*0", "**0*0*000", "**000****"]
    assert graded(*rows)["metrics"] == {
        "length": 13,
        "wrong_turns": 1,
        "wasted_moves": (17 - 13) + 2,
        "alley_depth": 0,
        "dead_ends": 0,
    }


@pytest.mark.parametrize("surface", SURFACES)
def test_median_binary_tree_is_easier_than_median_wilson(surface):
    biased, uniform = (
        median(grade["score"] for grade in grades(200, generator=name, surface=surface))
        for name in ("binary-tree", "wilson")
    )
    assert biased < uniform


def test_score_is_neither_area_nor_length():
    sample = grades(300)
    scores = sorted(grade["score"] for grade in sample)
    assert scores[270] > 2 * scores[30]
    lengths = [grade["metrics"]["length"] for grade in sample]
    assert abs(correlation([grade["score"] for grade in sample], lengths)) < 0.6


@pytest.mark.parametrize("surface", ["plane", "klein"])
@pytest.mark.parametrize("generator", ENGINE.generator_names)
def test_presets_suit_every_difficulty_with_any_generator(generator, surface):
    for difficulty in DIFFICULTIES:
        made = suited(difficulty, generator=generator, surface=surface)
        assert (
            sum(made.make(seed)["grade"]["difficulty"] == difficulty for seed in range(50, 70)) >= 8
        )


def test_preset_allows_for_the_other_parameters_and_overrides_none():
    assert suited("hard", braid_percent=100).params.rows > suited("hard").params.rows
    assert suited("expert", rows=9, cols=8).params.board.size == 72
    assert suited("expert", mask=["...", ".#."]).params.board.size == 6
    assert suited("medium", rows=6).params.cols > suited("medium").params.cols
    assert suited("easy", goal="30,30").params.rows > 30
    assert suited("medium", generator="binary-tree", start="0,0").params.endpoints == "given"


@pytest.mark.parametrize(
    "given", [{"generator": "wilsen"}, {"generator": []}, {"surface": "cube"}, {"rows": "many"}]
)
def test_preset_leaves_bad_parameters_to_be_reported(given):
    with pytest.raises(InputError, match=next(iter(given))):
        suited("hard", **given)
