"""A graph maze for a language model: each cell's open moves, and where they lead."""

from collections.abc import Iterator
from itertools import pairwise
from typing import cast

from puzzlemill.core.language import Language
from puzzlemill.core.prompting import ask_for_route, code_block
from puzzlemill.core.route_finding import find_route
from puzzlemill.core.surface import EDGE
from puzzlemill.engines.maze.graph.adjacency import breadth_first
from puzzlemill.engines.maze.graph.checker import cells_walked
from puzzlemill.engines.maze.graph.model import GraphMaze, Layout, layout_of
from puzzlemill.engines.maze.graph.notation import read_answer


def prompt(maze: GraphMaze, language: Language) -> list[str]:
    task = language.gettext(
        "Go from cell {start} to cell {goal} of this maze. Each line gives a cell, then every move "
        "that is open from it, with the cell that the move leads to.",
        start=maze["start"],
        goal=maze["goal"],
    )
    return [task, code_block(_adjacency_list(layout_of(maze))), ask_for_route(language)]


def find_answer(maze: GraphMaze, text: str) -> str:
    return find_route(text, layout_of(maze).grid.tiling.moves, maze["start"])


def progress(maze: GraphMaze, answer: object) -> float:
    """How much nearer to the goal the route has come by its first illegal move, or its end."""
    layout, start = layout_of(maze), maze["start"]
    route = read_answer(answer, layout.grid.tiling.moves)
    if route and isinstance(route[0], int):
        end = _last_cell_reached(layout, start, route)
    else:
        end = int(cells_walked(layout, start, cast(list[str], route))[-1])
    distance, _ = breadth_first(*layout.graph, maze["goal"])
    return 1 - int(distance[end]) / int(distance[start])


def _adjacency_list(layout: Layout) -> Iterator[str]:
    names = layout.grid.tiling.moves
    for cell, (moves, exits) in enumerate(zip(layout.grid.moves, layout.exits, strict=True)):
        sides = zip(moves.tolist(), exits.tolist(), strict=True)
        yield f"{cell}: " + ", ".join(f"{names[move]} {to}" for move, to in sides if to != EDGE)


def _last_cell_reached(layout: Layout, start: int, cells: list[int]) -> int:
    if cells[0] != start:
        return start
    blocked = (cell for cell, beyond in pairwise(cells) if beyond not in layout.exits[cell])
    return next(blocked, cells[-1])
