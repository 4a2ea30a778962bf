"""Reading a maze that is written as text: tiles in a pair of symbols, or walls as `+--+`.

What the grid leaves unsaid may come from the solver's options or, after those, from a note
beneath it such as "Go from [0, 2] to [4, 1] on a torus."
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.surface import DOWN, LEFT, RIGHT, TITLES, UP, Cell, Surface, SurfaceName
from puzzlemill.engines.maze.model import (
    BLOCKED,
    Maze,
    Passages,
    Style,
    first_and_last,
    maze_of,
    read,
)
from puzzlemill.engines.maze.solver import SolverOptions
from puzzlemill.engines.maze.symbols import (
    WALL,
    Line,
    check_size,
    grid_of,
    lines_of,
    read_symbols,
    without_notes,
)

_POSTS = re.compile(r"\s*\+([- ]+\+)+")
_WIDEST_CELL = 8  # In characters, in the largest grid.
_NOTED_ENDS = re.compile(r"from \[(\d{1,9}), (\d{1,9})\] to \[(\d{1,9}), (\d{1,9})\]")


class _Drawn(NamedTuple):
    style: Style
    surface: Surface
    passages: Passages
    starts: NDArray[np.bool_]
    goals: NDArray[np.bool_]
    """Where an S or an E is written."""
    doors: Sequence[Cell] = ()
    """The cells that have a gap in the outer wall."""


def read_text(text: str, options: SolverOptions) -> Maze:
    lines = lines_of(text)
    text = "\n".join(line.text for line in lines)
    surface = options.surface or _noted_surface(text)
    if any(_POSTS.fullmatch(line.text) for line in lines):
        walled = [place for place, line in enumerate(lines) if re.search(r"\+[- ]|\|", line.text)]
        drawn = _walls(lines[walled[0] : walled[-1] + 1], surface)
    else:
        drawn = _tiles(without_notes(lines), surface)
    start, goal = _unmarked_ends(drawn, text)
    maze = maze_of(drawn.surface, drawn.style, drawn.passages, 0, 0)
    maze["start"] = options.start or _marked(drawn.starts, "S") or start
    maze["goal"] = options.goal or _marked(drawn.goals, "E") or goal
    if maze["start"] == maze["goal"]:
        raise InputError(
            f"The start and the goal are both {list(maze['start'])}. Mark two cells with S and E."
        )
    return read(maze)


def _noted_surface(text: str) -> SurfaceName:
    return next((name for name, title in TITLES.items() if f" {title}" in text), "plane")


def _tiles(lines: Sequence[Line], name: SurfaceName) -> _Drawn:
    grid = read_symbols(lines, marks="SE")
    solid = (grid == WALL).all(axis=1)
    for place, (upper, lower) in enumerate(pairwise(lines)):
        if lower.number - upper.number > 1 < place and solid[place] and solid[place + 1]:
            raise InputError(f"A second maze begins on line {lower.number}. Give one to a file.")
    grid = _without_border(grid, name)
    passages = np.where(grid == WALL, BLOCKED, 0).astype(np.uint8).ravel()
    return _Drawn("tiles", Surface(name, *grid.shape), passages, grid == "S", grid == "E")


def _without_border(grid: NDArray[np.str_], name: SurfaceName) -> NDArray[np.str_]:
    """A border is unbroken wall along every edge that is not glued."""
    kind = Surface(name, 3, 3)
    inner = grid[
        slice(None) if kind.wraps_down else slice(1, -1),
        slice(None) if kind.wraps_across else slice(1, -1),
    ]
    bordered = inner.size and np.count_nonzero(inner != WALL) == np.count_nonzero(grid != WALL)
    return inner if bordered else grid


def _walls(lines: Sequence[Line], name: SurfaceName) -> _Drawn:
    for line in (lines[0], lines[-1]):
        if len(lines) == 1 or not _POSTS.fullmatch(line.text):
            raise InputError(f"Line {line.number} should be the top or bottom wall, as in +--+--+.")
    posts = [place for place, symbol in enumerate(lines[0].text) if symbol == "+"]
    check_size(len(lines) // 2, max(len(posts), posts[-1] // _WIDEST_CELL))
    width = posts[-1] + 1
    page = grid_of([line.text[:width].ljust(width) for line in _spaced(lines, posts)])
    firsts = np.array(posts[:-1]) + 1
    level, upright = page[::2, firsts] == "-", page[1::2, posts] == "|"
    surface = Surface(name, len(upright), len(firsts))
    opened = np.stack([~upright[:, 1:], ~level[1:], ~upright[:, :-1], ~level[:-1]])
    doors = set()
    for side in (RIGHT, DOWN, LEFT, UP):
        for cell in surface.side(side):
            if opened[side][cell] and surface.step(cell, side) is None:
                opened[side][cell] = False
                doors.add(cell)

    def holding(symbols: str) -> NDArray[np.bool_]:
        found = np.isin(page[1::2], list(symbols))
        return np.logical_or.reduceat(found, posts[:-1], axis=1)

    passages = np.packbits(opened, axis=0, bitorder="little")[0]
    passages[holding("#*")] = BLOCKED
    return _Drawn("walls", surface, passages.ravel(), holding("Ss"), holding("Ee"), sorted(doors))


def _spaced(lines: Sequence[Line], posts: Sequence[int]) -> list[Line]:
    """Lines of posts and lines of cells in turn, each checked against the first line's posts."""
    spaced: list[Line] = []
    for line in lines:
        of_posts = _POSTS.fullmatch(line.text) is not None
        if of_posts and len(spaced) % 2:
            spaced.append(Line(line.number, ""))  # A row with no upright wall is an empty line.
        uprights = [found.start() for found in re.finditer("[+|]", line.text)]
        aligned = uprights == posts if of_posts else set(uprights) <= set(posts)
        if not aligned or of_posts == bool(len(spaced) % 2):
            raise InputError(f"Line {line.number} does not line up with line {lines[0].number}.")
        spaced.append(line)
    return spaced


def _marked(marks: NDArray[np.bool_], letter: str) -> Cell | None:
    cells = np.argwhere(marks)[:2].tolist()
    if len(cells) > 1:
        raise InputError(f"There is an {letter} at both {cells[0]} and {cells[1]}. Keep one.")
    return (cells[0][0], cells[0][1]) if cells else None


def _unmarked_ends(drawn: _Drawn, text: str) -> tuple[Cell, Cell]:
    """Those in a note, or else at two gaps in the outer wall, or else the first and last cells."""
    if noted := _NOTED_ENDS.search(text):
        return (int(noted[1]), int(noted[2])), (int(noted[3]), int(noted[4]))
    if len(drawn.doors) == 2:
        return drawn.doors[0], drawn.doors[1]
    if (drawn.passages == BLOCKED).all():
        raise InputError("Every cell is a wall. Open cells are written 0 or as a full stop.")
    first, last = first_and_last(drawn.passages)
    return drawn.surface.cell(first), drawn.surface.cell(last)
