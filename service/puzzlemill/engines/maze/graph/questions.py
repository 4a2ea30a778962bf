"""The rules of a graph maze in plain words, and the questions that can be asked of one."""

from itertools import product

import numpy as np

from puzzlemill.core.language import Language
from puzzlemill.core.route import Notation
from puzzlemill.core.route_questions import RouteQuestions
from puzzlemill.core.seams import seam_rule
from puzzlemill.core.surface import EDGE, Surface
from puzzlemill.engines.maze.graph import checker, drawing
from puzzlemill.engines.maze.graph.model import GraphMaze, layout_of
from puzzlemill.engines.maze.tilings import TILINGS
from puzzlemill.engines.maze.tilings.tiling import NO_SEAM, NO_SIDE


def rules(maze: GraphMaze, language: Language) -> list[str]:
    surface = Surface.of(maze)
    paragraphs = [
        language.gettext("Go from S to E without crossing a wall."),
        language.gettext(TILINGS[maze["tiling"]].move_rule),
    ]
    if surface.wraps_across:
        crossing = language.gettext("Such a crossing is one move.")
        paragraphs.append(language.sentences(seam_rule(surface, language), crossing))
    return paragraphs


def _notation(maze: GraphMaze) -> Notation:
    """A wrong route should have no two moves that could follow each other nowhere on the grid."""
    grid = layout_of(maze).grid
    is_step = (grid.neighbours != EDGE) & (grid.seams == NO_SEAM)
    onward = grid.moves[grid.neighbours[is_step]]
    onward[np.arange(len(onward)), grid.back[is_step]] = NO_SIDE
    follows = np.zeros((NO_SIDE + 1, NO_SIDE + 1), np.bool_)
    follows[grid.moves[is_step][:, np.newaxis], onward] = True
    names = grid.tiling.moves
    pairs = product(range(len(names)), range(len(names)))
    return Notation(names, frozenset(pair for pair in pairs if not follows[pair]), " ")


QUESTIONS = RouteQuestions(
    view=lambda maze: maze,
    rules=rules,
    draw=drawing.draw,
    draw_solved=drawing.draw_solved,
    check=checker.check,
    notation=_notation,
).by_type()
