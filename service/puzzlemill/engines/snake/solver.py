"""The solver: it runs a strategy, and calls a route optimal or unique only if that was proven."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import Field, PlainValidator, ValidationInfo, model_validator

from puzzlemill.core.decoding import decode
from puzzlemill.core.documents import located
from puzzlemill.core.errors import InputError, attributed_to
from puzzlemill.core.messages import option, with_options
from puzzlemill.core.params import Options, sources_of
from puzzlemill.core.record import Status
from puzzlemill.core.route import moves_of
from puzzlemill.core.surface import Surface, SurfaceName
from puzzlemill.core.text import counted
from puzzlemill.engines.snake import cycle, exact, lookahead, programs
from puzzlemill.engines.snake.beam import Beam
from puzzlemill.engines.snake.game import EATEN, directions_along, new_game, play
from puzzlemill.engines.snake.model import Cells, PuzzleArrays, Snake, Solution, arrays_of

_FEW_FOODS, _EXACT_BUDGET_DIVISOR = 12, 20
"""With more than a few foods `exact` rarely finishes, so `auto` divides its budget by this."""
_BACKWARDS = str.maketrans("RDLU", "LURD")


def _read_program(given: object, info: ValidationInfo) -> programs.Program:
    if not isinstance(given, str):
        raise InputError("program is the name of a file, or an S-expression.")
    if given.lstrip().startswith("(") or "\n" in given:  # A file's text may open with a comment.
        return programs.parse(given)
    with attributed_to("program"):
        text = decode(sources_of(info).read(given), given)
        with located(given):
            return programs.parse(text)


class SolverOptions(Options):
    strategy: Literal["auto", "exact", "cycle", "shortcut", "lookahead", "beam", "evolved"] = Field(
        "auto", description="How to search."
    )
    budget: int = Field(
        2_000_000, ge=1, le=10_000_000, description="The most positions that a search may keep."
    )
    depth: int = Field(4, ge=0, le=100, description="(lookahead) Later foods to keep in reach.")
    width: int | None = Field(
        None, ge=1, le=1024, description="(beam) Games kept a move. By default up to 64."
    )
    program: Annotated[programs.Program, PlainValidator(_read_program)] | None = Field(
        None, description="(evolved) A file from `puzzlemill evolve`. By default a bundled one."
    )

    @model_validator(mode="after")
    def _suit_the_strategy(self) -> Self:
        for name, owner in (("depth", "lookahead"), ("width", "beam"), ("program", "evolved")):
            if name in self.model_fields_set and self.strategy != owner:
                raise InputError(option(name) + " needs " + option("strategy", owner) + ".", name)
        return self


def solve(snake: Snake, options: SolverOptions) -> Solution:
    puzzle, strategy = arrays_of(snake), options.strategy
    if snake["target"]:
        if strategy not in ("auto", "exact"):
            raise InputError(
                f"{strategy} only eats food. For a pose, use auto or exact.", "strategy"
            )
        return _reach_pose(puzzle, options)
    match strategy:
        case "auto":
            return _best_effort(snake, puzzle, options.budget)
        case "exact":
            return _eat_exactly(puzzle, options.budget)
        case "cycle" | "shortcut":
            path = cycle.route(Surface.of(snake), puzzle, shortcuts=strategy == "shortcut")
        case "lookahead":
            path = lookahead.route(puzzle, options.depth, options.budget)
        case "beam":
            path = _beam_route(snake, puzzle, options.budget, options.width)
        case "evolved":
            arena = programs.arena_of(Surface.of(snake), puzzle)
            program = options.program or bundled_program(snake["surface"])
            path = programs.run(program, arena, puzzle.foods)
    return _heuristic_solution(puzzle, strategy, path)


def explain(snake: Snake, solution: Solution) -> str:
    if snake["target"]:
        if solution["status"] == "impossible":
            return "No route leads to the target pose."
        return "The search ran out of budget or memory before it reached the pose or ruled it out."
    eaten = f"The route eats {solution['eaten']} of {counted(len(snake['foods']), 'food')}"
    if solution["status"] == "impossible":
        return f"{eaten}, and no route eats them all."
    advice = with_options("Try {strategy}.", strategy="auto")
    match solution["strategy"]:
        case "exact":
            return f"{eaten}, and then the search ran out of budget or memory. " + advice
        case "cycle" | "shortcut":
            return f"{eaten}: no cycle was found for this board and pose. " + advice
        case "evolved":
            return f"{eaten}, and then the program's snake died or starved."
    return f"{eaten}, and then the search was stuck or out of budget. Another route may do better."


@cache
def bundled_program(surface: SurfaceName) -> programs.Program:
    """A program evolved to turn at edges fails without them, so each set of edges has its own."""
    bred_on = {"mobius": "cylinder", "torus": "klein"}.get(surface, surface)
    return programs.parse((files(__package__) / "champions" / f"{bred_on}.lisp").read_text("utf-8"))


def _best_effort(snake: Snake, puzzle: PuzzleArrays, budget: int) -> Solution:
    tries = []
    if exact.can_search(puzzle):
        share = 1 if len(puzzle.foods) <= _FEW_FOODS else _EXACT_BUDGET_DIVISOR
        tries.append(_eat_exactly(puzzle, max(1, budget // share)))
        if tries[0]["status"] == "solved":
            return tries[0]
    tries.append(_heuristic_solution(puzzle, "beam", _beam_route(snake, puzzle, budget)))
    best = max(tries, key=lambda each: each["eaten"])
    return best | {"status": "impossible"} if tries[0]["status"] == "impossible" else best


def _beam_route(snake: Snake, puzzle: PuzzleArrays, budget: int, width: int | None = None) -> Cells:
    """The best of the beam's path, that path completed along a cycle, and the `shortcut` path."""
    path, eaten = Beam(puzzle, budget).route(width)
    paths = [path, cycle.route(Surface.of(snake), puzzle, shortcuts=True)]
    if eaten < len(puzzle.foods):
        paths.append(cycle.rescue(puzzle, path))
    return max(paths, key=lambda each: (_eaten(puzzle, each), -len(each)))


