"""Pictures of a graph maze: plain, with its route, and with the route being walked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from puzzlemill.core.language import ENGLISH, Language
from puzzlemill.core.scene import FAINT, KEY, PAPER, SEAM, Label, Polygons, Scene, Shape
from puzzlemill.core.seams import SEAM_MARGIN, largest_gate_label
from puzzlemill.engines.maze.drawing import WALL_WIDTH, caption, growth
from puzzlemill.engines.maze.graph.figure import Figure, Gate
from puzzlemill.engines.maze.graph.grid import Grid, grid_for
from puzzlemill.engines.maze.graph.holes import GROUND, shaded_holes
from puzzlemill.engines.maze.graph.model import GraphMaze, layout_of
from puzzlemill.engines.maze.graph.sketch import sketch
from puzzlemill.engines.maze.marking import END_RADIUS, ROUTE_WIDTH, End, EndMarks, route_band
from puzzlemill.engines.maze.model import Solution
from puzzlemill.engines.maze.tilings.tiling import Points


def draw(maze: GraphMaze, language: Language = ENGLISH) -> Scene:
    return _scene(maze, Figure(layout_of(maze)), None, [], language)


def describe(maze: GraphMaze, language: Language) -> str:
    return _description(maze, layout_of(maze).grid, False, language)


def draw_solved(maze: GraphMaze, solution: Solution, language: Language = ENGLISH) -> Scene:
    figure = Figure(layout_of(maze))
    route = figure.lines(_route(figure, solution), _route_width(figure), KEY)
    return _scene(maze, figure, solution, route_band(route), language)


def animate(maze: GraphMaze, solution: Solution, language: Language = ENGLISH) -> Scene:
    figure = Figure(layout_of(maze))
    route, width = _route(figure, solution), _route_width(figure)
    shapes, frames = growth(len(route), lambda moves: figure.lines(route[moves], width, KEY))
    return replace(_scene(maze, figure, solution, shapes, language), frames=frames)


def _route(figure: Figure, solution: Solution) -> Points:
    return figure.route(np.array(solution.get("cells", ()), np.int32))


def _route_width(figure: Figure) -> float:
    return ROUTE_WIDTH * (1 - figure.grid.tiling.inset / 2)


def _scene(
    maze: GraphMaze,
    figure: Figure,
    solution: Solution | None,
    route: Sequence[Shape],
    language: Language,
) -> Scene:
    board = figure.grid.board
    start, goal = map(tuple, figure.grid.centres[[maze["start"], maze["goal"]]].tolist())
    marks = EndMarks(
        End(start, figure.outer_doors(maze["start"])),
        End(goal, figure.outer_doors(maze["goal"])),
        figure.grid.centres,
        (figure.width, figure.height),
        SEAM_MARGIN if board.wraps_down else 0,
        END_RADIUS * (1 - figure.grid.tiling.inset / 2),
    )
    for cell, door in zip((maze["start"], maze["goal"]), marks.doors, strict=True):
        if door:
            figure.leave_open(cell, door.side)
    ground, walls = _ground_and_walls(figure)
    moves = (solution and solution["moves"]) or ""
    return Scene(
        figure.height,
        figure.width,
        [
            *_holes(figure.grid),
            *ground,
            *marks.under_walls(),
            *walls,
            *map(_gate_label, figure.gates),
            *route,
            *marks.over_route(is_solved=bool(solution)),
        ],
        sketch=sketch(figure, start, goal, _route(figure, solution) if solution else None),
        alt=_description(maze, figure.grid, bool(moves), language),
        margin=max(SEAM_MARGIN if board.wraps_across else 0.25, marks.margin),
        caption=caption(board, moves, len(moves.split()), language),
    )


def _gate_label(gate: Gate) -> Label:
    largest = 0.85 * largest_gate_label(gate.name)
    return Label(gate.at, gate.name, 0.42, SEAM, bold=True, may_grow_to=largest)


def _holes(grid: Grid) -> list[Shape]:
    if not grid.mask:
        return []
    whole = grid_for(grid.name, grid.board, None)
    return shaded_holes(whole, ~np.isin(whole.unmasked, grid.unmasked))


def _ground_and_walls(figure: Figure) -> tuple[list[Shape], list[Shape]]:
    """Inset corridors are white on a tinted ground, so that no gap is taken for a corridor."""
    ruling = replace(figure.lines(figure.thresholds, 0.03, FAINT), is_needed=False)
    if not figure.grid.tiling.inset:
        return [], [ruling, figure.lines(figure.walls, WALL_WIDTH)]
    ground = Polygons(figure.corners.tolist(), GROUND), Polygons(figure.floors.tolist(), PAPER)
    return [*ground], [ruling, figure.lines(figure.walls, 0.6 * WALL_WIDTH)]


def _description(maze: GraphMaze, grid: Grid, is_solved: bool, language: Language) -> str:
    start, goal = (
        language.gettext(grid.tiling.place_name, row=row + 1, col=col + 1)
        for row, col in map(grid.place_of, (maze["start"], maze["goal"]))
    )
    # Translators: The maze is such as "A round maze", and the cells such as "400 cells".
    layout = language.gettext(
        "{maze} with {cells} on a {surface}, from {start} to {goal}.",
        maze=language.gettext(grid.tiling.description),
        cells=language.ngettext("{count:,} cell", "{count:,} cells", grid.size),
        surface=language.surface(grid.board),
        start=start,
        goal=goal,
    )
    return language.sentences(
        layout, language.gettext("Its route is drawn in.") if is_solved else ""
    )
