"""Placing the start and the goal. Like the generators that use it, this is frozen."""

from puzzlemill.core.stream import Stream, below
from puzzlemill.engines.maze.carving import random_cell
from puzzlemill.engines.maze.distances import breadth_first
from puzzlemill.engines.maze.model import Passages, first_and_last
from puzzlemill.engines.maze.params import MazeParams


def place_ends(params: MazeParams, passages: Passages, stream: Stream) -> tuple[int, int]:
    """The start and the goal. Among obstacles they may be the same cell, or have no route."""
    if params.endpoints == "corners":
        return first_and_last(passages)
    board = params.board
    if params.start and params.goal:
        return board.index(params.start), board.index(params.goal)
    given = params.start or params.goal
    source = board.index(given) if given else random_cell(passages, stream)
    _, reached = breadth_first(board.neighbours, passages, source)
    farthest = int(reached[-1])
    if given:
        return (source, farthest) if params.start else (farthest, source)
    if params.endpoints == "random" and len(reached) > 1:
        return source, int(reached[1 + below(stream, len(reached) - 1)])
    return _far_apart(params, passages, farthest)


def _far_apart(params: MazeParams, passages: Passages, cell: int) -> tuple[int, int]:
    """Two cells, each the farthest from the other. In a tree, they are the ends of a diameter."""
    other, apart = cell, 0
    while True:
        distance, reached = breadth_first(params.board.neighbours, passages, cell)
        farthest = int(reached[-1])
        if distance[farthest] == apart:
            return min(cell, other), max(cell, other)
        cell, other, apart = farthest, cell, distance[farthest]
