"""Reading a maze that is written as text: tiles in a pair of symbols, or walls as `+--+`.

What the grid leaves unsaid may come from the solver's options or, after those, from a note
beneath it such as "Go from [0, 2] to [4, 1] on a torus."
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlemill.core.errors import InputError
from puzzlemill.core.surface import DOWN, LEFT, RIGHT, UP, Cell, Surface, SurfaceName
from puzzlemill.engines.maze.model import (
    BLOCKED,
    Maze,
    Passages,
    Style,
    first_and_last,
    maze_of,
    read,
)
from puzzlemill.engines.maze.notations import TextGrid, read_grid_text
from puzzlemill.engines.maze.solver import SolverOptions
from puzzlemill.engines.maze.symbols import (
    BLANK,
    MEANINGS,
    OPEN,
    WALL,
    Line,
    check_size,
    grid_of,
    in_usual_symbols,
    read_symbols,
    without_notes,
)
from puzzlemill.engines.maze.text_ends import Door, End, Mark, completed, is_known, marked_ends
from puzzlemill.engines.maze.text_surface import noted_surface

_POSTS = re.compile(r"\s*\+([- ]+\+)+")
_OTHER_POSTS = re.compile(r"\s*([oO*#.·:])(?:(?:-+| +)\1)+")
_LABEL = re.compile(r"(?!v\b)[^\W_]+|[@$]")
_ROUTE = "+>v<^"
"""How mazelib and our own pictures draw a solution."""
_WIDEST_CELL = 8  # In characters, in the largest grid.


class _Drawing(NamedTuple):
    style: Style
    surface: Surface
    passages: Passages
    marks: Sequence[Mark]
    doors: Sequence[Door]


def read_text(text: str, options: SolverOptions) -> Maze:
    grid = read_grid_text(text)
    text = "\n".join(line.text for line in grid.lines)
    surface = options.surface or noted_surface(text)
    lines = _with_usual_posts(grid.lines)
    if any(_POSTS.fullmatch(_without_labels(line.text)) for line in lines if "+" in line.text):
        drawing = _read_walls(lines, surface)
    else:
        drawing = _read_tiles(grid, surface)
    if (drawing.passages == BLOCKED).all():
        raise InputError("Every cell is a wall. Open cells are written 0 or as a full stop.")
    maze = maze_of(drawing.surface, drawing.style, drawing.passages, 0, 0)
    maze["start"], maze["goal"] = _ends(drawing, options, text)
    if maze["start"] == maze["goal"]:
        raise InputError(
            f"The start and the goal are both {list(maze['start'])}. Mark two cells with S and E."
        )
    return read(maze)


def _ends(drawing: _Drawing, options: SolverOptions, text: str) -> tuple[Cell, Cell]:
    asked: dict[End, Cell | None] = {"start": options.start, "goal": options.goal}
    ends = marked_ends(drawing.marks, {end: cell for end, cell in asked.items() if cell}, text)
    first, last = first_and_last(drawing.passages)
    outermost = drawing.surface.cell(first), drawing.surface.cell(last)
    return completed(ends, drawing.doors, outermost, (first, last) == (0, drawing.surface.size - 1))


def _read_tiles(text: TextGrid, name: SurfaceName) -> _Drawing:
    lines = _without_route(without_notes(in_usual_symbols(text.lines, is_mask=False)))
    labels = _labels_among(lines)
    grid = read_symbols(lines, labels)
    solid = (grid == WALL).all(axis=1)
    for place, (upper, lower) in enumerate(pairwise(lines)):
        if lower.number - upper.number > 1 < place and solid[place] and solid[place + 1]:
            raise InputError(f"A second maze begins on line {lower.number}. Give one to a file.")
    text.check_size(*grid.shape)
    inner = _without_border(grid, name)
    doors = _doors_in_border(grid) if inner is grid and name == "plane" else []
    cells = np.argwhere(np.isin(inner, list(labels)))[:100].tolist()
    marks = [Mark(str(inner[row, col]).upper(), (row, col)) for row, col in cells]
    passages = np.where(inner == WALL, BLOCKED, 0).astype(np.uint8).ravel()
    return _Drawing("tiles", Surface(name, *inner.shape), passages, marks, doors)


def _without_route(lines: Sequence[Line]) -> Sequence[Line]:
    """A solution that is drawn between an S and the goal runs over open cells."""
    text = "\n".join(line.text for line in lines)
    if "S" not in text or re.search(r"\d[eE]\+", text):
        return lines
    has_open_symbol = any(MEANINGS.get(symbol) == OPEN for symbol in set(text))
    cleared = str.maketrans(dict.fromkeys(_ROUTE, OPEN if has_open_symbol else BLANK))
    return [Line(number, row.translate(cleared)) for number, row in lines]


def _labels_among(lines: Sequence[Line]) -> str:
    """The symbols that mark cells: known marks, and any letter or digit that stands only once."""
    counts = Counter("".join(line.text for line in lines))

    def is_label(symbol: str) -> bool:
        if symbol not in MEANINGS:
            return is_known(symbol) or (symbol.isalnum() and counts[symbol] == 1)
        # One X among walls of # marks the spot.
        alike = [o for o in counts if (MEANINGS | {BLANK: OPEN}).get(o) == MEANINGS[symbol]]
        return symbol.isalpha() and counts[symbol] == 1 and any(counts[o] > 2 for o in alike)

    return "".join(filter(is_label, counts))


def _without_border(grid: NDArray[np.str_], name: SurfaceName) -> NDArray[np.str_]:
    """A border is unbroken wall along every edge that is not glued."""
    kind = Surface(name, 3, 3)
    inner = grid[
        slice(None) if kind.wraps_down else slice(1, -1),
        slice(None) if kind.wraps_across else slice(1, -1),
    ]
    bordered = inner.size and np.count_nonzero(inner != WALL) == np.count_nonzero(grid != WALL)
    return inner if bordered else grid


def _doors_in_border(grid: NDArray[np.str_]) -> list[Door]:
    """The gaps in the outermost tiles, where those make a wall: its corners and most of it."""
    surface = Surface("plane", *grid.shape)
    if min(grid.shape) < 3 or (grid[[0, 0, -1, -1], [0, -1, 0, -1]] != WALL).any():
        return []
    doors: list[Door] = [
        sorted(cells)
        for side in (RIGHT, DOWN, LEFT, UP)
        for is_open, cells in groupby(surface.side(side), lambda cell: grid[cell] != WALL)
        if is_open
    ]
    perimeter = 2 * (surface.rows + surface.cols - 2)
    return sorted(doors, key=min) if 3 * sum(map(len, doors)) <= perimeter else []


def _with_usual_posts(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines with + for posts that are drawn otherwise, as in micromouse's `o---o`."""
    found = [_OTHER_POSTS.fullmatch(line.text) for line in lines]
    post = next((posts[1] for posts in found if posts and "--" in posts[0]), None)
    if not post or not any("|" in line.text for line in lines):
        return lines
    return [
        Line(line.number, line.text.replace(post, "+")) if posts else line
        for line, posts in zip(lines, found, strict=True)
    ]


