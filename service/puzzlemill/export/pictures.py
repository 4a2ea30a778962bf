"""SVG and PNG: one picture for each puzzle, with its rules and clues."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.scene import Scene
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.render.svg import as_svg


def svg_writer(export: ExportContext, folder: Path) -> AbstractContextManager[AddPuzzle]:
    return _writer(export, folder, "svg", lambda scene: as_svg(scene).encode())


def png_writer(export: ExportContext, folder: Path) -> AbstractContextManager[AddPuzzle]:
    return _writer(export, folder, "png", export.painter.png)


@contextmanager
def _writer(
    export: ExportContext, folder: Path, extension: str, render: Callable[[Scene], bytes]
) -> Iterator[AddPuzzle]:
    solved = export.options.solution

    def add(stored: StoredPuzzle) -> None:
        scene = export.checked(stored).scene(solved, export.language)
        name = f"{stored.id}{'-solution' if solved else ''}.{extension}"
        (folder / name).write_bytes(render(scene))

    yield add
