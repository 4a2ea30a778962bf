"""Choosing a strategy, and claiming no more for its route than was proven."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import Field, PlainValidator, ValidationInfo, model_validator

from puzzlemill.core.documents import located
from puzzlemill.core.errors import InputError, attributed_to
from puzzlemill.core.messages import option, with_options
from puzzlemill.core.params import Options, sources_of
from puzzlemill.core.record import Status
from puzzlemill.core.route import moves_of
from puzzlemill.core.surface import Surface, SurfaceName
from puzzlemill.core.text import counted, decode
from puzzlemill.engines.snake import cycle, exact, lookahead, programs
from puzzlemill.engines.snake.beam import Beam
from puzzlemill.engines.snake.game import EATEN, directions_along, new_game, play
from puzzlemill.engines.snake.model import Cells, Course, Snake, Solution, course_of

_FEW_FOODS, _LONG_SHOT = 12, 20
"""With more than a few foods a proof is unlikely, so `auto` divides its budget for one by this."""
_BACKWARDS = str.maketrans("RDLU", "LURD")


def _read_program(given: object, info: ValidationInfo) -> programs.Program:
    if not isinstance(given, str):
        raise InputError("program is the name of a file, or an S-expression.")
    if given.lstrip().startswith("("):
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
    course, strategy = course_of(snake), options.strategy
    if snake["target"]:
        if strategy not in ("auto", "exact"):
            raise InputError(
                f"{strategy} only eats food. For a pose, use auto or exact.", "strategy"
            )
        return _reach_pose(course, options)
    match strategy:
        case "auto":
            return _best_effort(snake, course, options.budget)
        case "exact":
            return _eat_exactly(course, options.budget)
        case "cycle" | "shortcut":
            path = cycle.route(Surface.of(snake), course, cutting=strategy == "shortcut")
        case "lookahead":
            path = lookahead.route(course, options.depth, options.budget)
        case "beam":
            path = _beam_route(snake, course, options.budget, options.width)
        case "evolved":
            arena = programs.arena_of(Surface.of(snake), course)
            program = options.program or bundled_program(snake["surface"])
            path = programs.run(program, arena, course.foods)
    return _unproven(course, strategy, path)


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
            return f"{eaten}: no ring was found for this board and pose. " + advice
        case "evolved":
            return f"{eaten}, and then the program's snake died or starved."
    return f"{eaten}, and then the search was stuck or out of budget. Another route may do better."


@cache
def bundled_program(surface: SurfaceName) -> programs.Program:
    """A program bred to turn at edges is lost without them, so each set of edges has its own."""
    bred_on = {"mobius": "cylinder", "torus": "klein"}.get(surface, surface)
    return programs.parse((files(__package__) / "champions" / f"{bred_on}.lisp").read_text("utf-8"))


def _best_effort(snake: Snake, course: Course, budget: int) -> Solution:
    tries = []
    if exact.can_search(course):
        share = 1 if len(course.foods) <= _FEW_FOODS else _LONG_SHOT
        tries.append(_eat_exactly(course, max(1, budget // share)))
        if tries[0]["status"] == "solved":
            return tries[0]
    tries.append(_unproven(course, "beam", _beam_route(snake, course, budget)))
    best = max(tries, key=lambda each: each["eaten"])
    return best | {"status": "impossible"} if tries[0]["status"] == "impossible" else best


def _beam_route(snake: Snake, course: Course, budget: int, width: int | None = None) -> Cells:
    """The beam's route, finished on a ring if it fell short, unless a ring alone does better."""
    path, eaten = Beam(course, budget).route(width)
    paths = [path, cycle.route(Surface.of(snake), course, cutting=True)]
    if eaten < len(course.foods):
        paths.append(cycle.rescue(course, path))
    return max(paths, key=lambda each: (_eaten(course, each), -len(each)))


def _eat_exactly(course: Course, budget: int) -> Solution:
    found = best = exact.search(course, budget)
    # The search sets aside all that cannot reach the last food, which may hide how far one can get.
    while found.finished and best.goals + 1 < len(course.foods):
        further = exact.search(course._replace(foods=course.foods[: best.goals + 1]), budget)
        if not further.routes:
            break
        best = further
    return _searched(found, best.moves, best.goals)


def _reach_pose(course: Course, options: SolverOptions) -> Solution:
    """Played backwards, a route is one from the target to the body, with heads and tails swapped.
    That search may be far smaller, as when nothing can lead to the target."""
    found = exact.search(course, options.budget)
    if not found.finished and not found.routes:
        body, target = course.target[::-1].copy(), course.body[::-1].copy()
        found = exact.search(course._replace(body=body, target=target), options.budget)
        if found.routes:
            return _searched(found, _forwards(course, found.moves), 0)
    if not found.finished and not found.routes and options.strategy == "auto":
        fail_fast = exact.search(course, options.budget, greedy=True)
        if fail_fast.routes:
            return _solution("solved", fail_fast.moves, 0, "auto")
    return _searched(found, found.moves if found.routes else None, 0)


def _forwards(course: Course, backwards: str) -> str:
    """The head's moves, from those that the tail makes when the route is played backwards."""
    target = course.target
    along_target = moves_of(directions_along(course.neighbours, int(target[0]), target[1:]))
    return (along_target + backwards)[: len(backwards)][::-1].translate(_BACKWARDS)


def _searched(found: exact.Search, moves: str | None, eaten: int) -> Solution:
    if not found.routes:
        status: Status = "impossible" if found.finished else "unknown"
        return _solution(status, moves, eaten, "exact") | {"states": found.states}
    return _solution("solved", moves, eaten, "exact") | {
        "optimal": True,
        "unique": False if found.routes > 1 else found.finished or None,
        "routes": found.routes if found.finished and found.routes < exact.MAX_ROUTES else None,
        "states": found.states,
    }


def _unproven(course: Course, strategy: str, path: Cells) -> Solution:
    eaten = _eaten(course, path)
    # Moves after the last meal of a route that falls short gain nothing.
    useful = path[: play(new_game(course), course.foods, path, eaten)]
    moves = moves_of(directions_along(course.neighbours, int(course.body[0]), useful))
    return _solution("solved" if eaten == len(course.foods) else "unknown", moves, eaten, strategy)


def _eaten(course: Course, path: Cells) -> int:
    game = new_game(course)
    play(game, course.foods, path, len(course.foods))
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
