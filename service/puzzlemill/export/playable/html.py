"""HTML: one file for each puzzle, which plays from a disk with no network."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.export.playable.page import page, playable


@contextmanager
def writer(export: ExportContext, folder: Path) -> Iterator[AddPuzzle]:
    brand = export.options.title or "Puzzlemill"

    def add(stored: StoredPuzzle) -> None:
        checked = export.checked(stored)
        document = page(
            "offline/single.js",
            {"puzzle": playable(checked, export.language)},
            export.language,
            title=f"{export.title_of(checked)} · {brand}",
            brand=brand,
            stands_alone=True,
        )
        (folder / f"{stored.id}.html").write_bytes(document)

    yield add
