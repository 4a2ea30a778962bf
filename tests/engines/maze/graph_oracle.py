"""Slow, plain readings of graph mazes, which go by the outlines in a player's view."""

from collections import defaultdict
from fractions import Fraction
from itertools import pairwise, product

from hypothesis import assume
from hypothesis import strategies as st

from puzzlemill.core.errors import InputError
from puzzlemill.core.surface import SURFACES, Surface
from puzzlemill.engines.maze import ENGINE
from tests.engines.maze.oracle import SEEDS, design

TILINGS = ["hex", "triangle", "circle", "weave"]
CARVERS = [
    *("backtracker", "wilson", "kruskal", "prim"),
    *("hunt-and-kill", "growing-tree", "aldous-broder", "binary-tree"),
]
PLACES = [
    (tiling, surface)
    for tiling in TILINGS
    for surface in (["plane"] if tiling == "circle" else SURFACES)
]


def sized(tiling, surface="plane", side=8):
    """A size that works, for an even `side`."""
    if tiling == "circle":
        return {"tiling": tiling, "rows": side // 2 + 1}
    is_odd = tiling == "hex" and surface in ("mobius", "klein")
    return {"tiling": tiling, "surface": surface, "rows": side, "cols": side + is_odd}


def linked(maze):
    """For each cell, the cells that it is linked to, lowest first."""
    graph = {cell: {} for cell in range(maze["size"])}
    for one, other in maze["links"]:
        graph[one][other], graph[other][one] = other, one
    return graph


def copies(view):
    """The maps of the plane that carry the picture onto itself and its glued neighbours."""
    surface, (wide, high), height = Surface.of(view), view["period"], view["extent"][1]
    return [
        lambda x, y, across=across, down=down: (
            x + across * wide,
            (height - y if across and surface.twisted else y) + down * high,
        )
        for across in ((0, -1, 1) if surface.wraps_across else (0,))
        for down in ((0, -1, 1) if surface.wraps_down else (0,))
    ]


_SPOTS = {}


def spot(x, y):
    """One name for all the points that differ only by rounding."""
    across, down = round(x * 400), round(y * 400)
    return _SPOTS.get((across, down)) or _new_spot(across, down)


def _new_spot(across, down):
    around = product(range(across - 1, across + 2), range(down - 1, down + 2))
    return _SPOTS.setdefault(
        (across, down), next(filter(None, map(_SPOTS.get, around)), (across, down))
    )


def touching(view):
    """The pairs of cells whose outlines have a side in common."""
    owners = defaultdict(set)
    for copy in copies(view):
        for cell, outline in enumerate(view["outlines"]):
            for ends in pairwise([*outline, outline[0]]):
                owners[frozenset(spot(*copy(*end)) for end in ends)].add(cell)
    return {tuple(sorted(cells)) for cells in owners.values() if len(cells) == 2}


def spanning_trees(size, edges):
    """Kirchhoff's theorem: the determinant of the Laplacian without one row and column."""
    matrix = [[Fraction(0)] * size for _ in range(size)]
    for one, other in edges:
        for near, far in ((one, other), (other, one)):
            matrix[near][near] += 1
            matrix[near][far] -= 1
    count = 1
    for pivot in range(1, size):
        count *= matrix[pivot][pivot]
        for row in matrix[pivot + 1 :]:
            share = row[pivot] / matrix[pivot][pivot]
            row[:] = [
                value - share * above for value, above in zip(row, matrix[pivot], strict=True)
            ]
    return int(count)


def tunnels(maze):
    neighbours = touching(ENGINE.view(maze))
    return [tuple(link) for link in maze["links"] if tuple(link) not in neighbours]


@st.composite
def designs(draw, **params):
    tiling, surface = draw(st.sampled_from(PLACES))
    rows = draw(st.integers(1, 5 if tiling == "circle" else 9))
    size = {"rows": rows} if tiling == "circle" else {"rows": rows, "cols": draw(st.integers(1, 9))}
    try:
        return design(tiling=tiling, surface=surface, **size, **params)
    except InputError:
        assume(False)


@st.composite
def records(draw):
    params = {
        "generator": draw(st.sampled_from(CARVERS)),
        "braid_percent": draw(st.sampled_from([0, 40, 100])),
        "endpoints": draw(st.sampled_from(["corners", "farthest", "random"])),
    }
    return draw(designs(**params)).make(draw(SEEDS))
