"""A square maze for a language model: a drawing in characters."""

from puzzlemill.core.language import Language
from puzzlemill.core.prompting import ask_for_route, code_block
from puzzlemill.core.route import directions_of, read_route
from puzzlemill.core.route_finding import find_route
from puzzlemill.core.seams import lettered_board
from puzzlemill.core.surface import MOVES, Surface
from puzzlemill.engines.maze.checker import walk
from puzzlemill.engines.maze.distances import breadth_first
from puzzlemill.engines.maze.drawing import crossings_of
from puzzlemill.engines.maze.model import BLOCKED, Maze, layout_of
from puzzlemill.engines.maze.questions import rules
from puzzlemill.engines.maze.sketch import wall_sketch


def prompt(maze: Maze, language: Language) -> list[str]:
    surface, passages = Surface.of(maze), layout_of(maze).passages
    crossings = crossings_of(maze)
    if maze["style"] == "tiles":
        legend = language.gettext("In the drawing, # is a dark square and . is an open one.")
        symbols = dict.fromkeys(map(surface.cell, (passages == BLOCKED).nonzero()[0]), "#")
        symbols |= {maze["start"]: "S", maze["goal"]: "E"}
        drawing = lettered_board(surface, symbols, crossings)
    else:
        legend = language.gettext(
            "In the drawing, each square is two characters wide and has a + at each corner. "
            "The walls are | and --."
        )
        if BLOCKED in passages:
            legend = language.sentences(legend, language.gettext("## is no part of the maze."))
        drawing = wall_sketch(maze, "", crossings)
    return [*rules(maze, language), legend, code_block(drawing), ask_for_route(language)]


def find_answer(maze: Maze, text: str) -> str:
    return find_route(text, tuple(MOVES))


def progress(maze: Maze, answer: object) -> float:
    """How much nearer to the goal the route has come by its first illegal move, or its end."""
    neighbours, passages, start, goal = layout_of(maze)
    _, end = walk(neighbours, passages, start, directions_of(read_route(answer)))
    distance, _ = breadth_first(neighbours, passages, goal)
    return 1 - int(distance[end]) / int(distance[start])
