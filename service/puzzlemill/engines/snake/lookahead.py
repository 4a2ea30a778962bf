"""The strategy `lookahead`: eat each food by a route from which the next few can still be eaten.

Listing every route to a food and searching on from each would take exponential time. So this is
receding-horizon planning: one narrow beam search plans a path through the food and the next few,
and the snake follows only the leg to the first. The rest of the plan proves that the leg is safe.
A search that fails is tried again with a wider beam before the strategy gives up.
"""

import numpy as np

from puzzlemill.engines.snake.beam import Beam
from puzzlemill.engines.snake.game import new_game, play
from puzzlemill.engines.snake.model import Cells, PuzzleArrays

_WIDTHS = (16, 128, 1024)


def route(puzzle: PuzzleArrays, depth: int, budget: int) -> Cells:
    """A complete path or, if the snake gets stuck, the path to the end of its last plan."""
    beam, game = Beam(puzzle, budget), new_game(puzzle)
    legs: list[Cells] = []
    rest_of_plan = puzzle.body[:0]
    for meals in range(1, len(puzzle.foods) + 1):
        in_view = puzzle.foods[: meals + depth]
        for width in _WIDTHS:
            path, eaten = beam.search(game, in_view, width)
            if eaten == len(in_view):
                break
        else:
            return np.concatenate([*legs, rest_of_plan if legs else path])
        made = play(game, puzzle.foods, path, meals)
        legs.append(path[:made])
        rest_of_plan = path[made:]
        if len(in_view) == len(puzzle.foods):
            break
    return np.concatenate([*legs, rest_of_plan])
