"""How the page offers mazes."""

from itertools import groupby

import numpy as np

from puzzlemill.core.form import Choice, Entry, Form
from puzzlemill.engines.maze.generators import GENERATORS
from puzzlemill.engines.maze.shapes import SHAPES, SMALLEST_GOOD_SIDE
from puzzlemill.engines.maze.silhouettes import CANVAS, Silhouette

_ICON_SIDE = 48

_GENERATORS = {
    "backtracker": Entry(hint="Long winding corridors, with few branches."),
    "decoy": Entry("Decoy (false routes)", "Lays long false routes on purpose."),
    "wilson": Entry(hint="Every possible maze is as likely as any other."),
    "kruskal": Entry(hint="Many short dead ends."),
    "prim": Entry(hint="Very many short dead ends, and a direct route."),
    "hunt-and-kill": Entry("Hunt and kill", "Long corridors, with few dead ends."),
    "growing-tree": Entry("Growing tree", "Anything between Backtracker and Prim."),
    "aldous-broder": Entry("Aldous–Broder", "The same mazes as Wilson, made more slowly."),
    "eller": Entry(hint="Made a row at a time. On squares only."),
    "sidewinder": Entry(hint="One long corridor along an edge. On squares only."),
    "binary-tree": Entry("Binary tree", "Easy, since every passage leans to one corner."),
    "division": Entry(hint="Long straight walls, like rooms. On squares only."),
    "obstacles": Entry(hint="An open field with scattered blocks. On squares only."),
}

_MEASURES = {
    "length": Entry(hint="The moves of the shortest route."),
    "turns": Entry(hint="How often the route changes direction."),
    "effort": Entry(hint="The route's length, plus 3 for each turn."),
    "decoys": Entry(hint="False routes that lead at least 8 moves away."),
    "dead_ends": Entry(hint="Cells with only one open side."),
    "wrong_turns": Entry(hint="How often a solver is tempted off the route."),
    "wasted_moves": Entry(hint="How far those wrong turns lead in all."),
    "alley_depth": Entry(hint="The total depth of the blind alleys beside the route."),
}


def form() -> Form:
    squares_only = tuple(each.name for each in GENERATORS if each.params.nearest_generator)
    shapes = {name: Choice(name.capitalize(), _filled(shape)) for name, shape in SHAPES.items()}
    ends = {"corners": "In corners", "farthest": "Far apart", "random": "At random"}
    cell_hint = "A row and a column, counted from 0, such as 0,4."
    parameters = {
        "tiling": Entry(
            hint="A circle's rows are its rings. A weave has bridges.",
            place="look",
            control="tiles",
            choices=_tilings(),
            not_for=squares_only,
        ),
        "shape": Entry(
            hint=f"A shape is clear from about {SMALLEST_GOOD_SIDE} cells a side.",
            place="look",
            control="tiles",
            choices=shapes,
            excludes=("mask",),
        ),
        "mask": Entry(
            hint="A shape of your own: a picture with a plain background, or rows of text with . "
            "for a cell and # for none.",
            place="look",
            control="grid or picture",
            excludes=("shape",),
        ),
        "invert_mask": Entry(
            "Invert the shape",
            "Put the maze round the shape, and not in it.",
            place="look",
            needs=("shape", "mask"),
        ),
        "decoys": Entry(hint="The fewest false routes of 8 moves or more.", place="main"),
        "open_percent": Entry("Open cells (%)", place="main"),
        "endpoints": Entry(
            "Ends",
            "Where the start and the goal go.",
            choices={name: Choice(label) for name, label in ends.items()},
            excludes=("start", "goal"),
        ),
        "start": Entry(hint=cell_hint, excludes=("endpoints",)),
        "goal": Entry(hint=cell_hint, excludes=("endpoints",)),
    }
    return Form(_GENERATORS, parameters, _MEASURES)


def _tilings() -> dict[str, Choice]:
    hexagons = "".join(f"M{corner}l6-10h12l6 10-6 10h-12z" for corner in ("3 14", "3 34", "21 24"))
    rings = "".join(
        f"M{24 - r} 24a{r} {r} 0 1 0 {2 * r} 0 {r} {r} 0 1 0-{2 * r} 0" for r in (7, 20)
    )
    return {
        "square": Choice("Squares", _outline("M6 6h36v36H6zM18 6v36M30 6v36M6 18h36M6 30h36")),
        "hex": Choice("Hexagons", _outline(hexagons)),
        "triangle": Choice("Triangles", _outline("M24 5 46 43H2zM13 24h22L24 43z")),
        "circle": Choice(
            "Circle",
            _outline(rings + "M24 4v13M24 31v13M4 24h13M31 24h13"),
            excludes=("surface", "cols"),
        ),
        "weave": Choice("Weave", _outline("M17 4v40M31 4v40M4 17h9M4 31h9M35 17h9M35 31h9")),
    }


def _outline(path: str) -> str:
    return _icon(f'd="{path}" fill="none" stroke="#000" stroke-width="2" stroke-linejoin="round"')


def _filled(shape: Silhouette) -> str:
    """The shape as one bar for each run of cells in a row."""
    y, x = (np.mgrid[:_ICON_SIDE, :_ICON_SIDE] + 0.5) * CANVAS / _ICON_SIDE
    bars = []
    for top, row in enumerate(shape.covers(x, y)):
        left = 0
        for is_inside, run in groupby(row):
            width = len(list(run))
            if is_inside:
                bars.append(f"M{left} {top}h{width}v1H{left}")
            left += width
    return _icon(f'd="{"".join(bars)}"')


def _icon(path_attributes: str) -> str:
    box = f"0 0 {_ICON_SIDE} {_ICON_SIDE}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><path {path_attributes}/></svg>'
    )
