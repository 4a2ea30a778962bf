"""The two questions that can be asked of any puzzle whose answer is a route."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from puzzlemill.core.language import Language
from puzzlemill.core.near_misses import four_routes
from puzzlemill.core.question import Choice, NoQuestionError, Number, Question
from puzzlemill.core.record import digest_of
from puzzlemill.core.scene import Scene
from puzzlemill.core.seams import seam_rule
from puzzlemill.core.surface import Surface
from puzzlemill.core.text import counted

MAX_CHOICE_MOVES = 5000

_GROUP = 5


@dataclass(frozen=True)
class RoutePuzzle:
    puzzle: Any
    rules: Sequence[str]
    picture: Scene
    worked: Scene
    moves: str
    is_shortest: bool
    """Whether that is proven."""
    works: Callable[[str], bool]
    """The checker."""


def route_questions(
    posed: Callable[[Any, Any, Language], RoutePuzzle],
) -> dict[str, Callable[[Any, Any, Language], Question]]:
    """An engine's `questions`, given how it poses a puzzle and its solution."""
    return {
        "fewest-moves": lambda puzzle, solution, say: _fewest_moves(
            posed(puzzle, solution, say), say
        ),
        "which-route": lambda puzzle, solution, say: _which_route(
            posed(puzzle, solution, say), say
        ),
    }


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


def _fewest_moves(route: RoutePuzzle, say: Language) -> Question:
    if not route.is_shortest:
        raise NoQuestionError("The fewest number of moves is not proven.")
    length, spelt = len(route.moves), _grouped(route.moves)
    return Question(
        route.rules,
        route.picture,
        say("What is the fewest number of moves?", "最少需要走多少步？"),
        Number(length),
        say(
            f"The fewest is {counted(length, 'move')}: {spelt}",
            f"最少需要 {length} 步：{spelt}",
        ),
        route.worked,
    )


def _which_route(route: RoutePuzzle, say: Language) -> Question:
    if len(route.moves) > MAX_CHOICE_MOVES:
        raise NoQuestionError(f"The route is too long to offer: over {MAX_CHOICE_MOVES:,} moves.")
    routes = four_routes(route.moves, route.works, digest_of(route.puzzle))
    if routes is None:
        raise NoQuestionError("The route has too few near misses.")
    spelt = _grouped(route.moves)
    return Question(
        route.rules,
        route.picture,
        say(
            "Which of these four routes works? The spaces only make them easier to read.",
            "下面四条路线中，哪一条走得通？空格只是为了便于阅读。",
        ),
        Choice(list(map(_grouped, routes)), routes.index(route.moves) + 1),
        say(f"The route that works is {spelt}", f"走得通的路线是：{spelt}"),
        route.worked,
    )


def _grouped(moves: str) -> str:
    return " ".join(moves[first : first + _GROUP] for first in range(0, len(moves), _GROUP))
