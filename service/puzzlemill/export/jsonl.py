"""JSON Lines: each record with its bank and position, and beside the file, its word lists."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from puzzlemill.bank import word_lists
from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import get_job
from puzzlemill.bank.puzzles import Entry
from puzzlemill.core.errors import InputError, ServiceError
from puzzlemill.export.files import whole_file
from puzzlemill.mill.exported import word_list_file


def write_lines(entries: Iterable[Entry], stream: BinaryIO) -> set[int]:
    """Returns the jobs that made the puzzles."""
    job_ids = set()
    for entry in entries:
        stream.write(entry.line())
        job_ids.add(entry.job_id)
    return job_ids


def write_file(database: Database, entries: Iterable[Entry], path: Path) -> None:
    """The word lists are complete before the records appear, so what appears will replay."""
    if path.resolve() == Path(database.url.database or "").resolve():
        raise InputError(f"{path} is the database itself. Name another file.")
    is_stream = path.exists() and not path.is_file()
    with whole_file(path) as file:
        job_ids = write_lines(entries, file)
        needed = {each for job in job_ids for each in database.read(get_job, job).word_lists}
        for digest in [] if is_stream else sorted(needed):
            content = database.read(word_lists.fetch, digest)
            if content is None:
                raise ServiceError(f"The database has lost the word list {digest}.")
            with whole_file(word_list_file(path, digest)) as words:
                words.write(content)
