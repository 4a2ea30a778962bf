"""Drawing seams, the glued edges of a surface, on flat paper.

The two sides of each crossing get the same small letter, and a route is cut where it crosses.
"""

from collections.abc import Callable, Iterable, Mapping
from string import ascii_lowercase
from typing import NamedTuple

from puzzlemill.core.language import Language
from puzzlemill.core.scene import SEAM, Label, Point, centre
from puzzlemill.core.surface import DOWN, MOVES, OFFSETS, RIGHT, Cell, Surface

SEAM_MARGIN = 1.1
"""The margin that a scene needs for its seam labels."""


class Gate(NamedTuple):
    """One side of a place where a seam can be crossed. The other side has the same name."""

    name: str
    cell: Cell
    direction: int


def gates(surface: Surface, is_open: Callable[[Cell, int], bool]) -> list[Gate]:
    """Both sides of every crossing that is open from the right edge or the bottom one."""
    found: list[Gate] = []
    for direction in (RIGHT, DOWN):
        for cell in surface.side(direction):
            beyond = surface.step(cell, direction)
            if beyond and is_open(cell, direction):
                name = gate_name(len(found) // 2)
                found += [Gate(name, cell, direction), Gate(name, beyond, direction ^ 2)]
    return found


def gate_label(gate: Gate) -> Label:
    at = toward(gate.cell, gate.direction, 1.05)
    return Label(at, gate.name, 0.5, SEAM, bold=True, may_grow_to=largest_gate_label(gate.name))


def largest_gate_label(name: str) -> float:
    """The size at which the names of neighbouring gates would begin to touch."""
    return 0.85 if len(name) == 1 else 1.3 / len(name)


def lettered_board(
    surface: Surface, symbols: Mapping[Cell, str], crossings: Iterable[Gate]
) -> list[str]:
    """A board in characters, with `.` for a cell that has no symbol, and the gates around it."""
    shown = dict(symbols)
    for gate in crossings:
        down, right = OFFSETS[gate.direction]
        shown[gate.cell[0] + down, gate.cell[1] + right] = gate.name
    width = max(map(len, shown.values()))
    return [
        " ".join(
            shown.get((row, col), "." if (row, col) in surface else "").rjust(width)
            for col in range(-surface.wraps_across, surface.cols + surface.wraps_across)
        )
        for row in range(-surface.wraps_down, surface.rows + surface.wraps_down)
    ]


def seam_rule(surface: Surface, language: Language) -> str:
    """The sentence that explains the gates' letters. It is empty on the plane."""
    if not surface.wraps_across:
        return ""
    return language.gettext(
        "On a {surface}, leave at a small letter and come back in at its twin.",
        surface=language.surface(surface),
    )


def route_strokes(surface: Surface, start: Cell, moves: str) -> list[list[Point]]:
    """A legal route through its cells' centres, as one stroke for each stretch between seams."""
    strokes = [[centre(start)]]
    cell = start
    for move in moves:
        direction = MOVES.index(move)
        beyond = surface.step(cell, direction)
        if beyond is None:
            raise ValueError(f"The route leaves the board at {cell}.")
        if surface.at_side(cell, direction):
            strokes[-1].append(toward(cell, direction, 0.62))
            strokes.append([toward(beyond, direction ^ 2, 0.62)])
        strokes[-1].append(centre(beyond))
        cell = beyond
    return strokes


def toward(cell: Cell, direction: int, distance: float) -> Point:
    """The point at `distance` from a cell's centre, in `direction`."""
    x, y = centre(cell)
    down, right = OFFSETS[direction]
    return x + right * distance, y + down * distance


def gate_name(number: int) -> str:
    """a … z, then aa, ab and so on."""
    leading, last = divmod(number, len(ascii_lowercase))
    return (gate_name(leading - 1) if leading else "") + ascii_lowercase[last]
