"""A maze in characters. `reading` turns either form back into the same maze."""

from collections.abc import Iterator, Sequence

import numpy as np

from puzzlemill.core.seams import Gate
from puzzlemill.core.surface import DIRECTIONS, DOWN, LEFT, MOVES, RIGHT, UP, Cell, Surface
from puzzlemill.engines.maze.model import BLOCKED, Maze, first_and_last, layout_of
from puzzlemill.engines.maze.symbols import grid_of, rows_of

_ARROWS = ">v<^"


def tile_sketch(maze: Maze, moves: str) -> list[str]:
    """Obstacles as `*` and open cells as `0`, with a border on the edges that are not glued.

    That form has no place for a surface or for ends of its own, so a note follows where needed.
    """
    surface, grid = Surface.of(maze), grid_of(maze["grid"])
    if moves:
        for cell, mark in _marks(maze, moves):
            grid[cell] = mark
    border = [(0, 0) if glued else (1, 1) for glued in (surface.wraps_down, surface.wraps_across)]
    lines = rows_of(np.pad(grid, border, constant_values="*"))
    ends = surface.index(maze["start"]), surface.index(maze["goal"])
    if surface.wraps_across or ends != first_and_last(layout_of(maze).passages):
        lines += [
            "",
            f"Go from {list(maze['start'])} to {list(maze['goal'])} on a {surface.title}.",
        ]
    return lines


def wall_sketch(maze: Maze, moves: str, crossings: Sequence[Gate]) -> list[str]:
    """Walls as `+--+` and `|`, with the names of the seam crossings in the margins."""
    surface = Surface.of(maze)
    grid = layout_of(maze).passages.reshape(surface.rows, surface.cols)
    closed = [grid >> side & 1 == 0 for side in DIRECTIONS]
    page = np.full((2 * surface.rows + 1, 3 * surface.cols + 1), " ")
    page[::2, ::3] = "+"
    page[1::2, :-1:3][closed[LEFT]] = page[1::2, 3::3][closed[RIGHT]] = "|"
    for half in (1, 2):
        page[:-1:2, half::3][closed[UP]] = page[2::2, half::3][closed[DOWN]] = "-"
        page[1::2, half::3][grid == BLOCKED] = "#"
    for (row, col), mark in _marks(maze, moves):
        page[2 * row + 1, 3 * col + 1] = mark
    return _labelled(rows_of(page), surface, crossings)


def _marks(maze: Maze, moves: str) -> Iterator[tuple[Cell, str]]:
    """An arrow in each cell of a legal route, and then the two ends."""
    surface, cell = Surface.of(maze), maze["start"]
    for direction in map(MOVES.index, moves):
        yield cell, _ARROWS[direction]
        cell = surface.step(cell, direction) or cell
    yield maze["start"], "S"
    yield maze["goal"], "E"


def _labelled(lines: list[str], surface: Surface, crossings: Sequence[Gate]) -> list[str]:
    if not crossings:
        return lines
    names = {(gate.cell, gate.direction): gate.name for gate in crossings}
    left, right, above, below = (
        [names.get((cell, side), "") for cell in surface.side(side)]
        for side in (LEFT, RIGHT, UP, DOWN)
    )
    margin = max(map(len, left)) + 1
    body = [" " * margin + line for line in lines]
    for row in range(surface.rows):
        body[2 * row + 1] = f"{left[row]:{margin}}{lines[2 * row + 1]} {right[row]}"
    if not any(above):
        return body
    head, foot = (
        " " * (margin + 1) + "".join(f"{name:3}" for name in end) for end in (above, below)
    )
    return [head, *body, foot]