def _without_labels(text: str) -> str:
    """A line without the known marks in its doors and margins."""
    cleared = _LABEL.sub(lambda at: BLANK * len(at[0]) if is_known(at[0]) else at[0], text)
    return cleared.rstrip()


def _read_walls(page_lines: Sequence[Line], name: SurfaceName) -> _Drawing:
    walled = [place for place, line in enumerate(page_lines) if re.search(r"\+[- ]|\|", line.text)]
    top, bottom = (walled[0], walled[-1] + 1) if walled else (0, len(page_lines))
    labelled = page_lines[top:bottom]
    lines = [Line(n, _without_labels(text) if "+" in text else text) for n, text in labelled]
    for line in (lines[0], lines[-1]):
        if len(lines) == 1 or not _POSTS.fullmatch(line.text):
            raise InputError(f"Line {line.number} should be the top or bottom wall, as in +--+--+.")
    posts = [place for place, symbol in enumerate(lines[0].text) if symbol == "+"]
    check_size(len(lines) // 2, max(len(posts), posts[-1] // _WIDEST_CELL))
    width, alternating = posts[-1] + 1, _alternating(lines, posts)
    page = grid_of([line.text[:width].ljust(width) for line in alternating])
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
    passages = np.packbits(opened, axis=0, bitorder="little")[0]
    is_filled = np.isin(page[1::2], ["#", "*"])
    passages[np.logical_or.reduceat(is_filled, posts[:-1], axis=1)] = BLOCKED
    heights = {line.number: place for place, line in enumerate(alternating)}
    # A line of one label may stand just above or below a door.
    for beside, height in ((page_lines[:top][-1:], -1), (page_lines[bottom:][:1], len(page))):
        heights |= {line.number: height for line in beside if is_known(line.text.strip())}
    marks = list(_marks_among_walls(page_lines, heights, posts, surface, sorted(doors)))
    return _Drawing("walls", surface, passages.ravel(), marks, [[door] for door in sorted(doors)])


def _alternating(lines: Sequence[Line], posts: Sequence[int]) -> list[Line]:
    """Lines of posts and lines of cells in turn, each checked against the first line's posts."""
    spaced: list[Line] = []
    for line in lines:
        of_posts = _POSTS.fullmatch(line.text) is not None
        if of_posts and len(spaced) % 2:
            spaced.append(Line(0, ""))  # A row with no upright wall is an empty line.
        uprights = [found.start() for found in re.finditer("[+|]", line.text)]
        aligned = uprights == posts if of_posts else set(uprights) <= set(posts)
        if not aligned or of_posts == bool(len(spaced) % 2):
            raise InputError(f"Line {line.number} does not line up with line {lines[0].number}.")
        spaced.append(line)
    return spaced


def _marks_among_walls(
    lines: Sequence[Line],
    heights: dict[int, int],
    posts: Sequence[int],
    surface: Surface,
    doors: Sequence[Cell],
) -> Iterator[Mark]:
    """`heights` has each line's place in the drawing. A mark outside it means the nearest door."""
    for number, text in (line for line in lines if line.number in heights):
        height = heights[number]
        for found in _LABEL.finditer(text):
            label, middle = found[0].upper(), (found.start() + found.end() - 1) // 2
            row = min(max(height // 2, 0), surface.rows - 1)
            col = min(max(bisect_right(posts, middle) - 1, 0), surface.cols - 1)
            if 0 <= height <= 2 * surface.rows and posts[0] <= middle <= posts[-1]:
                yield Mark(label[0] if len(set(label)) == 1 else label, (row, col))
            # The letters round a glued surface name its seams' crossings.
            elif is_known(label) and not surface.wraps_across:
                cells = doors or [(row, col)]
                yield Mark(label, min(cells, key=lambda at: abs(at[0] - row) + abs(at[1] - col)))
