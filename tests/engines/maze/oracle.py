"""Slow, plain readings of the rules, against which the engine is tested."""

from hypothesis import strategies as st

from puzzlemill.core.sources import Sources
from puzzlemill.core.surface import SURFACES, Surface
from puzzlemill.engines.maze import ENGINE
from puzzlemill.generation.design import Design

CARVERS = [name for name in ENGINE.generator_names if name not in ("obstacles", "decoy")]
SEEDS = st.integers(0, 2**63 - 1)


def design(folder=None, **params):
    return Design.ask("maze", params, Sources(folder))


def make(seed=1, **params):
    return design(**params).make(seed)


def options(**given):
    return ENGINE.solver_options.parse(given, Sources())


def typed(text, **given):
    return ENGINE.read_text(text, options(**given))


def solve(maze, **given):
    return ENGINE.solve(maze, options(**given))


def exits(maze):
    """For each open cell, where each legal move leads, in the order right, down, left, up."""
    surface, grid = Surface.of(maze), maze["grid"]

    def is_open(cell, direction):
        beyond = surface.step(cell, direction)
        if maze["style"] == "tiles":
            return beyond is not None and grid[beyond[0]][beyond[1]] == "0"
        return int(grid[cell[0]][cell[1]], 16) >> direction & 1

    cells = [(r, c) for r, row in enumerate(grid) for c, symbol in enumerate(row) if symbol != "*"]
    return {
        cell: {
            move: surface.step(cell, way) for way, move in enumerate("RDLU") if is_open(cell, way)
        }
        for cell in cells
    }


def spread(graph, source):
    """For each cell that can be reached: its distance, and how many routes are that short."""
    found, wave, distance = {}, {source: 1}, 0
    while wave:
        found |= {cell: (distance, routes) for cell, routes in wave.items()}
        ahead = {}
        for cell, routes in wave.items():
            for beyond in graph[cell].values():
                if beyond not in found:
                    ahead[beyond] = ahead.get(beyond, 0) + routes
        wave, distance = ahead, distance + 1
    return found


def count_decoys(graph, route):
    """The passages off a route, but not off its last cell, that lead eight moves away."""
    reached = dict.fromkeys(route, (None, 0))
    queue = list(route)
    for cell in queue:
        passage, depth = reached[cell]
        for beyond in graph[cell].values():
            if beyond not in reached:
                reached[beyond] = (passage or (cell, beyond), depth + 1)
                queue.append(beyond)
    deep = {passage for passage, depth in reached.values() if depth >= 8}
    return sum(passage[0] != route[-1] for passage in deep)


def is_spanning_tree(maze):
    graph = exits(maze)
    passages = sum(map(len, graph.values())) // 2
    return passages == len(graph) - 1 and len(spread(graph, maze["start"])) == len(graph)


def dead_ends(maze):
    return sum(symbol in "1248" for row in maze["grid"] for symbol in row)


@st.composite
def boards(draw, longest=9):
    surface = draw(st.sampled_from(SURFACES))
    rows = draw(st.integers(3 if surface in ("torus", "klein") else 1, longest))
    cols = draw(st.integers(3 if surface != "plane" else 2 if rows == 1 else 1, longest))
    return {"surface": surface, "rows": rows, "cols": cols}


@st.composite
def tile_mazes(draw):
    """Any obstacles and any ends, so that there may be no route, or an end in a wall."""
    board = draw(boards(6))
    rows, cols = board["rows"], board["cols"]
    row = st.lists(st.sampled_from("000*"), min_size=cols, max_size=cols).map("".join)
    cell = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    start, goal = draw(st.lists(cell, min_size=2, max_size=2, unique=True))
    grid = draw(st.lists(row, min_size=rows, max_size=rows))
    return board | {"style": "tiles", "grid": grid, "start": start, "goal": goal}


@st.composite
def wall_mazes(draw):
    params = {
        "generator": draw(st.sampled_from(CARVERS)),
        "braid_percent": draw(st.integers(0, 100)),
    }
    return make(draw(SEEDS), endpoints="random", **params, **draw(boards()))["puzzle"]


MAZES = tile_mazes() | wall_mazes()
