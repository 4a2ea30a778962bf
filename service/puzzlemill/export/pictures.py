"""SVG and PNG: one picture a puzzle, with its rules and clues."""

from collections.abc import Callable
from pathlib import Path

from puzzlemill.core.scene import Scene
from puzzlemill.export.run import Run
from puzzlemill.render.svg import as_svg


def write_svg(run: Run, folder: Path) -> None:
    _write(run, folder, "svg", lambda scene: as_svg(scene).encode())


def write_png(run: Run, folder: Path) -> None:
    _write(run, folder, "png", run.typesetter.png)


def _write(run: Run, folder: Path, extension: str, render: Callable[[Scene], bytes]) -> None:
    solved = run.options.solution
    for opened in run.puzzles():
        name = f"{opened.record['id']}{'-solution' if solved else ''}.{extension}"
        (folder / name).write_bytes(render(opened.scene(solved, run.say)))
