"""What a browser needs to mark a maze. It walks the route itself, so it is told no key."""

from puzzlemill.core.question import NoQuestionError
from puzzlemill.engines.maze.graph.model import GraphMaze
from puzzlemill.engines.maze.graph.view import MAX_OUTLINED_CELLS
from puzzlemill.engines.maze.model import Maze, Solution


def on_squares(maze: Maze, solution: Solution) -> dict[str, object]:
    return {"length": solution["length"]}


def on_graphs(maze: GraphMaze, solution: Solution) -> dict[str, object]:
    if maze["size"] > MAX_OUTLINED_CELLS:
        raise NoQuestionError(
            f"Only a square maze can be played with over {MAX_OUTLINED_CELLS:,} cells."
        )
    return {"length": solution["length"]}
