"""Reading the three snake problems, and playing a route by the rules."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from puzzlemill.core.standalone.board import (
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
from puzzlemill.core.standalone.reading import (
    Input,
    Output,
    WrongAnswerError,
    require,
    require_range,
)

# The limits of riddles and shifts, which are searched.
MOST_CELLS, MOST_LENGTH, MOST_FOODS = 400, 40, 20

# A marathon's volume is its cells times its foods: enough moves for a lap of the board a food.
MOST_MARATHON_CELLS, MOST_VOLUME = 4096, 4_000_000


class Game(NamedTuple):
    """It has either foods or a target. The body and the target are listed head first."""

    board: Board
    exits: Exits
    body: list[int]
    foods: list[int]
    target: list[int]


def read_riddle(source: Input) -> Game:
    game, grid = read_start(source)
    room = grid.count(".") - len(game.body)
    foods = read_foods(source, game, min(MOST_FOODS, room))
    require(all(grid[food] == "." for food in foods), "A food must not be on a wall.")
    return game._replace(foods=foods)


def read_shift(source: Input) -> Game:
    game, grid = read_start(source)
    target = read_pose(source, game.board, grid, len(game.body))
    require(target != game.body, "The target must differ from the starting pose.")
    return game._replace(target=target)


def read_marathon(source: Input) -> Game:
    board = read_board(source, MOST_MARATHON_CELLS // 2, MOST_MARATHON_CELLS)
    require(min(board.rows, board.cols) >= 2, "The board must be at least 2 by 2.")
    length = source.number("The snake's length", 1, board.cols)
    game = Game(board, open_exits(board), list(reversed(range(length))), [], [])
    foods = read_foods(source, game, board.size - length)
    require_range("Cells times foods", board.size * len(foods), 1, MOST_VOLUME)
    return game._replace(foods=foods)


def read_start(source: Input) -> tuple[Game, str]:
    """A game with nothing yet to do, and its grid."""
    board = read_board(source, MOST_CELLS, MOST_CELLS)
    grid = read_grid(source, board, ".#")
    body = read_pose(source, board, grid, source.number("The snake's length", 1, MOST_LENGTH))
    return Game(board, exits_avoiding(board, grid, "#"), body, [], []), grid


def read_pose(source: Input, board: Board, grid: str, length: int) -> list[int]:
    pose, exits = read_cells(source, board, length), open_exits(board)
    require(len(set(pose)) == length, "A pose must not have a cell twice.")
    require(all(grid[cell] == "." for cell in pose), "A pose must not be on a wall.")
    for cell, behind in zip(pose, pose[1:]):
        require(any(leads_to[cell] == behind for leads_to in exits), "A pose must be unbroken.")
    return pose


def read_foods(source: Input, game: Game, most: int) -> list[int]:
    foods = read_cells(source, game.board, source.number("The number of foods", 1, most))
    for before, food in zip([game.body[0], *foods], foods):
        require(food != before, "A food must not be under the head when its turn comes.")
    return foods


def mark_moves(game: Game, output: Output) -> int:
    _, exits, start, foods, target = game
    route, body, covered = read_route(output), deque(start), set(start)
    eaten, is_growing, is_over = 0, False, False
    for move, direction in enumerate(route, 1):
        if is_over:
            raise WrongAnswerError(f"The game ends at move {move - 1}, but the route goes on.")
        head = exits[direction][body[0]]
        if head == NOWHERE:
            raise WrongAnswerError(f"Move {move} hits a wall or leaves the board.")
        if len(body) > 1 and head == body[1]:
            raise WrongAnswerError(f"Move {move} turns straight back.")
        if not is_growing:
            covered.remove(body.pop())
        if head in covered:
            raise WrongAnswerError(f"Move {move} runs into the body.")
        body.appendleft(head)
        covered.add(head)
        if foods:
            is_growing = head == foods[eaten]
            eaten += is_growing
            is_over = eaten == len(foods)
        else:
            is_over = head == target[0] and list(body) == target
    if not is_over:
        raise WrongAnswerError("The route ends before the game does.")
    return len(route)


def mark_marathon(game: Game, output: Output) -> int:
    """Every complete route is as good as any other."""
    mark_moves(game, output)
    return 0
