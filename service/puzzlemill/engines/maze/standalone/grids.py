"""Shortest routes in square mazes, of walls or of obstacles."""

from __future__ import annotations

from array import array
from collections import deque
from typing import NamedTuple

from puzzlemill.core.standalone.board import (
    MOVES,
    NOWHERE,
    Board,
    Exits,
    exits_avoiding,
    open_exits,
    read_board,
    read_cells,
    read_grid,
    read_route,
)
from puzzlemill.core.standalone.programs import Solved
from puzzlemill.core.standalone.reading import Input, Output, WrongAnswerError, require

MOST_SIDE, MOST_CELLS = 2000, 1_000_000

HEX_DIGITS = "0123456789abcdef"


class GridMaze(NamedTuple):
    exits: Exits
    start: int
    goal: int


def read_wall_maze(source: Input) -> GridMaze:
    board = read_board(source, MOST_SIDE, MOST_CELLS)
    grid = read_grid(source, board, HEX_DIGITS + "*")
    sides = grid.encode().translate(
        bytes.maketrans(f"{HEX_DIGITS}*".encode(), bytes([*range(16), 0]))
    )
    exits = []
    for direction, neighbours in enumerate(open_exits(board)):
        side, opposite = 1 << direction, 1 << (direction ^ 2)
        beyond = [cell for cell, own in zip(neighbours, sides) if own & side]
        require(NOWHERE not in beyond, "A side must not open off the board.")
        require(all(sides[cell] & opposite for cell in beyond), "A passage must open both ways.")
        exits.append(
            array("i", [cell if own & side else NOWHERE for cell, own in zip(neighbours, sides)])
        )
    return GridMaze(exits, *read_ends(source, board, grid))


def read_obstacle_maze(source: Input) -> GridMaze:
    board = read_board(source, MOST_SIDE, MOST_CELLS)
    grid = read_grid(source, board, "0*")
    return GridMaze(exits_avoiding(board, grid, "*"), *read_ends(source, board, grid))


def read_ends(source: Input, board: Board, grid: str) -> tuple[int, int]:
    start, goal = read_cells(source, board, 2)
    require(start != goal, "The start and the goal must differ.")
    require("*" not in (grid[start], grid[goal]), "The start and the goal must be open cells.")
    return start, goal


def mark_route(maze: GridMaze, output: Output) -> int:
    route, cell = read_route(output), maze.start
    for move, direction in enumerate(route, 1):
        cell = maze.exits[direction][cell]
        if cell == NOWHERE:
            raise WrongAnswerError(f"Move {move} is blocked.")
    if cell != maze.goal:
        raise WrongAnswerError("The route does not end at the goal.")
    return len(route)


def shortest_route(maze: GridMaze) -> Solved:
    """Breadth-first search from the goal, which tells each cell its first move toward the goal."""
    exits, start, goal = maze
    ways = list(enumerate(exits))
    first_move = [NOWHERE] * len(exits[0])
    first_move[goal] = 0  # Any direction will do to mark the goal as seen.
    queue = deque([goal])
    while queue and first_move[start] == NOWHERE:
        cell = queue.popleft()
        for direction, leads_to in ways:
            beyond = leads_to[cell]
            if beyond != NOWHERE and first_move[beyond] == NOWHERE:
                first_move[beyond] = direction ^ 2
                queue.append(beyond)
    require(first_move[start] != NOWHERE, "The goal must be within reach.")
    route, cell = [], start
    while cell != goal:
        route.append(MOVES[first_move[cell]])
        cell = exits[first_move[cell]][cell]
    return Solved("".join(route), work=len(first_move))
