"""Pictures of a maze."""

from dataclasses import replace

from puzzlemill.core.scene import (
    KEY,
    PAPER,
    START,
    Disc,
    Label,
    Lines,
    Polygons,
    Scene,
    Shape,
    centre,
    square,
)
from puzzlemill.core.seams import SEAM_MARGIN, gate_label, gates, route_strokes, seam_rule
from puzzlemill.core.surface import DIRECTIONS, Surface
from puzzlemill.engines.maze.model import BLOCKED, Maze, Solution, passages_of


def draw(maze: Maze) -> Scene:
    surface = Surface.of(maze)
    passages = passages_of(maze).tolist()
    blocks, walls = [], []
    for index, sides in enumerate(passages):
        corners = square(surface.cell(index))
        if sides == BLOCKED:
            blocks.append(corners)
        walls += [
            [corners[(side + 1) % 4], corners[(side + 2) % 4]]
            for side in DIRECTIONS
            if not sides >> side & 1
        ]
    crossings = gates(surface, lambda cell, side: bool(passages[surface.index(cell)] >> side & 1))
    shapes: list[Shape] = [Polygons(blocks), Lines(walls, 0.1), *map(gate_label, crossings)]
    for cell, letter, colour in ((maze["start"], "S", START), (maze["goal"], "E", KEY)):
        shapes += [Disc(centre(cell), 0.38, colour), Label(centre(cell), letter, 0.5, PAPER)]
    return Scene(
        surface.rows,
        surface.cols,
        shapes,
        sketch=maze["grid"],
        alt=f"A maze of {surface.rows} by {surface.cols} cells on a {surface.title}.",
        margin=SEAM_MARGIN,
        caption=f"Find a way from S to E. {seam_rule(surface)}".strip(),
    )


def draw_solved(maze: Maze, solution: Solution) -> Scene:
    scene = draw(maze)
    route = Lines(route_strokes(Surface.of(maze), maze["start"], solution["moves"] or ""), 0.2, KEY)
    return replace(scene, shapes=[route, *scene.shapes], caption=solution["moves"] or "")
