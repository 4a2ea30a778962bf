"""The bundled shapes, and masks on other tilings than squares."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from puzzlemill.core.errors import InputError
from puzzlemill.core.sources import Sources
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.engines.maze import ENGINE
from puzzlemill.engines.maze.shapes import SHAPES
from puzzlemill.generation.design import Design
from tests.engines.maze.graph_oracle import TILINGS
from tests.engines.maze.oracle import design, make


def cells_in(mask):
    return "".join(mask).count(".")


def test_there_are_at_least_twenty_different_shapes():
    assert len({design(shape=name, rows=15).params.mask for name in SHAPES}) == len(SHAPES) >= 20


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_loses_no_limb_from_fifteen_cells_a_side(name):
    for side in (15, 16, 17, 18, 21, 40):
        y, x = (np.mgrid[:side, :side] + 0.5) * 100 / side
        drawn = SHAPES[name].covers(x.round(6), y.round(6)).sum()
        assert drawn - 2 <= cells_in(design(shape=name, rows=side).params.mask) <= drawn
        assert 0.35 < drawn / side**2 < 0.8


@pytest.mark.parametrize("tiling", ["square", *TILINGS])
def test_a_shape_is_kept_in_the_recipe_as_a_mask_that_reads_back(tiling):
    for inverted in (False, True):
        record = make(tiling=tiling, shape="rabbit", rows=16, invert_mask=inverted)
        params = record["recipe"]["params"]
        assert "shape" not in params
        with collected_warnings() as warnings:
            assert make(**params) == record
        assert not warnings


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_picture_keeps_its_proportions_on_any_tiling(tiling, tmp_path):
    picture = Image.new("L", (400, 200), "white")
    ImageDraw.Draw(picture).ellipse((0, 0, 399, 199), "black")
    picture.save(tmp_path / "oval.png")
    maze = design(tmp_path, tiling=tiling, mask="oval.png", rows=20).make(1)["puzzle"]
    wide, high = np.ptp(ENGINE.view(maze)["centres"], axis=0)
    assert wide / high == pytest.approx(2, rel=0.1)


@pytest.mark.parametrize("tiling", ["hex", "triangle", "weave"])
def test_with_no_size_given_a_symbol_is_a_cell(tiling):
    mask = ("#....#", "......", "..##..", "......")
    maze = make(tiling=tiling, mask=mask)["puzzle"]
    assert (maze["mask"], maze["size"]) == (mask, cells_in(mask))


def test_a_few_cells_that_the_tiling_cuts_off_are_left_out_with_a_warning():
    with collected_warnings() as warnings:
        maze = make(tiling="triangle", mask=["#.######", *["........"] * 4])["puzzle"]
    assert maze["size"] == 32
    assert warnings == [
        "Left out 1 cell of the mask that this tiling cuts off from the rest, such as [0, 1]."
    ]


def test_a_small_shape_is_warned_of():
    with collected_warnings() as warnings:
        design(shape="cat", rows=9)
    assert warnings == ["The cat is hard to make out below 15 cells a side."]


def test_difficulty_chooses_a_shapes_size():
    easy, hard = (
        Design.ask("maze", {"shape": "star"}, Sources(), each) for each in ("easy", "hard")
    )
    assert 15 <= easy.params.rows < hard.params.rows
    assert sum(hard.make(seed)["grade"]["difficulty"] == "hard" for seed in range(20)) >= 8


@pytest.mark.parametrize(
    ("params", "fault"),
    [
        ({"tiling": "hex", "mask": ["..##..", "..##.."]}, "several pieces"),
        ({"tiling": "hex", "mask": ["#.#"]}, "no two cells"),
        ({"shape": "heart", "mask": [".."]}, "not both"),
        ({"shape": "hart"}, "'heart'"),
        ({"shape": "heart", "generator": "obstacles"}, "takes no shape"),
    ],
)
def test_a_bad_mask_or_shape_is_explained(params, fault):
    with pytest.raises(InputError, match=fault):
        design(**params)
