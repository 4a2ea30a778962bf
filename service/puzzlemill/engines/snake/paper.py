"""A snake puzzle on paper: it states its own goal, and has room for the moves to be written."""

from dataclasses import replace
from itertools import islice
from typing import Any

from puzzlemill.core.language import Language
from puzzlemill.core.paper import OnPaper, Wording
from puzzlemill.core.route import SQUARE_NOTATION
from puzzlemill.core.route_questions import grouped
from puzzlemill.core.scene import Listing, Scene
from puzzlemill.engines.snake import drawing, questions, storyboard
from puzzlemill.engines.snake.model import Snake, Solution

# Beyond these, the pictures of an answer would take more room than its puzzle.
_MOST_PANELS, _MOST_CELLS_IN_PANELS = 6, 500


def on_paper(snake: Snake, solution: Solution, wording: Wording) -> OnPaper:
    language = wording.language
    writing = language.gettext("Write the letter of each move under the picture.")
    return OnPaper(
        puzzle=replace(drawing.draw(snake, language), caption=_goal(snake, solution, language)),
        answer=_answer(snake, solution, language),
        rules=[*questions.rules(snake, language), writing],
        blanks=len(solution["moves"] or ""),
    )


def example(snake: Snake, language: Language) -> dict[str, Any]:
    if snake["target"]:
        return {"generator": "shift", "rows": 4, "cols": 4, "length": 3, "walls": 2}
    return {"generator": "riddle", "rows": 4, "cols": 4, "length": 5, "foods": 2, "walls": 1}


def _goal(snake: Snake, solution: Solution, language: Language) -> str:
    count = len(solution["moves"] or "")
    if solution["optimal"]:
        moves = language.ngettext("in {count:,} move", "in {count:,} moves", count)
    else:
        moves = language.ngettext("in at most {count:,} move", "in at most {count:,} moves", count)
    if snake["target"]:
        # Translators: The moves are such as "in 9 moves" or "in at most 9 moves".
        return language.gettext("Fill the outline {moves}, head on the ring.", moves=moves)
    # Translators: The moves are such as "in 9 moves" or "in at most 9 moves".
    return language.ngettext(
        "Eat the {count:,} food {moves}.",
        "Eat the {count:,} foods in order, {moves}.",
        len(snake["foods"]),
        moves=moves,
    )


def _answer(snake: Snake, solution: Solution, language: Language) -> Scene:
    """The moves, under pictures of them if a few will show them all."""
    playback = storyboard.Playback(snake, solution)
    most = min(_MOST_PANELS, _MOST_CELLS_IN_PANELS // playback.surface.size)
    is_drawn = len(list(islice(playback.stretches(), most + 1))) <= most
    summary, moves = (
        storyboard.summary(solution, language),
        grouped(SQUARE_NOTATION, playback.moves),
    )
    if is_drawn:
        scene = storyboard.draw_solved(snake, solution, language)
        return replace(scene, caption=language.sentences(summary, moves), listings=[])
    listing = Listing("", [("", moves)], is_wide=True)
    return Scene(0, 0, [], [], summary, caption=summary, listings=[listing])
