"""A snake puzzle for a language model. Foods may share a square, so they are listed, not drawn."""

from puzzlemill.core.language import Language
from puzzlemill.core.prompting import Prompting, ask_for_route, code_block, places
from puzzlemill.core.route import read_route
from puzzlemill.core.route_finding import find_route
from puzzlemill.core.surface import MOVES
from puzzlemill.engines.snake.checker import walk
from puzzlemill.engines.snake.model import Snake, arrays_of
from puzzlemill.engines.snake.questions import rules
from puzzlemill.engines.snake.sketch import sketch
from puzzlemill.engines.snake.standalone.search import distances_to


def prompt(snake: Snake, language: Language) -> list[str]:
    legend = language.gettext(
        "In the drawing, # is a dark square, @ is the head, and the rest of the body is arrows "
        "that point towards the head. An edge with no small letter is solid. "
        "A square is written (row, column), and the top left one is (1, 1)."
    )
    body = language.gettext("The snake, head first: {squares}", squares=places(snake["body"]))
    if target := snake["target"]:
        aim = language.gettext("The outline, ring first: {squares}", squares=places(target))
    else:
        aim = language.gettext("The foods, in order: {squares}", squares=places(snake["foods"]))
    drawing = code_block(sketch(snake, snake["body"], {}))
    return [*rules(snake, language), legend, drawing, body, aim, ask_for_route(language)]


def find_answer(snake: Snake, text: str) -> str:
    return find_route(text, tuple(MOVES))


def progress(snake: Snake, answer: object) -> float:
    """Judged where the snake dies or stops. Distances are round the walls, but not the body."""
    neighbours, body, foods, target = arrays_of(snake)
    exits, walked = neighbours.T.tolist(), walk(snake, read_route(answer))
    trail, eaten = walked.trail.tolist(), len(walked.meals)
    if snake["target"]:
        outline = target[::-1].tolist()
        to_outline = distances_to(exits, outline[0])
        at_first = _moves_to_pose(trail[: len(body)], outline, to_outline)
        return 1 - _moves_to_pose(trail, outline, to_outline) / at_first
    if eaten == len(foods):
        return 1
    to_food = distances_to(exits, int(foods[eaten]))
    leg = max(1, to_food[foods[eaten - 1] if eaten else body[0]])
    return (eaten + max(0, 1 - max(1, to_food[trail[-1]]) / leg)) / len(foods)


def _moves_to_pose(trail: list[int], outline: list[int], to_outline: list[int]) -> int:
    """The head has to run through the outline from its tail end, and may have begun to."""
    if trail[-1] in outline:
        threaded = outline.index(trail[-1]) + 1
        if trail[-threaded:] == outline[:threaded]:
            return len(outline) - threaded
    return to_outline[trail[-1]] + len(outline) - 1


PROMPTING = Prompting(prompt, find_answer, progress)
