"""The rules of a maze in plain words, and the questions that can be asked of one."""

from puzzlemill.core.language import Language
from puzzlemill.core.route_questions import RouteQuestions, moves_rule
from puzzlemill.core.surface import Surface
from puzzlemill.engines.maze import checker, drawing
from puzzlemill.engines.maze.model import Maze, view


def rules(maze: Maze, language: Language) -> list[str]:
    return [task(maze["style"], language), *moves_rule(Surface.of(maze), language)]


def task(style: str, language: Language) -> str:
    if style == "tiles":
        return language.gettext("Go from S to E without entering a dark square.")
    return language.gettext("Go from S to E without crossing a wall.")


QUESTIONS = RouteQuestions(
    view=view, rules=rules, draw=drawing.draw, draw_solved=drawing.draw_solved, check=checker.check
).by_type()
