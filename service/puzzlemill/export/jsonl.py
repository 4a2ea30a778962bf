"""JSON Lines: each record with its bank and position, and beside the file, its word lists."""

from pathlib import Path
from typing import BinaryIO

from puzzlemill.bank import word_lists
from puzzlemill.bank.jobs import get_job
from puzzlemill.core.errors import ServiceError
from puzzlemill.export.files import is_stream, whole_file
from puzzlemill.export.run import Run
from puzzlemill.mill.exported import word_list_file
from puzzlemill.mill.opened import Opened


def write(run: Run, file: BinaryIO) -> None:
    """Corrected clues stand beside the puzzle, which has to stay as it is to replay."""
    for entry in run.entries():
        clues = run.corrections and run.correct(Opened(entry.record(), one_of_many=True))
        file.write(entry.line(corrected_clues=clues) if clues else entry.line())


def write_word_lists(run: Run, records: Path) -> None:
    """These are complete before the records appear, so whatever appears will replay."""
    needed = {each for job in run.job_ids for each in run.database.read(get_job, job).word_lists}
    for digest in [] if is_stream(records) else sorted(needed):
        content = run.database.read(word_lists.fetch, digest)
        if content is None:
            raise ServiceError(f"The database has lost the word list {digest}.")
        with whole_file(word_list_file(records, digest)) as words:
            words.write(content)
