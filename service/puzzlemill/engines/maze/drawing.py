"""Pictures of a maze: plain, with its route, and with the route being walked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.reasons import square
from puzzlemill.core.scene import (
    FAINT,
    KEY,
    SEAM,
    During,
    Lines,
    Point,
    Polygons,
    Scene,
    Shape,
    centre,
)
from puzzlemill.core.seams import (
    SEAM_MARGIN,
    Gate,
    gate_label,
    gates,
    route_strokes,
    seam_rule,
    toward,
)
from puzzlemill.core.surface import DIRECTIONS, DOWN, LEFT, MOVES, OFFSETS, RIGHT, UP, Cell, Surface
from puzzlemill.engines.maze.graph.grid import grid_for
from puzzlemill.engines.maze.graph.holes import shaded_holes
from puzzlemill.engines.maze.marking import ROUTE_WIDTH, Door, End, EndMarks, route_band
from puzzlemill.engines.maze.model import BLOCKED, Maze, Passages, Solution, layout_of
from puzzlemill.engines.maze.sketch import tile_sketch, wall_sketch

_OBSTACLE = "#39424b"
WALL_WIDTH = 0.13

_MOST_FRAMES = 120
_PAUSE_FRAMES = 12
_LONGEST_SPELT_ROUTE = 60
_LONGEST_RULED = 40


def draw(maze: Maze, language: Language = ENGLISH) -> Scene:
    return _scene(maze, "", [], language)


def describe(maze: Maze, language: Language) -> str:
    return _description(maze, crossings_of(maze), "", language)


def draw_solved(maze: Maze, solution: Solution, language: Language = ENGLISH) -> Scene:
    moves = solution["moves"] or ""
    strokes = route_strokes(Surface.of(maze), maze["start"], moves)
    return _scene(maze, moves, route_band(Lines(strokes, ROUTE_WIDTH, KEY)), language)


def animate(maze: Maze, solution: Solution, language: Language = ENGLISH) -> Scene:
    surface, moves = Surface.of(maze), solution["moves"] or ""
    cells = [maze["start"]]
    for move in moves:
        cells.append(surface.step(cells[-1], MOVES.index(move)) or cells[-1])

    def stretch(some: slice) -> Lines:
        return Lines(route_strokes(surface, cells[some.start], moves[some]), ROUTE_WIDTH, KEY)

    shapes, frames = growth(len(moves), stretch)
    return replace(_scene(maze, moves, shapes, language), frames=frames)


def growth(length: int, stretch: Callable[[slice], Lines]) -> tuple[list[During], int]:
    """A route that grows by a move a frame, or by several if it is long, and the frame count."""
    stride = length // _MOST_FRAMES + 1
    stretches = [stretch(slice(first, first + stride)) for first in range(0, length, stride)]
    frames = len(stretches) + _PAUSE_FRAMES
    return [During(frame, frames, [lines]) for frame, lines in enumerate(stretches, 1)], frames


def _scene(maze: Maze, moves: str, route: Sequence[Shape], language: Language) -> Scene:
    surface, passages = Surface.of(maze), layout_of(maze).passages
    crossings = crossings_of(maze)
    grid, tiled = passages.reshape(surface.rows, surface.cols), maze["style"] == "tiles"
    marks = _end_marks(maze, surface, np.ones_like(grid, bool) if tiled else grid != BLOCKED)
    ends = zip((maze["start"], maze["goal"]), marks.doors, strict=True)
    gaps = [(cell, door.side) for cell, door in ends if door]
    return Scene(
        surface.rows,
        surface.cols,
        [
            *([] if tiled else _holes(surface, passages)),
            *marks.under_walls(),
            *(_tiles(surface, grid, gaps) if tiled else _walls(grid, gaps)),
            *map(gate_label, crossings),
            *route,
            *marks.over_route(is_solved=bool(moves)),
        ],
        sketch=tile_sketch(maze, moves) if tiled else wall_sketch(maze, moves, crossings),
        bare_sketch=tiled,
        alt=_description(maze, crossings, moves, language),
        margin=max(SEAM_MARGIN if surface.wraps_across else 0.25, marks.margin),
        caption=caption(surface, moves, len(moves), language),
    )


def crossings_of(maze: Maze) -> Sequence[Gate]:
    surface, passages = Surface.of(maze), layout_of(maze).passages
    return gates(surface, lambda cell, side: bool(passages[surface.index(cell)] >> side & 1))


def _end_marks(maze: Maze, surface: Surface, inside: NDArray[np.bool_]) -> EndMarks:
    def is_outer(cell: Cell, side: int) -> bool:
        beyond = surface.step(cell, side)
        return beyond is None or not (inside[beyond] or surface.at_side(cell, side))

    def end(cell: Cell) -> End:
        sides = [side for side in DIRECTIONS if is_outer(cell, side)]
        doors = [Door(side, toward(cell, side, 0.5), OFFSETS[side][::-1]) for side in sides]
        return End(centre(cell), doors)

    centres, size = np.argwhere(inside)[:, ::-1].astype(float) + 0.5, (surface.cols, surface.rows)
    clearance = SEAM_MARGIN if surface.wraps_down else 0
    return EndMarks(end(maze["start"]), end(maze["goal"]), centres, size, clearance)


def _holes(surface: Surface, passages: Passages) -> list[Shape]:
    is_outside = passages == BLOCKED
    return shaded_holes(grid_for("square", surface, None), is_outside) if is_outside.any() else []


def _walls(grid: Passages, gaps: Sequence[tuple[Cell, int]]) -> list[Shape]:
    """Every wall that touches a cell, over a light ruling by which moves can be counted."""
    inside = grid != BLOCKED
    walled = [inside & (grid >> side & 1 == 0) for side in DIRECTIONS]
    for cell, side in gaps:
        walled[side][cell] = False
    return [
        Lines(_borders(inside, inside, inside, inside), 0.03, FAINT, is_needed=False),
        Lines(_borders(*walled), WALL_WIDTH),
    ]


def _tiles(surface: Surface, grid: Passages, gaps: Sequence[tuple[Cell, int]]) -> list[Shape]:
    """Obstacles on a ruled field, whose frame is a wall except where it is a seam."""
    rows, cols = grid.shape
    free = grid != BLOCKED
    # One shape for all the obstacles leaves no hairlines between them.
    obstacles = [
        [(first, row), (stop, row), (stop, row + 1), (first, row + 1)]
        for row, first, stop in _runs(~free)
    ]
    frame = np.zeros((len(DIRECTIONS), rows, cols), bool)
    frame[RIGHT, :, -1] = frame[DOWN, -1, :] = frame[LEFT, :, 0] = frame[UP, 0, :] = True
    for (row, col), side in gaps:
        frame[side, row, col] = False
    none = np.zeros_like(free)
    sides = _borders(frame[RIGHT], none, frame[LEFT], none)
    lids = _borders(none, frame[DOWN], none, frame[UP])
    return [
        Lines(
            _borders(free, free, free, free),
            0.03,
            FAINT,
            is_needed=max(rows, cols) <= _LONGEST_RULED,
        ),
        Polygons(obstacles, _OBSTACLE),
        *(
            Lines(edges, 0.04, SEAM, dash=0.125) if glued else Lines(edges, WALL_WIDTH, _OBSTACLE)
            for edges, glued in ((sides, surface.wraps_across), (lids, surface.wraps_down))
        ),
    ]


def _borders(
    right: NDArray[np.bool_],
    down: NDArray[np.bool_],
    left: NDArray[np.bool_],
    up: NDArray[np.bool_],
) -> list[Sequence[Point]]:
    """The marked sides of cells, merged into the fewest straight strokes."""
    rows, cols = right.shape
    level, upright = np.zeros((rows + 1, cols), bool), np.zeros((rows, cols + 1), bool)
    level[:-1], upright[:, :-1] = up, left
    level[1:] |= down
    upright[:, 1:] |= right
    return [
        *([(first, y), (stop, y)] for y, first, stop in _runs(level)),
        *([(x, first), (x, stop)] for x, first, stop in _runs(upright.T)),
    ]


def _runs(marked: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    """The row, first column and stopping column of each run of marks along a row."""
    rows, changes = np.nonzero(np.diff(marked, prepend=False, append=False))
    return zip(rows[::2].tolist(), changes[::2].tolist(), changes[1::2].tolist(), strict=True)


def caption(surface: Surface, moves: str, count: int, language: Language) -> str:
    if not moves:
        task = language.gettext("Find a way from S to E.")
        return language.sentences(task, seam_rule(surface, language))
    if surface.wraps_across:
        length = language.ngettext(
            "A shortest route on this {surface} takes {count:,} move",
            "A shortest route on this {surface} takes {count:,} moves",
            count,
            surface=language.surface(surface),
        )
    else:
        length = language.ngettext(
            "A shortest route takes {count:,} move",
            "A shortest route takes {count:,} moves",
            count,
        )
    if count <= _LONGEST_SPELT_ROUTE:
        # Translators: The length is "A shortest route takes 4 moves", and the route is "RRDL".
        return language.gettext("{length}: {route}", length=length, route=moves)
    # Translators: The length is "A shortest route takes 400 moves".
    return language.gettext("{length}.", length=length)


def _description(maze: Maze, crossings: Sequence[Gate], moves: str, language: Language) -> str:
    surface = Surface.of(maze)
    phrases = {
        "rows": language.ngettext("{count:,} row", "{count:,} rows", surface.rows),
        "cols": language.ngettext("{count:,} column", "{count:,} columns", surface.cols),
        "surface": language.surface(surface),
        "start": square(maze["start"])(language),
        "goal": square(maze["goal"])(language),
    }
    if surface.wraps_across:
        layout = language.gettext(
            "A maze of {rows} and {cols} on a {surface} with {crossings}, from {start} to {goal}.",
            crossings=language.ngettext(
                "{count:,} crossing", "{count:,} crossings", len(crossings) // 2
            ),
            **phrases,
        )
    else:
        layout = language.gettext(
            "A maze of {rows} and {cols} on a {surface}, from {start} to {goal}.", **phrases
        )
    return language.sentences(layout, language.gettext("Its route is drawn in.") if moves else "")
