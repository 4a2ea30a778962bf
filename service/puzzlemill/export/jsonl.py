"""JSON Lines: each record with its bank and position, and beside the file, its word lists."""

from pathlib import Path
from typing import BinaryIO

from puzzlemill.bank import word_lists
from puzzlemill.bank.jobs import get_job
from puzzlemill.core.errors import ServiceError
from puzzlemill.export.context import ExportContext
from puzzlemill.export.files import is_stream, whole_file
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.exported import word_list_file


def write(export: ExportContext, file: BinaryIO) -> None:
    """Corrected clues stand beside the puzzle, which has to stay as it is to replay."""
    for stored in export.stored_puzzles():
        clues = export.corrections and export.correct(
            CheckedPuzzle(stored.record(), one_of_many=True)
        )
        file.write(stored.line(corrected_clues=clues) if clues else stored.line())


def write_word_lists(export: ExportContext, records: Path) -> None:
    """These are complete before the records appear, so whatever appears will replay."""
    needed = {
        each for job in export.job_ids for each in export.database.read(get_job, job).word_lists
    }
    for digest in [] if is_stream(records) else sorted(needed):
        content = export.database.read(word_lists.fetch, digest)
        if content is None:
            raise ServiceError(f"The database has lost the word list {digest}.")
        with whole_file(word_list_file(records, digest)) as words:
            words.write(content)
