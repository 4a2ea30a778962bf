"""SVG and PNG: one picture for each puzzle, with its rules and clues."""

from collections.abc import Callable
from pathlib import Path

from puzzlemill.core.scene import Scene
from puzzlemill.export.context import ExportContext
from puzzlemill.render.svg import as_svg


def write_svg(export: ExportContext, folder: Path) -> None:
    _write(export, folder, "svg", lambda scene: as_svg(scene).encode())


def write_png(export: ExportContext, folder: Path) -> None:
    _write(export, folder, "png", export.typesetter.png)


def _write(
    export: ExportContext, folder: Path, extension: str, render: Callable[[Scene], bytes]
) -> None:
    solved = export.options.solution
    for checked in export.puzzles():
        name = f"{checked.record['id']}{'-solution' if solved else ''}.{extension}"
        (folder / name).write_bytes(render(checked.scene(solved, export.language)))
