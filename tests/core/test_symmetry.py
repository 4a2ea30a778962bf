"""The standard pose, against symmetries found from `Surface.step` alone."""

from itertools import combinations, product

import numpy as np
import pytest

from puzzlemill.core.surface import DIRECTIONS, SURFACES, Surface
from puzzlemill.core.symmetry import SIDE_BITS, standard_pose

FRAMES = [
    [(first + turn * side) % 4 for side in DIRECTIONS] for first in DIRECTIONS for turn in (1, -1)
]


def twists(surface, cell, direction):
    return surface.twisted and direction % 2 == 0 and surface.at_side(cell, direction)


def unrolled(surface, other, origin, frame):
    """Each cell's image and frame once [0, 0] is laid on `origin`, or None if they do not fit."""
    images, open_cells = {(0, 0): (origin, frame)}, [(0, 0)]
    for cell in open_cells:
        image, frame = images[cell]
        for direction in DIRECTIONS:
            here, there = surface.step(cell, direction), other.step(image, frame[direction])
            if here is None or there is None:
                if here != there:
                    return None
                continue
            carried = frame
            if twists(surface, cell, direction):
                carried = [carried[-side % 4] for side in DIRECTIONS]
            if twists(other, image, frame[direction]):
                carried = [-side % 4 for side in carried]
            if here not in images:
                open_cells.append(here)
            if images.setdefault(here, (there, carried)) != (there, carried):
                return None
    return images if len({image for image, _ in images.values()}) == surface.size else None


def symmetries(surface):
    for other in {surface, Surface(surface.name, surface.cols, surface.rows)}:
        for origin, frame in product(map(other.cell, range(other.size)), FRAMES):
            if images := unrolled(surface, other, origin, frame):
                yield other, images


def pose(surface, anchor, marked, side):
    values = np.zeros(surface.size, np.uint8)
    values[surface.index(anchor)] += 1 << SIDE_BITS
    values[surface.index(marked)] += 1 << side
    return standard_pose(surface, values, [anchor])


@pytest.mark.parametrize("size", [(3, 3), (4, 4), (3, 4), (4, 3)])
@pytest.mark.parametrize("name", SURFACES)
def test_boards_share_a_pose_just_when_one_is_a_copy_of_the_other(name, size):
    surface = Surface(name, *size)
    cells = [surface.cell(index) for index in range(surface.size)]
    moves = list(symmetries(surface))
    classes = {}
    for anchor, marked, side in product(cells, cells, DIRECTIONS):
        copies = frozenset(
            (other, images[anchor][0], images[marked][0], images[marked][1][side])
            for other, images in moves
        )
        classes[copies] = {pose(*copy) for copy in copies}
    assert all(len(poses) == 1 for poses in classes.values())
    assert all(one != other for one, other in combinations(classes.values(), 2))
