"""Choosing between the code for square mazes and for graph mazes, by a maze's `style`.

Square mazes keep their own code, because released seeds depend on it and it is quicker.
"""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from puzzlemill.engines.maze import model
from puzzlemill.engines.maze.graph import model as graph_model
from puzzlemill.engines.maze.graph import view as graph_view
from puzzlemill.engines.maze.graph.model import AnyMaze

_Rest = ParamSpec("_Rest")
_Result = TypeVar("_Result")


def by_style(
    on_squares: Callable[Concatenate[Any, _Rest], _Result],
    on_graphs: Callable[Concatenate[Any, _Rest], _Result],
) -> Callable[Concatenate[Any, _Rest], _Result]:
    """One function of a maze, or of a player's view of one, from its two forms."""

    def either(maze: Any, /, *rest: _Rest.args, **named: _Rest.kwargs) -> _Result:
        return (on_graphs if maze["style"] == "graph" else on_squares)(maze, *rest, **named)

    return either


def read(value: object) -> AnyMaze:
    is_graph = isinstance(value, dict) and value.get("style") == "graph"
    return graph_model.read(value) if is_graph else model.read(value)


def view(maze: AnyMaze) -> model.Maze | graph_view.GraphView:
    """Its return type is published as the view's JSON Schema."""
    return graph_view.view(maze) if maze["style"] == "graph" else model.view(maze)
