"""Taking each food only by a route from which the next few can still be eaten.

The textbook way lists the routes to a food and searches on from each, which grows without bound.
Here one narrow beam search eats the food and the next few, so its route is the proof, and the
snake keeps only the first leg. A search that fails is tried again, wider, before giving up.
"""

import numpy as np

from puzzlemill.engines.snake.beam import Beam
from puzzlemill.engines.snake.game import new_game, play
from puzzlemill.engines.snake.model import Cells, Course

_WIDTHS = (16, 128, 1024)


def route(course: Course, depth: int, budget: int) -> Cells:
    """A complete path or, if the snake gets stuck, the last proof that it had."""
    beam, game = Beam(course, budget), new_game(course)
    legs: list[Cells] = []
    proof = course.body[:0]
    for meals in range(1, len(course.foods) + 1):
        in_view = course.foods[: meals + depth]
        for width in _WIDTHS:
            path, eaten = beam.search(game, in_view, width)
            if eaten == len(in_view):
                break
        else:
            return np.concatenate([*legs, proof if legs else path])
        made = play(game, course.foods, path, meals)
        legs.append(path[:made])
        proof = path[made:]
        if len(in_view) == len(course.foods):
            break
    return np.concatenate([*legs, proof])
