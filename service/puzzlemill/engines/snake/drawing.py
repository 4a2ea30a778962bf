"""The picture of a snake puzzle, and the shapes that it shares with the pictures of a solution.

Each part has a shape of its own, so that none is known only by its shade: a wall is a crossed
square, the body a beaded band, the head a pointed drop, a food a ring and the target a hollow tube.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import cos, sin, tau

from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.scene import (
    FAINT,
    INK,
    KEY,
    MUTED,
    PAPER,
    SEAM,
    START,
    Colour,
    Disc,
    Label,
    Lines,
    Listing,
    Point,
    Polygons,
    Scene,
    Shape,
    centre,
    square,
)
from puzzlemill.core.seams import gate_label, route_strokes, seam_rule, toward
from puzzlemill.core.surface import LEFT, MOVES, OFFSETS, RIGHT, UP, Cell, Surface
from puzzlemill.engines.snake.model import Snake, gates_of, moves_through
from puzzlemill.engines.snake.sketch import LEGEND, sketch, target_sketch

BODY_WIDTH = 0.5

_WALL = "#3b424a"
_NUMBERS_PER_CELL = 2
_FOODS_PER_LINE = 10
_AXIS_ROOM = 0.6
_OVERHANG = 0.22
_RING_SIDES = 24


def draw(snake: Snake, language: Language = ENGLISH) -> Scene:
    surface = Surface.of(snake)
    numbers = numbers_by_cell(enumerate(snake["foods"], 1))
    numbers.pop(snake["body"][0], None)
    # Where foods share cells or lie under the head, they are also listed, by row and column.
    listed = len(numbers) < len(snake["foods"])
    margin = margin_of(surface)
    return Scene(
        surface.rows,
        surface.cols,
        [
            *board(snake),
            *outline(snake),
            *body(surface, snake["body"]),
            *spine(snake),
            *foods(numbers),
            *(_axes(surface, margin) if listed else ()),
        ],
        sketch=sketch(snake, snake["body"], numbers) + target_sketch(snake) + ["", LEGEND],
        alt=described(snake, language),
        margin=margin + _AXIS_ROOM * listed,
        caption=_caption(snake, language),
        listings=[_food_list(snake["foods"], language)] if listed else [],
    )


def described(snake: Snake, language: Language) -> str:
    surface = Surface.of(snake)
    phrases = {
        "length": language.ngettext("{count:,} cell", "{count:,} cells", len(snake["body"])),
        "walls": language.ngettext("{count:,} wall", "{count:,} walls", len(snake["walls"])),
        "surface": language.surface(surface),
        "rows": surface.rows,
        "cols": surface.cols,
    }
    if snake["target"]:
        return language.gettext(
            "A snake of {length} on a {surface} of {rows} by {cols}, with {walls} "
            "and a pose to reach.",
            **phrases,
        )
    return language.ngettext(
        "A snake of {length} on a {surface} of {rows} by {cols}, with {walls} and {count:,} food.",
        "A snake of {length} on a {surface} of {rows} by {cols}, with {walls} and {count:,} foods.",
        len(snake["foods"]),
        **phrases,
    )


def margin_of(surface: Surface) -> float:
    return 0.9 if surface.wraps_across else 0.2


def board(snake: Snake) -> list[Shape]:
    """The grid and its walls. An edge is solid, and a seam dashed."""
    surface = Surface.of(snake)
    across = [[(0, row), (surface.cols, row)] for row in range(surface.rows + 1)]
    down = [[(col, 0), (col, surface.rows)] for col in range(surface.cols + 1)]
    shapes: list[Shape] = [
        Lines(across[1:-1] + down[1:-1], 0.025, FAINT),
        Polygons([square(wall) for wall in snake["walls"]], _WALL),
        Lines([cut for wall in snake["walls"] for cut in _diagonals(wall)], 0.05, PAPER),
    ]
    for lines, glued in ((down, surface.wraps_across), (across, surface.wraps_down)):
        sides = [lines[0], lines[-1]]
        shapes.append(Lines(sides, 0.04, SEAM, dash=0.125) if glued else Lines(sides, 0.08))
    return [*shapes, *map(gate_label, gates_of(snake))]


def body(surface: Surface, pose: Sequence[Cell], colour: Colour = START) -> list[Shape]:
    return [
        line(surface, pose, BODY_WIDTH, colour),
        *(Disc(centre(cell), 0.34, colour) for cell in pose[1:-1]),
        *head(pose[0], heading(surface, pose), colour),
    ]


def head(cell: Cell, direction: int, colour: Colour = START) -> Iterator[Shape]:
    yield Disc(centre(cell), 0.37, colour)
    snout = ((-0.3, -0.44), (0.1, -0.4), (0.52, 0), (0.1, 0.4), (-0.3, 0.44))
    yield Polygons([[beside(cell, direction, *corner) for corner in snout]], colour)
    for side in (-0.19, 0.19):
        yield Disc(beside(cell, direction, 0.02, side), 0.12, PAPER)
        yield Disc(beside(cell, direction, 0.06, side), 0.06, INK)


def outline(snake: Snake) -> list[Shape]:
    """The target pose, hollow and wider than a body, so that it shows where the two overlap."""
    if not snake["target"]:
        return []
    surface, target = Surface.of(snake), snake["target"]
    return [
        line(surface, target, 0.86, KEY),
        Disc(centre(target[0]), 0.5, KEY),
        line(surface, target, 0.72, PAPER),
        Disc(centre(target[0]), 0.43, PAPER),
    ]


def spine(snake: Snake) -> list[Shape]:
    """The target's centre line and the ring at its head, drawn over a body that may hide them."""
    if not snake["target"]:
        return []
    surface, target = Surface.of(snake), snake["target"]
    return [
        line(surface, target, 0.14, PAPER),
        line(surface, target, 0.04, KEY),
        Disc(centre(target[0]), 0.2, KEY),
        Disc(centre(target[0]), 0.12, PAPER),
    ]


