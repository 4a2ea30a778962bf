"""What a browser needs to mark a snake. It plays the route itself, so it is told no key."""

from puzzlemill.engines.snake.model import Snake, Solution


def mark_scheme(snake: Snake, solution: Solution) -> dict[str, object]:
    return {"length": solution["length"], "optimal": solution["optimal"]}
