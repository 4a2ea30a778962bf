from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given

from puzzlemill.core.scene import INK, KEY, SEAM, During, Label, Lines, Polygons, centre
from puzzlemill.core.seams import toward
from puzzlemill.core.surface import RIGHT, UP, Surface
from puzzlemill.engines.maze import ENGINE
from puzzlemill.engines.maze.drawing import WALL_WIDTH
from tests.engines.maze.oracle import MAZES, exits, make, tile_mazes, wall_mazes


def strokes(shapes, colour):
    return [
        stroke
        for shape in shapes
        if isinstance(shape, Lines) and shape.colour == colour
        for stroke in shape.strokes
    ]


def steps(lines):
    return [step for stroke in lines for step in pairwise(stroke)]


def within(point, corner, opposite):
    return all(corner[axis] <= point[axis] <= opposite[axis] for axis in (0, 1))


@given(wall_mazes())
def test_a_wall_is_drawn_just_where_a_move_is_illegal_but_for_the_ends_gaps(maze):
    walls = strokes(ENGINE.draw(maze).shapes, INK)
    gaps = Counter()
    for cell, ways in exits(maze).items():
        for direction, move in enumerate("RDLU"):
            walled = any(within(toward(cell, direction, 0.5), *wall) for wall in walls)
            if not walled and move not in ways:
                assert Surface.of(maze).step(cell, direction) not in exits(maze)
                gaps[cell] += 1
            assert not (walled and move in ways)
    assert gaps <= Counter(map(tuple, (maze["start"], maze["goal"])))


@pytest.mark.parametrize("generator", ["backtracker", "obstacles"])
def test_outer_wall_has_a_gap_at_each_end_that_lies_on_it(generator):
    maze = make(generator=generator, rows=6, cols=6, start=[0, 2], goal=[3, 5])["puzzle"]
    shapes = ENGINE.draw(maze).shapes
    walls = [
        each
        for shape in shapes
        if getattr(shape, "width", 0) == WALL_WIDTH
        for each in shape.strokes
    ]
    rim = [(cell, side) for side in range(4) for cell in Surface.of(maze).side(side)]
    gaps = [each for each in rim if not any(within(toward(*each, 0.5), *wall) for wall in walls)]
    assert gaps == [((3, 5), RIGHT), ((0, 2), UP)]


@pytest.mark.parametrize("surface", ["plane", "torus"])
def test_ends_of_a_large_maze_have_letters_that_grow_with_it(surface):
    scene = ENGINE.draw(make(rows=90, cols=90, surface=surface)["puzzle"])
    letters = [each for each in scene.shapes if isinstance(each, Label) and each.size > 3]
    assert sorted(each.text for each in letters) == ["E", "S"]
    assert all(-scene.margin < side < 90 + scene.margin for each in letters for side in each.at)


@given(tile_mazes())
def test_just_the_obstacles_are_filled(maze):
    blocks = next(shape for shape in ENGINE.draw(maze).shapes if isinstance(shape, Polygons))
    for row, symbols in enumerate(maze["grid"]):
        for col, symbol in enumerate(symbols):
            filled = any(within(centre((row, col)), box[0], box[2]) for box in blocks.outlines)
            assert filled == (symbol == "*")


@given(MAZES)
def test_each_passage_over_a_seam_has_a_label_of_its_own_on_both_sides(maze):
    surface, shapes = Surface.of(maze), ENGINE.draw(maze).shapes
    labels = [shape for shape in shapes if isinstance(shape, Label) and shape.colour == SEAM]

    def label(cell, direction):
        x, y = toward(cell, direction, 1)
        [text] = [
            each.text for each in labels if within(each.at, (x - 0.2, y - 0.2), (x + 0.2, y + 0.2))
        ]
        return text

    crossings = [
        (cell, direction, ways[move])
        for cell, ways in exits(maze).items()
        for direction, move in enumerate("RDLU")
        if move in ways and surface.at_side(cell, direction)
    ]
    assert len(labels) == len(crossings)
    assert set(Counter(each.text for each in labels).values()) <= {2}
    for cell, direction, beyond in crossings:
        assert label(cell, direction) == label(beyond, direction ^ 2)


def test_only_the_solved_picture_has_the_route_and_the_animation_draws_all_of_it():
    record = make(surface="klein")
    maze, solution = record["puzzle"], record["solution"]
    assert not strokes(ENGINE.draw(maze).shapes, KEY)
    route = steps(strokes(ENGINE.draw_solved(maze, solution).shapes, KEY))
    assert (route[0][0], route[-1][-1]) == (centre(maze["start"]), centre(maze["goal"]))
    film = ENGINE.animate(maze, solution)
    shown = [part for shape in film.shapes if isinstance(shape, During) for part in shape.shapes]
    assert steps(strokes(shown, KEY)) == route
    assert film.frames < solution["length"]
