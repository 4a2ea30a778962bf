"""Grading a graph maze, on the same scale as a square one."""

import numpy as np

from puzzlemill.core.record import Grade
from puzzlemill.engines.maze.grader import grade_from
from puzzlemill.engines.maze.graph.model import GraphMaze, layout_of
from puzzlemill.engines.maze.graph.wasted_effort import wasted_effort
from puzzlemill.engines.maze.model import Solution


def grade(maze: GraphMaze, solution: Solution) -> Grade:
    route = np.fromiter(solution["cells"], np.int32, len(solution["cells"]))
    return grade_from(len(route) - 1, wasted_effort(layout_of(maze), route))
