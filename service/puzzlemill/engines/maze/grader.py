"""Grading a maze by the effort that it makes a solver waste."""

from bisect import bisect_right

from puzzlemill.core.record import DIFFICULTIES, Grade
from puzzlemill.core.route import directions_of
from puzzlemill.core.surface import Surface
from puzzlemill.engines.maze.model import Maze, Solution, layout_of
from puzzlemill.engines.maze.wasted_effort import WastedEffort, wasted_effort

VERSION = 1

_DIFFICULTY_STARTS = (150, 600, 2400)
"""The lowest scores that are medium, hard and expert."""


def grade(maze: Maze, solution: Solution) -> Grade:
    route = directions_of(solution["moves"] or "")
    return grade_from(len(route), wasted_effort(Surface.of(maze), layout_of(maze), route))


def grade_from(length: int, waste: WastedEffort) -> Grade:
    score = waste.score
    return {
        "version": VERSION,
        "difficulty": DIFFICULTIES[bisect_right(_DIFFICULTY_STARTS, score)],
        "score": score,
        "metrics": {
            "length": length,
            "wrong_turns": waste.wrong_turns,
            "wasted_moves": waste.wasted_moves,
            "alley_depth": waste.alley_depth,
            "dead_ends": waste.dead_ends,
        },
    }
