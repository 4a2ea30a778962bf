"""The rules of a maze. A route is checked by walking it, and the claims about it by a proof.

The proof is a distance to the goal for every cell. How those were found does not matter, since
they are confirmed one passage at a time: if no move changes the distance by more than one, no
route can be shorter than the start's distance, and any as short gets closer with every move.

A perfect maze has a quicker proof. With all cells connected and one passage fewer than cells, it is
a tree, in which a route with no U-turn is the only shortest one.
"""

from typing import Any

import numpy as np

from puzzlemill.core import reasons
from puzzlemill.core.catalogues import translatable
from puzzlemill.core.engine import Verdict
from puzzlemill.core.kernel import borrowing_kernel, inner_kernel, kernel
from puzzlemill.core.route import directions_of, read_route
from puzzlemill.core.surface import DOWN, MOVES, RIGHT, Neighbours, Surface
from puzzlemill.core.text import counted
from puzzlemill.engines.maze.distances import breadth_first
from puzzlemill.engines.maze.model import (
    BLOCKED,
    FIRST_SIDE,
    NOWHERE,
    OTHER_SIDES,
    Distances,
    Maze,
    Passages,
    Route,
    Solution,
    layout_of,
    one_way_cell,
    one_way_fault,
    walled_end,
)


def audit(maze: Maze, solution: Any) -> str | None:
    """Any shortest route passes, so a stored solution stays valid if the solver changes."""
    moves, length = solution.get("moves"), solution.get("length")
    if solution.get("status") != "solved" or not isinstance(moves, str):
        return "The solution has no route."
    if type(length) is not int or length != len(moves):
        return f"The route has {counted(len(moves), 'move')}, not {length!r:.20}."
    layout = layout_of(maze)
    if layout.start == layout.goal:
        return "The start is the goal."
    one_way, made, end, fewest, is_tied, walled_off = examine(*layout, directions_of(moves))
    if one_way != NOWHERE:
        return one_way_fault(Surface.of(maze), one_way)
    if made < length or end != layout.goal:
        return walled_end(maze) or _misstep(maze, moves, made, end)
    return claims_fault(solution, fewest, is_tied, walled_off if maze["style"] == "walls" else 0)


def claims_fault(solution: Any, fewest: int, is_tied: bool, walled_off: int) -> str | None:
    """What is wrong with a legal route's claims, given what has been proved."""
    if walled_off:
        return f"The maze has {counted(walled_off, 'cell')} walled off from the goal."
    if solution["length"] != fewest:
        return "The route is not a shortest one."
    if solution.get("unique") is not (not is_tied):
        truth = "another route is as short" if is_tied else "no other route is as short"
        return f"The solution is wrong about being unique: {truth}."
    return None


def check(maze: Maze, solution: Solution, answer: object) -> Verdict:
    layout, moves = layout_of(maze), read_route(answer)
    made, end = walk(layout.neighbours, layout.passages, layout.start, directions_of(moves))
    if made < len(moves) or end != layout.goal:
        return Verdict(False, _misstep(maze, moves, made, end))
    return right_route(len(moves), solution)


def right_route(length: int, solution: Solution) -> Verdict:
    shortest = length == solution["length"]
    rank = translatable("It is a shortest route.") if shortest else reasons.SHORTER_EXISTS
    return Verdict(True, reasons.route_length(length, rank), shortest)


def key(maze: Maze, solution: Solution) -> str | None:
    return solution["moves"]


def _misstep(maze: Maze, moves: str, made: int, end: int) -> str:
    """Why a route is no answer, given how far it can be walked."""
    surface = Surface.of(maze)
    cell = surface.cell(end)
    if made == len(moves):
        return reasons.short_of_the_goal(reasons.square(cell), str(list(cell)))
    if moves[made] not in MOVES:
        return f"Move {made + 1} is {moves[made]!r}, which is not R, D, L or U."
    move = f"Move {made + 1} ({moves[made]}) from {list(cell)}"
    beyond = surface.step(cell, MOVES.index(moves[made]))
    if beyond is None:
        sentence, fault = reasons.GOES_OFF_THE_EDGE, "goes off the edge"
    elif maze["style"] == "tiles":
        sentence = translatable("Move {number} from {place} hits an obstacle.")
        fault = f"hits the obstacle at {list(beyond)}"
    else:
        sentence, fault = reasons.HITS_A_WALL, "hits a wall"
    return reasons.bad_move(sentence, made + 1, reasons.square(cell), f"{move} {fault}.")


@kernel
def examine(
    neighbours: Neighbours, passages: Passages, start: int, goal: int, route: Route
) -> tuple[int, int, int, int, bool, int]:
    """Check the walls, walk the route, and prove it shortest. Each needs the last to pass."""
    one_way = one_way_cell(neighbours, passages)
    made, end = walk(neighbours, passages, start, route) if one_way == NOWHERE else (0, start)
    if made < len(route) or end != goal:
        return one_way, made, end, 0, False, 0
    fewest, is_tied, walled_off = _prove(neighbours, passages, start, goal, route)
    return one_way, made, end, fewest, is_tied, walled_off


@borrowing_kernel
def walk(neighbours: Neighbours, passages: Passages, start: int, route: Route) -> tuple[int, int]:
    """How many moves are legal, and the cell that they lead to."""
    cell = np.uint32(start)
    for made, direction in enumerate(route):
        if direction > 3 or not passages[cell] >> direction & 1:
            return made, int(np.int64(cell))
        cell = np.uint32(neighbours[cell, direction])
    return len(route), int(np.int64(cell))


@kernel
def _prove(
    neighbours: Neighbours, passages: Passages, start: int, goal: int, route: Route
) -> tuple[int, bool, int]:
    """The fewest moves that a route needs, whether another is as short, and the cells cut off."""
    distance, reached = breadth_first(neighbours, passages, goal)
    cells = links = 0
    for sides in passages:
        cells += int(sides != BLOCKED)
        links += int(sides >> RIGHT & 1) + int(sides >> DOWN & 1)
    if cells == len(reached) == links + 1:
        return 0 if _has_u_turn(route) else len(route), False, 0
    fewest = distance[start] - distance[goal] if _is_gentle(neighbours, passages, distance) else 0
    is_tied, here, way_back = False, np.uint32(start), 0
    for move in route:
        others = np.uint8(passages[here] & (0b1111 ^ (1 << move | way_back)))
        while others:
            other, others = FIRST_SIDE[others], OTHER_SIDES[others]
            is_tied |= distance[neighbours[here, other]] < distance[here]
        here, way_back = np.uint32(neighbours[here, move]), 1 << (move ^ 2)
    return int(fewest), bool(is_tied), cells - len(reached)


@inner_kernel
def _has_u_turn(route: Route) -> bool:
    for move in range(1, len(route)):  # noqa: SIM110 (numba compiles no generator expression)
        if route[move] == route[move - 1] ^ 2:
            return True
    return False


@inner_kernel
def _is_gentle(neighbours: Neighbours, passages: Passages, distance: Distances) -> bool:
    """Whether no move changes the distance by more than one."""
    for cell, sides in enumerate(passages):
        for direction in range(RIGHT, DOWN + 1):
            change = abs(distance[cell] - distance[neighbours[cell, direction]])
            if change * (sides >> direction & 1) > 1:
                return False
    return True
