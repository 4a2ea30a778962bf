"""Shortest routes in mazes that are given as numbered cells and the passages between them."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from puzzlemill.core.standalone.programs import Solved
from puzzlemill.core.standalone.reading import (
    Input,
    Output,
    WrongAnswerError,
    require,
    require_range,
)

MOST_CELLS_AND_PASSAGES = 500_000


class GraphMaze(NamedTuple):
    neighbours: list[list[int]]
    start: int
    goal: int


def read_graph_maze(source: Input) -> GraphMaze:
    size, passages, start, goal = source.numbers(4)
    require_range("The number of cells and passages", size + passages, 3, MOST_CELLS_AND_PASSAGES)
    require(start != goal and max(start, goal) < size, "The start and goal must be two cells.")
    neighbours: list[list[int]] = [[] for _ in range(size)]
    previous = [0, 0]
    for _ in range(passages):
        near, far = passage = source.numbers(2)
        require(near < far < size, "A passage must join two cells, the lower first.")
        require(previous < passage, "The passages must be in order, and each given once.")
        neighbours[near].append(far)
        neighbours[far].append(near)
        previous = passage
    return GraphMaze(neighbours, start, goal)


def mark_path(maze: GraphMaze, output: Output) -> int:
    moves, cell = output.number(), output.number()
    if moves >= len(maze.neighbours):
        raise WrongAnswerError("A shortest route has fewer moves than the maze has cells.")
    if cell != maze.start:
        raise WrongAnswerError("The route does not begin at the start.")
    for move in range(1, moves + 1):
        beyond = output.number()
        if beyond not in maze.neighbours[cell]:
            raise WrongAnswerError(f"Move {move} follows no passage.")
        cell = beyond
    if cell != maze.goal:
        raise WrongAnswerError("The route does not end at the goal.")
    return moves


def shortest_path(maze: GraphMaze) -> Solved:
    """Breadth-first search from the goal, which tells each cell the next one toward the goal."""
    neighbours, start, goal = maze
    onward, queue = {goal: goal}, deque([goal])
    while queue and start not in onward:
        cell = queue.popleft()
        for beyond in neighbours[cell]:
            if beyond not in onward:
                onward[beyond] = cell
                queue.append(beyond)
    require(start in onward, "The goal must be within reach.")
    path = [start]
    while path[-1] != goal:
        path.append(onward[path[-1]])
    return Solved(written_path(path), work=len(neighbours) + sum(map(len, neighbours)) // 2)


def written_path(path: list[int]) -> str:
    return f"{len(path) - 1}\n{' '.join(map(str, path))}"


def stop_one_cell_short(answer: str) -> str:
    _, *path = map(int, answer.split())
    return written_path(path[:-1])
