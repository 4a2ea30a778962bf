from collections import Counter
from itertools import pairwise

from hypothesis import given

from puzzlemill.core.scene import INK, KEY, SEAM, During, Label, Lines, Polygons, centre
from puzzlemill.core.seams import toward
from puzzlemill.core.surface import Surface
from puzzlemill.engines.maze import ENGINE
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
def test_a_wall_is_drawn_just_where_a_move_is_illegal(maze):
    walls = strokes(ENGINE.draw(maze).shapes, INK)
    for cell, ways in exits(maze).items():
        for direction, move in enumerate("RDLU"):
            walled = any(within(toward(cell, direction, 0.5), *wall) for wall in walls)
            assert walled == (move not in ways)


@given(tile_mazes())
def test_just_the_obstacles_are_filled(maze):
    [blocks] = [shape for shape in ENGINE.draw(maze).shapes if isinstance(shape, Polygons)]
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
