"""The problems that snakes pose on an online judge, one for each generator."""

from dataclasses import replace
from itertools import chain
from pathlib import Path

from puzzlemill.core.problem import NoProblemError, Posed, Problem, lines
from puzzlemill.core.standalone.board import stop_one_move_short
from puzzlemill.core.surface import Cell
from puzzlemill.engines.snake.model import Snake, Solution
from puzzlemill.engines.snake.standalone import laps, rules, search

RIDDLE = Problem(
    name="snakeriddle",
    titles={"en": "Snake Riddle", "zh": "贪吃蛇谜题"},
    statements=Path(__file__).with_name("statements"),
    limits={
        "most_cells": rules.MOST_CELLS,
        "most_length": rules.MOST_LENGTH,
        "most_foods": rules.MOST_FOODS,
    },
    samples=[
        lines("plane 3 4", "....", "....", "#...", 4, "0 1 0 0 1 0 1 1", 2, "1 1 0 0"),
        lines("mobius 3 4", ".#..", "..#.", "....", 2, "0 3 0 2", 2, "2 0 0 3"),
    ],
    read=rules.read_riddle,
    mark=rules.mark_moves,
    solve=search.solve_riddle,
    spoil=stop_one_move_short,
    most_work=search.MOST_POSITIONS,
)

SHIFT = replace(
    RIDDLE,
    name="snakeshift",
    titles={"en": "Snake Shift", "zh": "贪吃蛇换位"},
    samples=[
        lines("plane 3 4", "....", "....", "#..#", 3, "0 2 0 1 0 0", "0 0 0 1 0 2"),
        lines("mobius 3 4", ".#..", ".#..", "....", 3, "0 3 0 2 1 2", "1 0 2 0 0 3"),
    ],
    read=rules.read_shift,
    solve=search.solve_shift,
)

MARATHON = replace(
    RIDDLE,
    name="snakemarathon",
    titles={"en": "Snake Marathon", "zh": "贪吃蛇马拉松"},
    limits={"most_cells": rules.MOST_MARATHON_CELLS},
    samples=[
        lines("plane 3 4", 3, 3, "1 3 0 1 2 2"),
        lines("mobius 3 3", 2, 4, "2 0 1 1 0 2 2 1"),
    ],
    read=rules.read_marathon,
    mark=rules.mark_marathon,
    solve=laps.solve_marathon,
    most_work=rules.MOST_VOLUME,
)


def as_problem(snake: Snake, solution: Solution) -> Posed:
    rows, cols, walls = snake["rows"], snake["cols"], set(snake["walls"])
    board, body, route = (snake["surface"], rows, cols), snake["body"], solution["moves"] or ""
    foods = len(snake["foods"]), _numbers(snake["foods"])
    if solution["optimal"]:
        grid = ("".join(".#"[(row, col) in walls] for col in range(cols)) for row in range(rows))
        start = lines(board, *grid, len(body), _numbers(body))
        if snake["target"]:
            return Posed(SHIFT, start + lines(_numbers(snake["target"])), route)
        return Posed(RIDDLE, start + lines(*foods), route)
    if walls or snake["target"] or body[::-1] != [(0, col) for col in range(len(body))]:
        raise NoProblemError("The fewest moves are not proven, and the board is not a marathon's.")
    return Posed(MARATHON, lines(board, len(body), *foods), route)


def _numbers(cells: list[Cell]) -> list[int]:
    return list(chain.from_iterable(cells))
