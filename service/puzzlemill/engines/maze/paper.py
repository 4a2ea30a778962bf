"""A maze on paper, where its route is drawn and no move is ever named."""

from dataclasses import replace
from typing import Any

from puzzlemill.core.language import Language
from puzzlemill.core.paper import OnPaper, Wording
from puzzlemill.core.seams import seam_rule
from puzzlemill.core.surface import Surface
from puzzlemill.engines.maze import drawing, questions
from puzzlemill.engines.maze.graph import drawing as graph_drawing
from puzzlemill.engines.maze.graph.model import AnyMaze
from puzzlemill.engines.maze.model import Solution
from puzzlemill.engines.maze.styles import by_style

_draw = by_style(drawing.draw, graph_drawing.draw)
_draw_solved = by_style(drawing.draw_solved, graph_drawing.draw_solved)

_EXAMPLE_SIZES: dict[str, dict[str, int]] = {
    "circle": {"rows": 3},
    "triangle": {"rows": 4, "cols": 9},
}


def on_paper(maze: AnyMaze, solution: Solution, wording: Wording) -> OnPaper:
    language = wording.language
    rules = [questions.task(maze["style"], language), seam_rule(Surface.of(maze), language)]
    if maze.get("tiling") == "weave":
        rules.append(language.gettext("A path may pass under a bridge, but cannot turn there."))
    return OnPaper(
        puzzle=replace(_draw(maze, language), caption=""),
        answer=replace(_draw_solved(maze, solution, language), caption=""),
        rules=list(filter(None, rules)),
    )


def example(maze: AnyMaze, language: Language) -> dict[str, Any]:
    if maze["style"] == "tiles":
        return {"generator": "obstacles", "rows": 5, "cols": 6}
    tiling = str(maze.get("tiling", "square"))
    return {"tiling": tiling, **_EXAMPLE_SIZES.get(tiling, {"rows": 4, "cols": 6})}
