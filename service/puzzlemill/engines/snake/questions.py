"""The snake's rules in plain words, and the questions that can be asked of a puzzle."""

from puzzlemill.core.language import Language
from puzzlemill.core.route_questions import RouteQuestions, moves_rule
from puzzlemill.core.surface import Surface
from puzzlemill.engines.snake import checker, drawing, storyboard
from puzzlemill.engines.snake.model import Snake, view


def rules(snake: Snake, language: Language) -> list[str]:
    if snake["target"]:
        task = language.gettext(
            "Steer the snake until it lies exactly in the outline, with its head on the ring."
        )
    else:
        task = language.gettext(
            "Steer the snake's head to each numbered food in order, and stop at the last. Only the "
            "next food counts: later ones can be passed over, and one under the body waits there. "
            "On the move after each meal the tail stays where it is, so the snake grows by one."
        )
    moving = language.gettext(
        "The body follows the head. The snake may not turn straight back, cross a solid edge, or "
        "enter a dark square or its own body. The tail moves first, so the head may take the "
        "square that the tail is leaving."
    )
    if len(snake["body"]) == 1:
        moving = language.sentences(
            moving,
            language.gettext("While it is one square long, it may turn back."),
        )
    return [task, moving, *moves_rule(Surface.of(snake), language)]


QUESTIONS = RouteQuestions(
    view=view,
    rules=rules,
    draw=drawing.draw,
    draw_solved=storyboard.draw_solved,
    check=checker.check,
).by_type()
