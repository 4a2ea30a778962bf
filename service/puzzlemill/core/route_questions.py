"""The two questions that can be asked of any puzzle whose answer is a route."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from puzzlemill.core.engine import Verdict
from puzzlemill.core.language import Language
from puzzlemill.core.near_misses import four_routes
from puzzlemill.core.question import Choice, Key, NoQuestionError, Number, Question
from puzzlemill.core.record import digest_of
from puzzlemill.core.route import SQUARE_NOTATION, Notation
from puzzlemill.core.scene import Scene
from puzzlemill.core.seams import seam_rule
from puzzlemill.core.surface import Surface

MAX_CHOICE_MOVES = 5000

_MOVES_PER_GROUP = 5


@dataclass(frozen=True, kw_only=True)
class RouteQuestions:
    """The question makers for one engine, built from its functions of the same names.

    Each maker raises any `NoQuestionError` before it draws, since drawing is slow.
    """

    view: Callable[[Any], Any]
    rules: Callable[[Any, Language], Sequence[str]]
    draw: Callable[[Any, Language], Scene]
    draw_solved: Callable[[Any, Any, Language], Scene]
    check: Callable[[Any, Any, object], Verdict]
    notation: Callable[[Any], Notation] = lambda puzzle: SQUARE_NOTATION

    def by_type(self) -> dict[str, Callable[[Any, Any, Language], Question]]:
        return {"fewest-moves": self._fewest_moves, "which-route": self._which_route}

    def _fewest_moves(self, puzzle: Any, solution: Any, language: Language) -> Question:
        if not self.check(puzzle, solution, solution["moves"]).shortest:
            raise NoQuestionError("The fewest number of moves is not proven.")
        notation = self.notation(puzzle)
        moves = notation.encoded(solution["moves"])
        ask = language.gettext("What is the fewest number of moves?")
        feedback = language.ngettext(
            "The fewest is {count:,} move: {route}",
            "The fewest is {count:,} moves: {route}",
            len(moves),
            route=grouped(notation, moves),
        )
        return self._question(puzzle, solution, language, ask, Number(len(moves)), feedback)

    def _which_route(self, puzzle: Any, solution: Any, language: Language) -> Question:
        notation = self.notation(puzzle)
        moves = notation.encoded(solution["moves"])
        if len(moves) > MAX_CHOICE_MOVES:
            raise NoQuestionError(
                f"The route is too long to offer: over {MAX_CHOICE_MOVES:,} moves."
            )
        routes = four_routes(
            moves,
            lambda route: self.check(puzzle, solution, notation.written(route)).correct,
            digest_of(puzzle),
            notation,
        )
        if routes is None:
            raise NoQuestionError("The route has too few near misses.")
        ask = language.gettext("Which of these four routes works?")
        if not notation.separator:
            spaces = language.gettext("The spaces only make them easier to read.")
            ask = language.sentences(ask, spaces)
        key = Choice([grouped(notation, route) for route in routes], routes.index(moves) + 1)
        feedback = language.gettext(
            "The route that works is {route}", route=grouped(notation, moves)
        )
        return self._question(puzzle, solution, language, ask, key, feedback)

    def _question(
        self, puzzle: Any, solution: Any, language: Language, ask: str, key: Key, feedback: str
    ) -> Question:
        shown, worked = self.view(puzzle), self.draw_solved(puzzle, solution, language)
        return Question(
            self.rules(shown, language), self.draw(shown, language), ask, key, feedback, worked
        )


def moves_rule(surface: Surface, language: Language) -> list[str]:
    """The paragraphs that explain a move and, on a glued surface, how to cross a seam."""
    move = language.gettext(
        "A move goes one square right (R), down (D), left (L) or up (U), as seen on the page."
    )
    crossing = language.gettext(
        "Going from the square at one letter to the square at its twin is one move."
    )
    return (
        [move, language.sentences(seam_rule(surface, language), crossing)]
        if surface.wraps_across
        else [move]
    )


def grouped(notation: Notation, moves: str) -> str:
    """The moves with a space after every few, to be easier to read."""
    if notation.separator:
        return notation.written(moves)
    return " ".join(
        moves[first : first + _MOVES_PER_GROUP] for first in range(0, len(moves), _MOVES_PER_GROUP)
    )
