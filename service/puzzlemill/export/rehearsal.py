"""Finding which puzzles a format would skip, without making its files.

Only a writer knows what it cannot take, so the writer itself is run: in a scratch folder, with no
picture rasterised, and abandoned before it completes its files.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from puzzlemill.core.scene import Scene
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.export.destination import Destination, writing
from puzzlemill.export.formats import Format
from puzzlemill.render.painter import Painter


class _BlankPictures(Painter):
    def png(self, scene: Scene) -> bytes:
        return b""


class Rehearsal(ExportContext):
    @cached_property
    def painter(self) -> Painter:
        return _BlankPictures(self.typesetter)

    @contextmanager
    def writer(self, format: Format) -> Iterator[AddPuzzle]:
        with (
            TemporaryDirectory(prefix="puzzlemill-") as folder,
            suppress(_AbandonedError),
            writing(self, format, Destination(Path(folder, format.name))) as add,
        ):
            yield add
            raise _AbandonedError


class _AbandonedError(Exception):
    """Leaves a writer's block without letting it finish."""
