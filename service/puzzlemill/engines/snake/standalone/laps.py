"""A route that eats every food of a marathon, by laps of a Hamiltonian cycle."""

from __future__ import annotations

from puzzlemill.core.standalone.board import MOVES
from puzzlemill.core.standalone.programs import Solved
from puzzlemill.engines.snake.standalone.rules import Game


def solve_marathon(game: Game) -> Solved:
    """A snake that follows a cycle through every cell reaches each food, and never meets itself.

    With two odd sides, the cycle lacks the bottom left corner. The snake then enters the corner in
    place of its diagonal neighbour whenever the next food lies there.
    """
    _, rows, cols = game.board
    onward, cell = {}, 0
    for move in lap_of(rows, cols):
        onward[cell] = direction = MOVES.index(move)
        cell = game.exits[direction][cell]
    corner = (rows - 1) * cols
    is_corner_spare = corner not in onward
    if is_corner_spare:
        onward[corner] = MOVES.index("U")
    route, head, exits = [], game.body[0], game.exits
    for food in game.foods:
        if is_corner_spare:
            onward[corner + 1] = MOVES.index("L" if food == corner else "U")
        while head != food:
            direction = onward[head]
            route.append(MOVES[direction])
            head = exits[direction][head]
    return Solved("".join(route), work=rows * cols * len(game.foods))


def lap_of(rows: int, cols: int) -> str:
    """The moves of a cycle that starts at the top left and runs along the whole first row."""
    if cols % 2 == 0:
        down_and_up = "D" * (rows - 2) + "L" + "U" * (rows - 2)
        return "R" * (cols - 1) + "D" + "L".join([down_and_up] * (cols // 2)) + "U"
    there_and_back = "L" * (cols - 2) + "D" + "R" * (cols - 2) + "D"
    upper_rows = "R" * (cols - 1) + "D" + there_and_back * ((rows - 2) // 2)
    if rows % 2 == 0:
        return upper_rows + "L" * (cols - 1) + "U" * (rows - 1)
    return upper_rows + "DLUL" * (cols // 2) + "U" * (rows - 2)
