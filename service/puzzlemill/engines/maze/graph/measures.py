"""The measures of a graph maze, which mean what they do on squares."""

import numpy as np

from puzzlemill.core.kernel import kernel
from puzzlemill.engines.maze.graph.adjacency import NONE, Indices
from puzzlemill.engines.maze.graph.model import GraphMaze, layout_of
from puzzlemill.engines.maze.graph.notation import move_numbers
from puzzlemill.engines.maze.measures import DECOY_DEPTH, measures_from
from puzzlemill.engines.maze.model import Solution


def measures(maze: GraphMaze, solution: Solution) -> dict[str, int]:
    """A turn is a move whose name differs from that of the move before."""
    layout, route = layout_of(maze), np.array(solution["cells"], np.int32)
    moves = move_numbers(layout.exits, layout.grid.moves, route)
    turns = int(np.count_nonzero(moves[1:] != moves[:-1]))
    return measures_from(len(moves), turns, count_decoys(*layout.graph, route))


@kernel
def count_decoys(first: Indices, target: Indices, route: Indices) -> int:
    """By a breadth-first search from all of the route's cells, in their order."""
    size = len(first) - 1
    # Each cell's branch is named by its first cell, and those off the goal by the goal.
    branch, queue = np.full(size, NONE, np.int32), np.empty(size, np.int32)
    for place, cell in enumerate(route):
        branch[cell], queue[place] = cell, cell
    goal, done, count = route[-1], 0, len(route)
    for depth in range(DECOY_DEPTH):
        level, done = queue[done:count], count
        for cell in level:
            for beyond in target[first[cell] : first[cell + 1]]:
                if branch[beyond] == NONE:
                    branch[beyond] = branch[cell] if depth or cell == goal else beyond
                    queue[count], count = beyond, count + 1
    decoys, previous = 0, goal
    for cell in queue[done:count]:  # The cells of one branch stand together in each level.
        decoys += int(branch[cell] != previous and branch[cell] != goal)
        previous = branch[cell]
    return decoys
