"""The two questions that can be asked of any puzzle whose answer is a route."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from puzzlemill.core.engine import Verdict
from puzzlemill.core.language import Language
from puzzlemill.core.near_misses import four_routes
from puzzlemill.core.question import Choice, Key, NoQuestionError, Number, Question
from puzzlemill.core.record import digest_of
from puzzlemill.core.scene import Scene
from puzzlemill.core.seams import seam_rule
from puzzlemill.core.surface import Surface
from puzzlemill.core.text import counted

MAX_CHOICE_MOVES = 5000

_GROUP = 5


@dataclass(frozen=True, kw_only=True)
class RouteQuestions:
    """Made from an engine's parts of the same names. Nothing is drawn for a refused question."""

    view: Callable[[Any], Any]
    rules: Callable[[Any, Language], Sequence[str]]
    draw: Callable[[Any, Language], Scene]
    draw_solved: Callable[[Any, Any, Language], Scene]
    check: Callable[[Any, Any, object], Verdict]

    def by_type(self) -> dict[str, Callable[[Any, Any, Language], Question]]:
        return {"fewest-moves": self._fewest_moves, "which-route": self._which_route}

    def _fewest_moves(self, puzzle: Any, solution: Any, say: Language) -> Question:
        moves = solution["moves"]
        if not self.check(puzzle, solution, moves).shortest:
            raise NoQuestionError("The fewest number of moves is not proven.")
        ask = say("What is the fewest number of moves?", "最少需要走多少步？")
        feedback = say(
            f"The fewest is {counted(len(moves), 'move')}: {_grouped(moves)}",
            f"最少需要 {len(moves)} 步：{_grouped(moves)}",
        )
        return self._question(puzzle, solution, say, ask, Number(len(moves)), feedback)

    def _which_route(self, puzzle: Any, solution: Any, say: Language) -> Question:
        moves = solution["moves"]
        if len(moves) > MAX_CHOICE_MOVES:
            raise NoQuestionError(
                f"The route is too long to offer: over {MAX_CHOICE_MOVES:,} moves."
            )
        routes = four_routes(
            moves, lambda route: self.check(puzzle, solution, route).correct, digest_of(puzzle)
        )
        if routes is None:
            raise NoQuestionError("The route has too few near misses.")
        ask = say(
            "Which of these four routes works? The spaces only make them easier to read.",
            "下面四条路线中，哪一条走得通？空格只是为了便于阅读。",
        )
        key, spelt = Choice(list(map(_grouped, routes)), routes.index(moves) + 1), _grouped(moves)
        feedback = say(f"The route that works is {spelt}", f"走得通的路线是：{spelt}")
        return self._question(puzzle, solution, say, ask, key, feedback)

    def _question(
        self, puzzle: Any, solution: Any, say: Language, ask: str, key: Key, feedback: str
    ) -> Question:
        shown, worked = self.view(puzzle), self.draw_solved(puzzle, solution, say)
        return Question(self.rules(shown, say), self.draw(shown, say), ask, key, feedback, worked)


def moves_rule(surface: Surface, say: Language) -> list[str]:
    """What a move is, over a seam too."""
    move = say(
        "A move goes one square right (R), down (D), left (L) or up (U), as seen on the page.",
        "每一步按图上的方向走一格：向右（R）、向下（D）、向左（L）或向上（U）。",
    )
    crossing = say(
        "Going from the square at one letter to the square at its twin is one move.",
        "从一个字母旁的方格走到相同字母旁的方格，算一步。",
    )
    return (
        [move, say.sentences(seam_rule(surface, say), crossing)] if surface.wraps_across else [move]
    )


def _grouped(moves: str) -> str:
    return " ".join(moves[first : first + _GROUP] for first in range(0, len(moves), _GROUP))
