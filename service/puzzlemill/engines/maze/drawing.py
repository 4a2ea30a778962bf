"""Pictures of a maze: plain, with its route, and with the route being walked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.scene import (
    FAINT,
    KEY,
    PAPER,
    SEAM,
    START,
    Disc,
    During,
    Label,
    Lines,
    Point,
    Polygons,
    Scene,
    Shape,
    centre,
)
from puzzlemill.core.seams import SEAM_MARGIN, Gate, gate_label, gates, route_strokes, seam_rule
from puzzlemill.core.surface import DOWN, LEFT, RIGHT, UP, Surface
from puzzlemill.engines.maze.model import BLOCKED, Maze, Passages, Solution, layout_of
from puzzlemill.engines.maze.sketch import tile_sketch, wall_sketch

_OBSTACLE = "#39424b"
_RULING = "#e9ecef"
_START_HALO, _GOAL_HALO = "#bfe6d6", "#f9d2ca"
_WALL_WIDTH, _ROUTE_WIDTH, _END_RADIUS = 0.13, 0.24, 0.37

_MOST_FRAMES = 120
_PAUSE_FRAMES = 12
_LONGEST_SPELT_ROUTE = 60


def draw(maze: Maze, language: Language = ENGLISH) -> Scene:
    return _scene(maze, "", [], language)


def draw_solved(maze: Maze, solution: Solution, language: Language = ENGLISH) -> Scene:
    moves = solution["moves"] or ""
    strokes = route_strokes(Surface.of(maze), maze["start"], moves)
    return _scene(maze, moves, [Lines(strokes, _ROUTE_WIDTH, KEY)], language)


def animate(maze: Maze, solution: Solution, language: Language = ENGLISH) -> Scene:
    """The route grows from the start: by a move a frame, or by several if it is long."""
    surface, moves = Surface.of(maze), solution["moves"] or ""
    stride = len(moves) // _MOST_FRAMES + 1
    stretches = [moves[first : first + stride] for first in range(0, len(moves), stride)]
    frames = len(stretches) + _PAUSE_FRAMES
    cell, growth = maze["start"], []
    for frame, stretch in enumerate(stretches, 1):
        strokes = route_strokes(surface, cell, stretch)
        growth.append(During(frame, frames, [Lines(strokes, _ROUTE_WIDTH, KEY)]))
        x, y = strokes[-1][-1]
        cell = int(y), int(x)
    return replace(_scene(maze, moves, growth, language), frames=frames)


def _scene(maze: Maze, moves: str, route: Sequence[Shape], language: Language) -> Scene:
    surface, passages = Surface.of(maze), layout_of(maze).passages
    crossings = gates(surface, lambda cell, side: bool(passages[surface.index(cell)] >> side & 1))
    grid, tiled = passages.reshape(surface.rows, surface.cols), maze["style"] == "tiles"
    # On a large grid a cell is too small to catch the eye, so each end sits in a patch of colour.
    halo = max(surface.rows, surface.cols) / 36
    halos = [
        Disc(centre(maze["start"]), halo, _START_HALO),
        Disc(centre(maze["goal"]), halo, _GOAL_HALO),
    ]
    return Scene(
        surface.rows,
        surface.cols,
        [
            *(halos if halo > 2 * _END_RADIUS else []),
            *(_tiles(surface, grid) if tiled else _walls(grid)),
            *map(gate_label, crossings),
            *route,
            *_ends(maze),
        ],
        sketch=tile_sketch(maze, moves) if tiled else wall_sketch(maze, moves, crossings),
        bare_sketch=tiled,
        alt=_description(maze, crossings, moves, language),
        margin=max(SEAM_MARGIN if surface.wraps_across else 0.25, halo - 0.4),
        caption=_caption(surface, moves, language),
    )


def _walls(grid: Passages) -> list[Shape]:
    """Every wall that touches a cell, over a light ruling by which moves can be counted."""
    inside = grid != BLOCKED
    right, down, left, up = (inside & (grid >> side & 1 == 0) for side in (RIGHT, DOWN, LEFT, UP))
    return [
        Lines(_borders(inside, inside, inside, inside), 0.03, _RULING),
        Lines(_borders(right, down, left, up), _WALL_WIDTH),
    ]


def _tiles(surface: Surface, grid: Passages) -> list[Shape]:
    """Obstacles on a ruled field, whose frame is a wall except where it is a seam."""
    rows, cols = grid.shape
    free = grid != BLOCKED
    # One shape for all the obstacles leaves no hairlines between them.
    obstacles = [
        [(first, row), (stop, row), (stop, row + 1), (first, row + 1)]
        for row, first, stop in _runs(~free)
    ]
    sides = [[(0, 0), (0, rows)], [(cols, 0), (cols, rows)]]
    lids = [[(0, 0), (cols, 0)], [(0, rows), (cols, rows)]]
    return [
        Lines(_borders(free, free, free, free), 0.03, FAINT),
        Polygons(obstacles, _OBSTACLE),
        *(
            Lines(edges, 0.04, SEAM, dash=0.125) if glued else Lines(edges, _WALL_WIDTH, _OBSTACLE)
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
    level = np.pad(up, ((0, 1), (0, 0))) | np.pad(down, ((1, 0), (0, 0)))
    upright = np.pad(left, ((0, 0), (0, 1))) | np.pad(right, ((0, 0), (1, 0)))
    return [
        *([(first, y), (stop, y)] for y, first, stop in _runs(level)),
        *([(x, first), (x, stop)] for x, first, stop in _runs(upright.T)),
    ]


def _runs(marked: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    """The row, first column and stopping column of each run of marks along a row."""
    rows, changes = np.nonzero(np.diff(marked, prepend=False, append=False))
    return zip(rows[::2].tolist(), changes[::2].tolist(), changes[1::2].tolist(), strict=True)


def _ends(maze: Maze) -> Iterator[Shape]:
    for cell, letter, colour in ((maze["start"], "S", START), (maze["goal"], "E", KEY)):
        yield Disc(centre(cell), _END_RADIUS, colour)
        yield Label(centre(cell), letter, 0.52, PAPER, bold=True)


def _caption(surface: Surface, moves: str, language: Language) -> str:
    if not moves:
        task = language.gettext("Find a way from S to E.")
        return language.sentences(task, seam_rule(surface, language))
    if surface.wraps_across:
        length = language.ngettext(
            "A shortest route on this {surface} takes {count:,} move",
            "A shortest route on this {surface} takes {count:,} moves",
            len(moves),
            surface=language.surface(surface),
        )
    else:
        length = language.ngettext(
            "A shortest route takes {count:,} move",
            "A shortest route takes {count:,} moves",
            len(moves),
        )
    if len(moves) <= _LONGEST_SPELT_ROUTE:
        # Translators: The length is "A shortest route takes 4 moves", and the route is "RRDL".
        return language.gettext("{length}: {route}", length=length, route=moves)
    # Translators: The length is "A shortest route takes 400 moves".
    return language.gettext("{length}.", length=length)


def _description(maze: Maze, crossings: Sequence[Gate], moves: str, language: Language) -> str:
    surface = Surface.of(maze)
    start, goal = (
        language.gettext("row {row}, column {col}", row=row + 1, col=col + 1)
        for row, col in (maze["start"], maze["goal"])
    )
    phrases = {
        "rows": language.ngettext("{count:,} row", "{count:,} rows", surface.rows),
        "cols": language.ngettext("{count:,} column", "{count:,} columns", surface.cols),
        "surface": language.surface(surface),
        "start": start,
        "goal": goal,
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
