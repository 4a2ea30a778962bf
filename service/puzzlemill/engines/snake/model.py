"""A snake puzzle as JSON and as arrays, and the rules that make a puzzle valid.

A *pose* is the cells that a snake lies on, head first. A *route* is a string of moves, and a *path*
is the cells that those moves enter.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.kernel import kernel
from puzzlemill.core.record import Status, shaped
from puzzlemill.core.seams import Gate, gates
from puzzlemill.core.surface import DIRECTIONS, EDGE, MOVES, Cell, Neighbours, Surface, SurfaceName
from puzzlemill.core.symmetry import SIDE_BITS, standard_pose
from puzzlemill.core.text import counted

# A route may take a lap of the board for each cell, so memory grows as the square of this.
MAX_CELLS = 4096

Cells: TypeAlias = NDArray[np.int16]
"""Cells by their index in reading order."""


class Snake(TypedDict):
    surface: SurfaceName
    rows: int
    cols: int
    walls: list[Cell]
    body: list[Cell]
    foods: list[Cell]
    target: list[Cell] | None


class Solution(TypedDict):
    status: Status
    moves: str | None
    length: int | None
    eaten: int
    strategy: str
    optimal: bool
    unique: bool | None
    routes: int | None
    """How many routes are shortest, where `exact` counted them all."""
    states: int | None
    """How many positions `exact` looked at, where it gave the answer."""


class Layout(NamedTuple):
    """A puzzle as a generator builds it, with cells by their index."""

    walls: list[int]
    body: list[int]
    foods: list[int]
    target: list[int]


class PuzzleArrays(NamedTuple):
    """A puzzle for kernels. It has foods or a target, and the other is empty."""

    neighbours: Neighbours
    """The surface's table, in which a wall is an `EDGE`."""
    body: Cells
    foods: Cells
    target: Cells


def arrays_of(snake: Snake) -> PuzzleArrays:
    surface = Surface.of(snake)
    walls, body, foods, target = (
        np.array([row * surface.cols + col for row, col in cells], np.int16)
        for cells in (snake["walls"], snake["body"], snake["foods"], snake["target"] or ())
    )
    return PuzzleArrays(walled(surface.neighbours, walls), body, foods, target)


@kernel
def walled(neighbours: Neighbours, walls: Cells) -> Neighbours:
    """A copy of a neighbour table, with no way into or out of a wall."""
    table = neighbours.copy()
    for wall in walls:
        for direction in range(4):
            if neighbours[wall, direction] != EDGE:
                table[wall, direction] = table[neighbours[wall, direction], direction ^ 2] = EDGE
    return table


def snake_of(surface: Surface, layout: Layout) -> Snake:
    walls, body, foods, target = ([divmod(cell, surface.cols) for cell in part] for part in layout)
    return {
        "surface": surface.name,
        "rows": surface.rows,
        "cols": surface.cols,
        "walls": sorted(walls),
        "body": body,
        "foods": foods,
        "target": target or None,
    }


def read(value: object) -> Snake:
    snake = shaped(value, Snake, "a snake puzzle")
    require_rules(snake)
    return snake


def require_size(surface: Surface) -> None:
    if surface.size > MAX_CELLS:
        raise InputError(
            f"A snake's board has at most {MAX_CELLS:,} cells, "
            f"and {surface.rows} by {surface.cols} is {surface.size:,}.",
            surface.longer_side,
        )


def require_rules(snake: Snake) -> None:
    """Raise an `InputError` that names the first rule that the puzzle breaks."""
    surface = Surface.of(snake)
    require_size(surface)
    body, foods, target = snake["body"], snake["foods"], snake["target"]
    _require_distinct("list of walls", snake["walls"])
    _require_open(surface, set(), "A wall", snake["walls"])
    walls = set(snake["walls"])
    _require_pose(surface, walls, "body", body)
    if (target is None) == (not foods):
        raise InputError(f"A puzzle has foods or a target, not {'both' if foods else 'neither'}.")
    if target is not None:
        _require_pose(surface, walls, "target", target)
        if len(target) != len(body):
            raise InputError(
                f"The target has {counted(len(target), 'cell')}, but the body has {len(body)}."
            )
        return
    room = surface.size - len(walls) - len(body)
    if len(foods) > room:
        raise InputError(
            f"The snake has room to grow by {counted(room, 'cell')}, "
            f"so it cannot eat {counted(len(foods), 'food')}."
        )
    _require_open(surface, walls, "A food", foods)
    if foods[0] == body[0]:
        raise InputError(f"The first food is under the head, at {list(body[0])}.")
    for number, (food, following) in enumerate(pairwise(foods), 1):
        if food == following:
            raise InputError(f"Foods {number} and {number + 1} are both at {list(food)}.")


def _require_pose(surface: Surface, walls: set[Cell], name: str, pose: Sequence[Cell]) -> None:
    if not pose:
        raise InputError(f"The {name} has no cells.")
    _require_open(surface, walls, f"The {name}", pose)
    _require_distinct(name, pose)
    for cell, behind in pairwise(pose):
        if all(surface.step(cell, direction) != behind for direction in DIRECTIONS):
            raise InputError(f"The {name} is broken: {list(cell)} does not touch {list(behind)}.")


def _require_open(surface: Surface, walls: set[Cell], what: str, cells: Sequence[Cell]) -> None:
    for cell in cells:
        if cell not in surface:
            raise InputError(f"{what} is off the board, at {list(cell)}.")
        if cell in walls:
            raise InputError(f"{what} is on the wall at {list(cell)}.")


def _require_distinct(name: str, cells: Sequence[Cell]) -> None:
    seen: set[Cell] = set()
    for cell in cells:
        if cell in seen:
            raise InputError(f"The {name} has {list(cell)} twice.")
        seen.add(cell)


def moves_through(surface: Surface, cells: Sequence[Cell]) -> str:
    return "".join(
        next(MOVES[direction] for direction in DIRECTIONS if surface.step(cell, direction) == after)
        for cell, after in pairwise(cells)
    )


def gates_of(snake: Snake) -> list[Gate]:
    """Where a seam can be crossed."""
    surface, walls = Surface.of(snake), set(snake["walls"])
    return gates(surface, lambda cell, side: walls.isdisjoint((cell, surface.step(cell, side))))


def buried_foods(cells: int, length: int, foods: int) -> int:
    """How many random foods can be expected to lie under the snake when their turn comes."""
    return foods * (2 * length + foods - 1) // (2 * cells)


def view(snake: Snake) -> Snake:
    """A snake puzzle hides nothing."""
    return snake


def fingerprint(snake: Snake) -> bytes:
    """The board's canonical form, followed by the order of its cells in the body, foods and target.

    A cell may appear several times in those lists, so on the board it is labelled by its first
    appearance, and the whole sequence of labels is appended.
    """
    surface = Surface.of(snake)
    wall_label = 1
    labels: dict[Cell, int] = {}
    named = [*snake["body"], *snake["foods"], *(snake["target"] or ())]
    named_labels = [labels.setdefault(cell, wall_label + 1 + len(labels)) for cell in named]
    labels.update(dict.fromkeys(snake["walls"], wall_label))
    values = np.zeros(surface.size, np.int32)
    values[list(map(surface.index, labels))] = list(labels.values())
    sequence = np.array([len(snake["body"]), len(snake["foods"]), *named_labels], "<i2")
    return standard_pose(surface, values << SIDE_BITS, snake["body"][:1]) + sequence.tobytes()
