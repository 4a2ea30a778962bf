"""The rules of a graph maze. As for squares, the proof is a distance to the goal for every cell.

`layout_of` has proved that each link joins true neighbours, or is a tunnel at right angles under
a straight passage. The distances are then confirmed against the stored links, one link at a time.
"""

from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise, repeat
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core import reasons
from puzzlemill.core.catalogues import translatable
from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.surface import EDGE, Neighbours
from puzzlemill.core.text import counted, listed
from puzzlemill.engines.maze.checker import claims_fault, right_route
from puzzlemill.engines.maze.graph.adjacency import Indices, breadth_first
from puzzlemill.engines.maze.graph.model import GraphMaze, Layout, layout_of
from puzzlemill.engines.maze.graph.notation import read_answer
from puzzlemill.engines.maze.model import Solution

_NO_MOVE = 254
_FOLLOWS_NO_PASSAGE = translatable("Move {number} from {place} follows no passage.")


def audit(maze: GraphMaze, solution: Any) -> str | None:
    """Any shortest route passes, so a stored solution stays valid if the solver changes."""
    written, length = solution.get("moves"), solution.get("length")
    if solution.get("status") != "solved" or not isinstance(written, str):
        return "The solution has no route."
    moves = written.split(" ")
    if maze["start"] == maze["goal"]:
        return "The start is the goal."
    if type(length) is not int or length != len(moves):
        return f"The route has {counted(len(moves), 'move')}, not {length!r:.20}."
    try:
        layout = layout_of(maze)
    except InputError as error:
        return str(error)
    cells = cells_walked(layout, maze["start"], moves)
    if len(cells) <= length or cells[-1] != maze["goal"]:
        return _misstep(layout, moves, cells)
    if solution.get("cells") != cells.tolist():
        return "The solution's cells are not those that its moves lead through."
    distance, reached = breadth_first(*layout.graph, maze["goal"])
    is_sorted, fewest, is_tied = _prove(layout.links, distance, cells)
    if not is_sorted:
        return "The links are not sorted, with the lower cell of each first."
    return claims_fault(solution, fewest, is_tied, walled_off=maze["size"] - len(reached))


def check(maze: GraphMaze, solution: Solution, answer: object) -> Verdict:
    layout = layout_of(maze)
    route = read_answer(answer, layout.grid.tiling.moves)
    if route and isinstance(route[0], int):
        fault = _fault_in_cells(maze, layout, route)
        return Verdict(False, fault) if fault else right_route(len(route) - 1, solution)
    moves = cast(list[str], route)
    cells = cells_walked(layout, maze["start"], moves)
    if len(cells) <= len(moves) or cells[-1] != maze["goal"]:
        return Verdict(False, _misstep(layout, moves, cells))
    return right_route(len(moves), solution)


def _fault_in_cells(maze: GraphMaze, layout: Layout, cells: Sequence[int]) -> str | None:
    if cells[0] != maze["start"]:
        return reasons.Reason(
            lambda language: language.gettext("The route does not begin at the start."),
            f"The route begins at cell {cells[0]}, but the start is cell {maze['start']}.",
        )
    for move, (cell, beyond) in enumerate(pairwise(cells), 1):
        if beyond not in layout.exits[cell].tolist():
            is_walled = beyond in layout.grid.neighbours[cell].tolist()
            fault = "hits a wall" if is_walled else "follows no passage"
            return reasons.bad_move(
                reasons.HITS_A_WALL if is_walled else _FOLLOWS_NO_PASSAGE,
                move,
                _place(layout, cell),
                f"Move {move} from cell {cell} to cell {beyond} {fault}.",
            )
    if cells[-1] != maze["goal"]:
        return reasons.short_of_the_goal(_place(layout, cells[-1]), _named(layout, cells[-1]))
    return None


def cells_walked(layout: Layout, start: int, moves: Sequence[str]) -> Indices:
    numbers = _move_numbers(layout.grid.tiling.moves)
    route = np.frombuffer(bytes(map(numbers.get, moves, repeat(_NO_MOVE))), np.uint8)
    return _walk(layout.exits, layout.grid.moves, start, route)


@cache
def _move_numbers(names: tuple[str, ...]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


def _misstep(layout: Layout, moves: Sequence[str], cells: Indices) -> str:
    """Why a route is no answer, given the cells through which it can be walked."""
    grid, made, cell = layout.grid, len(cells) - 1, int(cells[-1])
    if made == len(moves):
        return reasons.short_of_the_goal(_place(layout, cell), _named(layout, cell))
    move = f"Move {made + 1} ({moves[made]:.20}) from {_named(layout, cell)}"
    names = [grid.tiling.moves[number] for number in grid.moves[cell, : grid.side_counts[cell]]]
    if moves[made] not in names:
        sentence = _FOLLOWS_NO_PASSAGE
        fault = f"is not one of that cell's moves, which are {listed(names)}"
    elif grid.neighbours[cell, names.index(moves[made])] == EDGE:
        sentence, fault = reasons.GOES_OFF_THE_EDGE, "goes off the edge"
    else:
        sentence, fault = reasons.HITS_A_WALL, "hits a wall"
    return reasons.bad_move(sentence, made + 1, _place(layout, cell), f"{move} {fault}.")


def _place(layout: Layout, cell: int) -> reasons.Phrase:
    return partial(layout.grid.tiling.spoken, layout.grid.place_of(cell))


def _named(layout: Layout, cell: int) -> str:
    return f"cell {cell} at {list(layout.grid.place_of(cell))}"


@kernel
def _walk(
    exits: Neighbours, moves: NDArray[np.uint8], start: int, route: NDArray[np.uint8]
) -> Indices:
    """The cells that a route passes through, up to its first illegal move."""
    cells = np.full(len(route) + 1, start, np.int32)
    for made, move in enumerate(route):
        cell, beyond = np.uint32(cells[made]), EDGE
        for side in range(exits.shape[1]):
            beyond += (int(exits[cell, side]) - EDGE) * int(moves[cell, side] == move)
        if beyond == EDGE:
            return cells[: made + 1]
        cells[made + 1] = beyond
    return cells


@kernel
def _prove(links: Indices, distance: Indices, cells: Indices) -> tuple[bool, int, bool]:
    """Whether the links are sorted, the fewest moves needed, and whether another route ties."""
    ways_down = np.zeros(len(distance), np.uint8)
    is_sorted, steepest, previous = True, 0, -1
    for link in range(len(links)):
        one, other = np.uint32(links[link, 0]), np.uint32(links[link, 1])
        rank = np.int64(one) * len(distance) + np.int64(other)
        is_sorted, previous = is_sorted & bool(one < other) & bool(previous < rank), int(rank)
        steepest = max(steepest, abs(distance[one] - distance[other]))
        ways_down[one] += distance[other] < distance[one]
        ways_down[other] += distance[one] < distance[other]
    is_tied = False
    for cell in cells:
        is_tied |= ways_down[cell] > 1
    fewest = distance[cells[0]] - distance[cells[-1]] if steepest == 1 else 0
    return is_sorted, int(fewest), bool(is_tied)