def numbers_by_cell(numbered: Iterable[tuple[int, Cell]]) -> dict[Cell, list[int]]:
    numbers: dict[Cell, list[int]] = {}
    for number, cell in numbered:
        numbers.setdefault(cell, []).append(number)
    return numbers


def foods(numbers: Mapping[Cell, Sequence[int]], is_needed: bool = True) -> Iterator[Shape]:
    """A numbered ring for each food, or a tile of numbers where several share a cell.

    Unless each number `is_needed`, a small picture may go without.
    """
    for cell, here in numbers.items():
        x, y = centre(cell)
        lines = list(map(str, here))
        if len(lines) > _NUMBERS_PER_CELL:
            lines[_NUMBERS_PER_CELL - 1 :] = ["…"]
        rim = _ring((x, y), 0.39) if len(lines) == 1 else square(cell, 0.05)
        yield from (Polygons([rim], PAPER), Lines([[*rim, rim[0]]], 0.05, KEY))
        size = min(0.46, 0.8 / len(lines), 0.95 / max(map(len, lines)))
        largest = min(0.62, 1.05 / len(lines), 1.2 / max(map(len, lines)))
        for place, text in enumerate(lines):
            at = x, y + (place - (len(lines) - 1) / 2) * size
            yield Label(at, text, size, bold=True, may_grow_to=largest, is_needed=is_needed)


def line(surface: Surface, cells: Sequence[Cell], width: float, colour: Colour) -> Lines:
    """A line through cells, which stops short of a seam's letter. One cell gives a dot."""
    inset = width / 2 - _OVERHANG
    strokes = [
        [
            (min(max(x, inset), surface.cols - inset), min(max(y, inset), surface.rows - inset))
            for x, y in stroke
        ]
        for stroke in route_strokes(surface, cells[0], moves_through(surface, cells))
    ]
    return Lines(strokes if len(cells) > 1 else [strokes[0] * 2], width, colour)


def heading(surface: Surface, pose: Sequence[Cell]) -> int:
    return MOVES.index(moves_through(surface, pose[1::-1])) if len(pose) > 1 else RIGHT


def beside(cell: Cell, direction: int, ahead: float, aside: float) -> Point:
    """A point `ahead` of a cell's centre in `direction`, and `aside` to the right of that line."""
    x, y = toward(cell, direction, ahead)
    down, right = OFFSETS[direction]
    return x - down * aside, y + right * aside


def _ring(middle: Point, radius: float) -> list[Point]:
    angles = (tau * side / _RING_SIDES for side in range(_RING_SIDES))
    return [(middle[0] + radius * cos(angle), middle[1] + radius * sin(angle)) for angle in angles]


def _diagonals(cell: Cell) -> list[list[Point]]:
    corners = square(cell, 0.2)
    return [corners[0::2], corners[1::2]]


def _caption(snake: Snake, language: Language) -> str:
    if snake["target"]:
        task = language.gettext("Fill the outline in the fewest moves, head on the ring.")
    else:
        task = language.gettext("Eat 1, 2, 3… in the fewest moves, growing after each.")
    moving = language.gettext("Never reverse, or hit a wall or yourself. The tail moves first.")
    return language.sentences(task, moving, seam_rule(Surface.of(snake), language))


def _axes(surface: Surface, margin: float) -> Iterator[Shape]:
    for side, axis in ((LEFT, 0), (UP, 1)):
        distance = 0.7 + (margin if surface.step((0, 0), side) else 0.2)
        for cell in surface.side(side):
            yield Label(toward(cell, side, distance), str(cell[axis]), 0.34, MUTED, may_grow_to=0.6)


def _food_list(cells: Sequence[Cell], language: Language) -> Listing:
    lines = (
        (str(first + 1), " ".join(f"({row},{col})" for row, col in cells[first:][:_FOODS_PER_LINE]))
        for first in range(0, len(cells), _FOODS_PER_LINE)
    )
    title = language.gettext("The foods in order, as (row,column) from 0")
    return Listing(title, list(lines), is_wide=True)
