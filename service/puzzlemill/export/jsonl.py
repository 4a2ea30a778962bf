"""JSON Lines: each record with its bank and position, and beside the file, its word lists."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from puzzlemill.bank import word_lists
from puzzlemill.bank.jobs import get_jobs
from puzzlemill.bank.puzzles import StoredPuzzle
from puzzlemill.core.errors import ServiceError
from puzzlemill.core.messages import with_options
from puzzlemill.export.context import AddPuzzle, ExportContext
from puzzlemill.export.files import whole_file
from puzzlemill.generation.word_list_files import word_list_file
from puzzlemill.words.bundled import bundled_with

_LISTS_LEFT_OUT = with_options(
    "These records replay only with their word lists. For a zip that has them, use {word_lists}.",
    word_lists=True,
)


@contextmanager
def writer(export: ExportContext, file: BinaryIO) -> Iterator[AddPuzzle]:
    job_ids: set[int] = set()

    def add(stored: StoredPuzzle) -> None:
        # Corrected clues stand beside the puzzle, which has to stay as it is to replay.
        clues = export.corrections and export.checked(stored).corrected_clues
        file.write((stored._replace(corrected_clues=clues) if clues else stored).line())
        job_ids.add(stored.job_id)

    yield add
    jobs = export.database.read(get_jobs, sorted(job_ids))
    digests = sorted({digest for job in jobs for digest in job.word_lists})
    if export.final_path:
        _write_word_lists(export, digests, export.final_path)
    elif not all(map(bundled_with, digests)):
        export.warnings.append(_LISTS_LEFT_OUT)


def _write_word_lists(export: ExportContext, digests: Iterable[str], records: Path) -> None:
    """These are complete before the records appear, so whatever appears will replay."""
    for digest in digests:
        content = export.database.read(word_lists.fetch, digest)
        if content is None:
            raise ServiceError(f"The database has lost the word list {digest}.")
        with whole_file(word_list_file(records, digest)) as words:
            words.write(content)