def _eat_exactly(puzzle: PuzzleArrays, budget: int) -> Solution:
    found = best = exact.search(puzzle, budget)
    # A* prunes positions that cannot reach the last food, so it may miss the best partial route.
    while found.finished and best.goals + 1 < len(puzzle.foods):
        further = exact.search(puzzle._replace(foods=puzzle.foods[: best.goals + 1]), budget)
        if not further.routes:
            break
        best = further
    return _exact_solution(found, best.moves, best.goals)


def _reach_pose(puzzle: PuzzleArrays, options: SolverOptions) -> Solution:
    """Search forwards and, if the budget runs out, backwards.

    Played backwards, a route leads from the target to the body, with heads and tails swapped. That
    search may be far smaller, as when nothing can lead to the target.
    """
    found = exact.search(puzzle, options.budget)
    if not found.finished and not found.routes:
        body, target = puzzle.target[::-1].copy(), puzzle.body[::-1].copy()
        found = exact.search(puzzle._replace(body=body, target=target), options.budget)
        if found.routes:
            return _exact_solution(found, _forwards(puzzle, found.moves), 0)
    if not found.finished and not found.routes and options.strategy == "auto":
        greedy = exact.search(puzzle, options.budget, greedy=True)
        if greedy.routes:
            return _solution("solved", greedy.moves, 0, "auto")
    return _exact_solution(found, found.moves if found.routes else None, 0)


def _forwards(puzzle: PuzzleArrays, backwards: str) -> str:
    """The head's moves, from those that the tail makes when the route is played backwards."""
    target = puzzle.target
    along_target = moves_of(directions_along(puzzle.neighbours, int(target[0]), target[1:]))
    return (along_target + backwards)[: len(backwards)][::-1].translate(_BACKWARDS)


def _exact_solution(found: exact.Search, moves: str | None, eaten: int) -> Solution:
    if not found.routes:
        status: Status = "impossible" if found.finished else "unknown"
        return _solution(status, moves, eaten, "exact") | {"states": found.states}
    return _solution("solved", moves, eaten, "exact") | {
        "optimal": True,
        "unique": False if found.routes > 1 else found.finished or None,
        "routes": found.routes if found.finished and found.routes < exact.MAX_ROUTES else None,
        "states": found.states,
    }


def _heuristic_solution(puzzle: PuzzleArrays, strategy: str, path: Cells) -> Solution:
    eaten = _eaten(puzzle, path)
    # Moves after the last meal of a route that falls short gain nothing.
    useful = path[: play(new_game(puzzle), puzzle.foods, path, eaten)]
    moves = moves_of(directions_along(puzzle.neighbours, int(puzzle.body[0]), useful))
    return _solution("solved" if eaten == len(puzzle.foods) else "unknown", moves, eaten, strategy)


def _eaten(puzzle: PuzzleArrays, path: Cells) -> int:
    game = new_game(puzzle)
    play(game, puzzle.foods, path, len(puzzle.foods))
    return int(game[EATEN])


def _solution(status: Status, moves: str | None, eaten: int, strategy: str) -> Solution:
    return {
        "status": status,
        "moves": moves,
        "length": None if moves is None else len(moves),
        "eaten": eaten,
        "strategy": strategy,
        "optimal": False,
        "unique": None,
        "routes": None,
        "states": None,
    }
