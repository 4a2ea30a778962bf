"""A snake puzzle in characters."""

from collections.abc import Mapping, Sequence

from puzzlemill.core.seams import lettered_board
from puzzlemill.core.surface import MOVES, Cell, Surface
from puzzlemill.engines.snake.model import Snake, gates_of, moves_through

LEGEND = "@ is the head, < > ^ v the body, # a wall."


def sketch(
    snake: Snake,
    pose: Sequence[Cell],
    numbers: Mapping[Cell, Sequence[int]],
    marks: Mapping[Cell, str] | None = None,
) -> list[str]:
    """The board in characters: `@` is the head, and each other segment points towards it."""
    surface = Surface.of(snake)
    pointers = (">v<^"[MOVES.index(move) ^ 2] for move in moves_through(surface, pose))
    symbols = dict.fromkeys(snake["walls"], "#") | dict(zip(pose, ["@", *pointers], strict=True))
    symbols |= marks or {}
    for cell, here in numbers.items():
        symbols[cell] = f"{symbols.get(cell, '')}{here[0]}{'+' * (len(here) > 1)}"
    return lettered_board(surface, symbols, gates_of(snake))


def target_sketch(snake: Snake) -> list[str]:
    return ["", "Outline:", *sketch(snake, snake["target"], {})] if snake["target"] else []
