"""Making a damaged record again from its job's seed, with nothing of the record to go on."""

from collections.abc import Iterable
from contextlib import suppress

from sqlalchemy import Connection

from puzzlemill.bank import selecting
from puzzlemill.bank.banks import BankSnapshot
from puzzlemill.bank.curating import restore_record
from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import Job, get_job
from puzzlemill.bank.puzzles import StoredPuzzle, read_all
from puzzlemill.bank.word_lists import sources_in
from puzzlemill.core.errors import InputError, NoPuzzleError
from puzzlemill.generation.attempts import Candidate, candidate
from puzzlemill.generation.conditions import Condition
from puzzlemill.generation.design import Designs
from puzzlemill.generation.measurements import measure


def repair_puzzles(
    database: Database, snapshot: BankSnapshot, positions: Iterable[int]
) -> dict[int, str]:
    """Repair what can be repaired of these rising positions, and return each one's id by position.

    A loaded record cannot be, nor one whose generator or word list is missing.
    """
    designs, repaired = Designs(sources_in(database)), {}
    next_attempt: dict[int, int] = {}
    for position in positions:
        for stored in database.read(read_all, snapshot, [position]):
            job = database.read(get_job, stored.job_id)
            # A job's nth puzzle came from its nth attempt or a later one.
            first = max(database.read(_count_earlier, job, position), next_attempt.get(job.id, 0))
            if found := _search(designs, job, stored, first):
                attempt, sound = found
                database.write(restore_record, snapshot, position, job, sound)
                repaired[position], next_attempt[job.id] = stored.id, attempt + 1
    return repaired


def _count_earlier(connection: Connection, job: Job, position: int) -> int:
    conditions = [Condition("job", "=", (job.id,)), Condition("position", "<", (position,))]
    return selecting.count(connection, selecting.matching(job.bank_id, conditions))


def _search(
    designs: Designs, job: Job, stored: StoredPuzzle, first: int
) -> tuple[int, Candidate] | None:
    """The attempt that gives a puzzle with the stored id, and that puzzle."""
    if job.loaded:
        return None
    try:
        design = designs.get(job.kind, job.generator, job.generator_version, job.params)
    except InputError:
        return None
    for attempt in range(first, job.attempts):
        with suppress(NoPuzzleError):
            record = design.make(job.spec.seed(attempt))
            if record["id"] == stored.id:
                return attempt, candidate(design, record, measure(record, design.engine))
    return None
