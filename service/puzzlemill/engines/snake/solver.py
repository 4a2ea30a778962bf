"""Choosing a strategy, and saying honestly what it found."""

from typing import Literal

from pydantic import Field

from puzzlemill.core.errors import InputError
from puzzlemill.core.params import Options
from puzzlemill.core.route import moves_of
from puzzlemill.engines.snake import cycle
from puzzlemill.engines.snake.game import EATEN, directions_along, new_game
from puzzlemill.engines.snake.model import Snake, Solution, course_of


class SolverOptions(Options):
    strategy: Literal["cycle", "shortcut"] = Field("shortcut", description="How to search.")


def solve(snake: Snake, options: SolverOptions) -> Solution:
    if snake["walls"] or snake["target"] or min(snake["rows"], snake["cols"]) < 2:
        raise InputError(f"{options.strategy} needs food on an open board of 2 by 2 or more.")
    course = course_of(snake)
    game, ring = new_game(course), cycle.serpentine(snake["rows"], snake["cols"])
    path = cycle.follow(course.neighbours, course.foods, game, ring, options.strategy != "cycle")
    return {
        "status": "solved" if game[EATEN] == len(course.foods) else "unknown",
        "moves": moves_of(directions_along(course.neighbours, int(course.body[0]), path)),
        "length": len(path),
        "eaten": int(game[EATEN]),
        "strategy": options.strategy,
        "optimal": False,
        "unique": None,
        "routes": None,
        "states": None,
    }


def explain(snake: Snake, solution: Solution) -> str:
    return f"The snake got stuck after {solution['eaten']} of {len(snake['foods'])} foods."
