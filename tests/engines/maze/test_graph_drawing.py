"""Pictures of graph mazes, and questions about them."""

import json
from itertools import pairwise
from math import dist

import msgspec
import pytest
from jsonschema import validate

from puzzlemill.core.language import Language
from puzzlemill.core.scene import INK, KEY, SEAM, During, Label, Lines
from puzzlemill.engines.maze import ENGINE
from puzzlemill.engines.maze.graph.holes import GROUND
from puzzlemill.engines.maze.graph.view import GraphView
from puzzlemill.export.schema import record_schema
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.render.svg import as_svg
from puzzlemill.render.text import as_text
from tests.engines.maze.graph_oracle import PLACES, TILINGS, sized, spot, tunnels
from tests.engines.maze.oracle import make


def segments(shapes, colour):
    drawn = [shape for shape in shapes if isinstance(shape, Lines) and shape.colour == colour]
    straight = [pair for each in drawn for stroke in each.strokes for pair in pairwise(stroke)]
    return straight + [(arc.begin, arc.end) for each in drawn for arc in each.arcs]


def crosses(one, other):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    return all(side(*a, b[0]) * side(*a, b[1]) < -1e-9 for a, b in ((one, other), (other, one)))


@pytest.mark.parametrize("tiling", ["hex", "triangle", "circle"])
def test_a_side_is_drawn_once_unless_it_is_a_link(tiling):
    checked = CheckedPuzzle(make(**sized(tiling), braid_percent=40))
    sides = {}
    for cell, outline in enumerate(checked.view["outlines"]):
        for ends in pairwise([*outline, outline[0]]):
            sides.setdefault(frozenset(spot(*end) for end in ends), []).append(cell)
    closed = {ends for ends, cells in sides.items() if tuple(cells) not in checked.puzzle["links"]}
    drawn = [
        frozenset(spot(*end) for end in wall) for wall in segments(checked.scene().shapes, INK)
    ]
    gaps = closed - set(drawn)
    assert len(drawn) == len(closed) - len(gaps)
    assert gaps
    assert all(sides[gap] in ([checked.puzzle["start"]], [checked.puzzle["goal"]]) for gap in gaps)


@pytest.mark.parametrize(("tiling", "surface"), PLACES)
def test_route_runs_from_end_to_end_and_crosses_no_wall(tiling, surface):
    checked = CheckedPuzzle(make(3, **sized(tiling, surface)))
    shapes, view = checked.scene(solved=True).shapes, checked.view
    route, walls = (
        segments([each for each in shapes if getattr(each, "dash", 0)], KEY),
        segments(shapes, INK),
    )
    assert not [pair for pair in route for wall in walls if crosses(pair, wall)]
    for end in ("start", "goal"):
        assert min(dist(at, view["centres"][view[end]]) for pair in route for at in pair) < 0.01
    frames = [each for each in checked.animation().shapes if isinstance(each, During)]
    assert sorted(pair for each in frames for pair in segments(each.shapes, KEY)) == sorted(route)


def test_a_circle_has_true_arcs_round_its_centre():
    scene = CheckedPuzzle(make(tiling="circle", rows=5)).scene(solved=True)
    arcs = [arc for shape in scene.shapes if isinstance(shape, Lines) for arc in shape.arcs]
    for arc in arcs:
        assert [dist(end, (5, 5)) for end in (arc.begin, arc.end)] == pytest.approx(
            [arc.radius] * 2
        )
    assert as_svg(scene).count(" 0 0 1 ") + as_svg(scene).count(" 0 0 0 ") == len(arcs) > 50


def test_a_bridge_has_unbroken_sides_that_the_tunnel_runs_up_to():
    checked = CheckedPuzzle(make(tiling="weave", rows=3, cols=3))
    walls = {frozenset(spot(*at) for at in wall) for wall in segments(checked.scene().shapes, INK)}
    turn = -1 if tunnels(checked.puzzle) == [(1, 7)] else 1
    for flank, mouth in ((1.18, 1), (1.82, 2)):
        for wall in (
            [(flank, 1.18), (flank, 1.82)],
            *([(mouth, edge), (flank, edge)] for edge in (1.18, 1.82)),
        ):
            assert frozenset(spot(*at[::turn]) for at in wall) in walls


@pytest.mark.parametrize(("tiling", "surface"), [each for each in PLACES if each[1] != "plane"])
def test_each_link_over_a_seam_has_a_pair_of_letters(tiling, surface):
    checked = CheckedPuzzle(make(**sized(tiling, surface)))
    centres = checked.view["centres"]
    far = [link for link in checked.puzzle["links"] if dist(*(centres[c] for c in link)) > 2.1]
    shapes = checked.scene().shapes
    names = sorted(each.text for each in shapes if isinstance(each, Label) and each.colour == SEAM)
    assert names[::2] == names[1::2]
    assert len(set(names)) == len(far) > 0


@pytest.mark.parametrize("tiling", ["square", "hex", "triangle"])
def test_only_a_hole_in_the_mask_is_shaded(tiling):
    mask = ["#......", ".......", "...#...", ".......", ".......", "......."]
    shapes = CheckedPuzzle(make(tiling=tiling, mask=mask)).scene().shapes
    assert [len(each.outlines) for each in shapes if each.colour == GROUND] == [1]


@pytest.mark.parametrize("tiling", TILINGS)
def test_questions_count_named_moves_and_have_one_right_choice(tiling):
    for seed in range(6):
        record = make(seed, **sized(tiling, side=10))
        checked, length = CheckedPuzzle(record), record["solution"]["length"]
        assert checked.question("fewest-moves")[1].key.value == length
        question = checked.question("which-route")[1]
        assert "spaces" not in question.ask  # Here they matter, since they part the moves.
        key = question.key
        assert key.options[key.right - 1] == record["solution"]["moves"]
        assert [bool(checked.check(option)) for option in key.options].count(True) == 1
        assert {len(option.split()) for option in key.options} == {length}
        assert checked.check(key.options[key.right - 1], "which-route")
        if tiling == "triangle":
            assert not [option for option in key.options if "D D" in option or "U U" in option]


@pytest.mark.parametrize("tiling", TILINGS)
def test_rules_name_every_move_in_each_language(tiling):
    record = make(**sized(tiling))
    for language in Language:
        rules = " ".join(ENGINE.rules(record["puzzle"], language))
        assert all(move.rstrip("3456") in rules for move in record["solution"]["moves"].split())
    chinese = CheckedPuzzle(record).scene(language=Language.CHINESE).alt
    assert "迷宫" in chinese
    assert "cell" not in chinese


@pytest.mark.parametrize("tiling", TILINGS)
def test_terminal_picture_has_both_ends_and_a_mark_in_each_cell_between(tiling):
    record = make(**sized(tiling))
    picture = as_text(CheckedPuzzle(record).scene(solved=True)).partition("A shortest")[0]
    assert (picture.count("S"), picture.count("E")) == (1, 1)
    assert picture.count("•") >= record["solution"]["length"] - 1


@pytest.mark.parametrize(("tiling", "surface"), [("circle", "plane"), ("weave", "klein")])
def test_record_and_view_fit_their_published_schemas(tiling, surface):
    record = json.loads(json.dumps(make(**sized(tiling, surface), shape="egg")))
    validate(record, record_schema())
    view = json.loads(json.dumps(CheckedPuzzle(record).view))
    assert view.keys() == GraphView.__annotations__.keys()
    validate(view, msgspec.json.schema(GraphView))
