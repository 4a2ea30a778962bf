"""The snake's rules in plain words, and the questions that can be asked of a puzzle."""

from puzzlemill.core.language import Language
from puzzlemill.core.route_questions import RouteQuestions, moves_rule
from puzzlemill.core.surface import Surface
from puzzlemill.engines.snake import checker, drawing, storyboard
from puzzlemill.engines.snake.model import Snake, view


def rules(snake: Snake, say: Language) -> list[str]:
    if snake["target"]:
        task = say(
            "Steer the snake until it lies exactly in the outline, with its head on the ring.",
            "操纵蛇移动，直到它恰好躺在轮廓里，且蛇头位于圆环上。",
        )
    else:
        task = say(
            "Steer the snake's head to each numbered food in order, and stop at the last. Only the "
            "next food counts: later ones can be passed over, and one under the body waits there. "
            "On the move after each meal the tail stays where it is, so the snake grows by one.",
            "操纵蛇头按编号顺序吃掉所有食物，吃到最后一个即结束。只有下一个食物有效："
            "编号靠后的食物可以直接经过，被蛇身压住的食物留在原处。"
            "每吃一个食物，下一步蛇尾不动，蛇因此长一格。",
        )
    moving = say(
        "The body follows the head. The snake may not turn straight back, cross a solid edge, or "
        "enter a dark square or its own body. The tail moves first, so the head may take the "
        "square that the tail is leaving.",
        "蛇身跟随蛇头移动。蛇不能直接掉头，不能越过实线边界，也不能进入深色方格或自己的身体。"
        "蛇尾先动，所以蛇头可以进入蛇尾正要离开的那一格。",
    )
    if len(snake["body"]) == 1:
        moving = say.sentences(
            moving,
            say("While it is one square long, it may turn back.", "蛇只有一格长时可以掉头。"),
        )
    return [task, moving, *moves_rule(Surface.of(snake), say)]


QUESTIONS = RouteQuestions(
    view=view,
    rules=rules,
    draw=drawing.draw,
    draw_solved=storyboard.draw_solved,
    check=checker.check,
).by_type()
