"""The next move for a snake.

A *plan* is a whole route that solves the puzzle and begins with some of the player's moves. Hints
follow the stored route for as long as the player does, and after that a plan that is searched for.
Where none is found, bisection finds a late point of the player's route that has one.

A heuristic search that started afresh after every move could lead a snake in circles. So each hint
says after how many moves its plan was made, and the next makes that same plan again.
"""

import numpy as np

from puzzlemill.core.hints import SOLVED, Hint, HintRequest
from puzzlemill.core.kernel import interpreted
from puzzlemill.core.route import moves_of, read_route
from puzzlemill.engines.snake import cycle, exact
from puzzlemill.engines.snake.beam import Beam
from puzzlemill.engines.snake.checker import walk
from puzzlemill.engines.snake.game import directions_along, new_game, play
from puzzlemill.engines.snake.model import Cells, PuzzleArrays, Snake, Solution, arrays_of

_MOST_FOODS_FOR_EXACT = 8
_POSITIONS = 200_000
"""The budget of one exact search."""
_BEAM_CELLS = 100_000_000
"""The budget of one beam search, in games kept times the board's cells."""
_MOST_BEAM_GAMES, _BEAM_WIDTH = 400_000, 16


def next_move(snake: Snake, solution: Solution, request: HintRequest) -> Hint:
    moves = read_route(request.answer or "")
    walked = walk(snake, moves)
    if walked.fault is None:
        return SOLVED
    legal = moves[: len(walked.trail) - len(snake["body"])]
    with interpreted(False):
        planned_from, plan = _plan_for(snake, solution["moves"] or "", legal, request.planned_from)
    kept = _moves_in_common(plan, legal)
    return Hint(plan[: kept + 1], undone=len(moves) - kept, planned_from=planned_from)


def _plan_for(snake: Snake, key: str, route: str, planned_from: int | None) -> tuple[int, str]:
    """After how many moves a plan was made, and that plan. It keeps what it can of the route."""
    if key.startswith(route):
        return 0, key
    if planned_from and planned_from < len(route):
        earlier = _completed(snake, route[:planned_from])
        if earlier and earlier.startswith(route):
            return planned_from, earlier
    found = 0, key
    hopeful, hopeless, tried = _moves_in_common(key, route), len(route) + 1, len(route)
    while hopeful + 1 < hopeless:
        if plan := _completed(snake, route[:tried]):
            found, hopeful = (tried, plan), tried
        else:
            hopeless = tried
        # Most mistakes are recent, so the steps back double until bisection's are shorter.
        tried = max((hopeful + hopeless) // 2, 2 * hopeless - len(route) - 1)
    return found


def _moves_in_common(plan: str, route: str) -> int:
    parting = (made for made, move in enumerate(route) if move != plan[made : made + 1])
    return next(parting, len(route))


def _completed(snake: Snake, route: str) -> str | None:
    """A whole route that begins with this legal one, if a search finds any."""
    walked, puzzle = walk(snake, route), arrays_of(snake)
    if walked.fault is None:
        return route
    if len(puzzle.foods) - len(walked.meals) <= _MOST_FOODS_FOR_EXACT:
        rest = _rest_of(puzzle, walked.trail, walked.meals)
        if exact.can_search(rest):
            found = exact.search(rest, _POSITIONS)
            if not found.routes and not found.finished:
                found = exact.search(rest, _POSITIONS, greedy=True)
            if found.routes or found.finished:
                return route + found.moves if found.routes else None
    if snake["target"]:
        return None
    plan = _by_beam(puzzle, walked.trail[len(puzzle.body) :])
    return plan if plan.startswith(route) and walk(snake, plan).fault is None else None


def _rest_of(puzzle: PuzzleArrays, trail: Cells, meals: list[int]) -> PuzzleArrays:
    """The puzzle that is left. A snake that has just eaten has its tail's cell twice."""
    has_just_eaten = len(trail) - len(puzzle.body) in meals
    body = trail[::-1][: len(puzzle.body) + len(meals) - has_just_eaten]
    body = np.concatenate([body, body[-1:]]) if has_just_eaten else body.copy()
    return puzzle._replace(body=body, foods=puzzle.foods[len(meals) :])


def _by_beam(puzzle: PuzzleArrays, path: Cells) -> str:
    """A path carried on by beam search, and then along a Hamiltonian cycle. It may fall short."""
    game = new_game(puzzle)
    play(game, puzzle.foods, path, len(puzzle.foods))
    budget = min(_MOST_BEAM_GAMES, _BEAM_CELLS // len(puzzle.neighbours))
    onward, eaten = Beam(puzzle, budget).search(game, puzzle.foods, _BEAM_WIDTH)
    path = np.concatenate([path, onward])
    if eaten < len(puzzle.foods):
        path = cycle.rescue(puzzle, path)
    return moves_of(directions_along(puzzle.neighbours, int(puzzle.body[0]), path))
