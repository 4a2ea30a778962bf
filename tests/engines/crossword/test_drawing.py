import pytest

import puzzlemill
from puzzlemill.core.language import Language
from puzzlemill.core.scene import Lines, Polygons
from puzzlemill.engines.crossword import ENGINE
from puzzlemill.generation.checked import CheckedPuzzle


def made(**params):
    return CheckedPuzzle(puzzlemill.make("crossword", seed=1, **params))


def squares(scene, shape, field):
    runs = [run for each in scene.shapes if isinstance(each, shape) for run in getattr(each, field)]
    return {min(run)[::-1] for run in runs if len(run) > 3}


def test_freeform_grid_is_cropped_and_only_its_enclosed_gaps_are_filled():
    ring = {"axxb": "1", "bxxc": "2", "ayyd": "3", "dyyc": "4", "cat": "5"}
    scene = made(words=ring, rows=20, cols=20).scene()
    rows, cols = zip(*squares(scene, Lines, "strokes"), strict=True)
    assert (min(rows), min(cols), max(rows) + 1, max(cols) + 1) == (0, 0, scene.rows, scene.cols)
    assert scene.rows < 10
    assert not squares(scene, Polygons, "outlines")


def test_gap_that_would_pass_for_a_cell_is_filled():
    crossword = made(words={"cat": "1", "tack": "2"}).puzzle
    view = ENGINE.view(crossword) | {"rows": 6, "cols": 6}
    ring = [(row, col) for row in (1, 2, 3) for col in (1, 2, 3) if (row, col) != (2, 2)]
    view["grid"] = [["" if (row, col) in ring else "#" for col in range(6)] for row in range(6)]
    view["clues"] = [view["clues"][0] | {"cells": ring[:3]}]
    assert squares(ENGINE.draw(view), Polygons, "outlines") == {(1, 1)}


def test_just_the_clues_whose_words_cross_a_seam_are_marked():
    checked = made(words="animals", word_count=14, surface="torus", rows=9, cols=9, effort=10)
    marked = ["†" in label for each in checked.scene().listings for label, _ in each.items]
    jumps = [each["cells"] != sorted(each["cells"]) for each in checked.puzzle["placements"]]
    assert marked == jumps
    assert set(marked) == {True, False}


@pytest.mark.parametrize("language", Language)
def test_example_places_its_three_words_in_every_language(language):
    assert len(made(**ENGINE.example(None, language)).puzzle["placements"]) == 3
