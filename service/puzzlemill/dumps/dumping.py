"""Reading a bank as the lines of a dump, from one snapshot of the database."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from itertools import groupby, starmap

import msgspec
from sqlalchemy import Connection, select

from puzzlemill.bank import word_lists
from puzzlemill.bank.banks import BankSnapshot
from puzzlemill.bank.changes import as_ranges
from puzzlemill.bank.jobs import Job, all_jobs
from puzzlemill.bank.puzzles import read_measurements, read_page
from puzzlemill.bank.sets import sets_of
from puzzlemill.bank.tables import batches, deals, edits, feeds, puzzles, turns
from puzzlemill.core.errors import DamagedRecordError, ServiceError
from puzzlemill.core.messages import pack
from puzzlemill.dumps.lines import (
    FORMAT,
    BatchLine,
    CorrectionLine,
    DealLine,
    DigestLine,
    EditLine,
    FeedLine,
    Header,
    JobLine,
    Line,
    PuzzleLine,
    RetiredLine,
    SeedsLine,
    SetLine,
    TurnLine,
    WordListLine,
)
from puzzlemill.generation.attempts import has_capability
from puzzlemill.words.bundled import bundled_with

DAMAGED = msgspec.Raw(b"null")

_PAGE_ROWS = 2000
_IN_PARTS = {"yield_per": 5000}


class RecordsDigest:
    """The hash of a bank's records, which proves that a loaded bank is the one that was dumped."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()
        self.reached = 0
        """The position of the last record that was hashed."""
        self.damaged: list[str] = []

    def over(self, lines: Iterable[PuzzleLine]) -> Iterator[PuzzleLine]:
        """The same lines, hashed as they pass."""
        for line in lines:
            self._hash.update(bytes(line.record) + b"\n")
            self.reached = line.position
            if line.record == DAMAGED:
                self.damaged.append(line.id)
            yield line

    def __str__(self) -> str:
        return self._hash.hexdigest()


def bank_lines(
    connection: Connection,
    snapshot: BankSnapshot,
    seeds_only: bool,
    with_secrets: bool,
    digest: RecordsDigest,
) -> Iterator[Line]:
    jobs = {job.id: job for job in all_jobs(connection, snapshot.name)}
    yield Header(FORMAT, snapshot.name, snapshot.size, seeds_only)
    for name in sorted({each for job in jobs.values() for each in job.word_lists}):
        if not (seeds_only and bundled_with(name)):
            yield _word_list_line(connection, name, snapshot.name)
    yield from map(_job_line, jobs.values())
    stored = digest.over(puzzle_lines(connection, snapshot))
    yield from _as_seeds(stored, jobs) if seeds_only else stored
    yield from _curation_lines(connection, snapshot)
    yield from _queue_lines(connection, snapshot, jobs)
    yield from _reader_lines(connection, snapshot)
    for each in sets_of(connection, snapshot):
        yield SetLine(**asdict(each if with_secrets else replace(each, secret=None)))
    yield DigestLine(str(digest))


def puzzle_lines(connection: Connection, snapshot: BankSnapshot) -> Iterator[PuzzleLine]:
    left = range(1, snapshot.size + 1)
    while left:
        page = read_page(connection, snapshot, left[:_PAGE_ROWS])
        measured = read_measurements(connection, snapshot, left[: page.covered])
        left = left[page.covered :]
        for stored in page.puzzles:
            try:
                record = msgspec.Raw(stored.intact_text())
            except DamagedRecordError:
                record = DAMAGED
            identity = stored.job_id, stored.id, stored.fingerprint
            yield PuzzleLine(stored.position, *identity, *measured[stored.position], record)


def _word_list_line(connection: Connection, digest: str, bank: str) -> WordListLine:
    content = word_lists.fetch(connection, digest)
    if content is None or hashlib.sha256(content).hexdigest() != digest:
        raise ServiceError(f"The database has lost the word list {digest}. Store it again.")
    label = word_lists.labels(connection, bank).get(digest, word_lists.Label())
    return WordListLine(content.decode(), label.filename)


def _job_line(job: Job) -> JobLine:
    values = {name: getattr(job, name) for name in JobLine.__struct_fields__}
    values["reason"] = job.reason and pack(job.reason)
    values["left_out"] = [(each.reason, pack(each.advice), each.words) for each in job.left_out]
    values["warnings"] = list(map(pack, job.warnings))
    return JobLine(**values)


class _Versioned(msgspec.Struct):
    version: int


class _Graded(msgspec.Struct):
    grade: _Versioned


def _as_seeds(lines: Iterable[PuzzleLine], jobs: Mapping[int, Job]) -> Iterator[Line]:
    """Replace each run of a job's puzzles that its seed is sure to give again by its length.

    A job can only be run from its start. So once one of its puzzles is in doubt, the rest of them
    are kept whole too. After a position that has lost its row, every job is in doubt.
    """
    sure = {
        job.id
        for job in jobs.values()
        if not job.loaded and not job.regraded and has_capability(job.kind, job.capability)
    }
    expected = 1

    def seeded_by(line: PuzzleLine) -> int | None:
        nonlocal expected
        if line.position != expected:
            sure.clear()
        elif line.job in sure and _grader_of(line) != jobs[line.job].grader_version:
            sure.remove(line.job)
        expected += 1
        return line.job if line.job in sure else None

    for job_id, run in groupby(lines, seeded_by):
        yield from _whole_or_counted(job_id, run)


def _whole_or_counted(job_id: int | None, run: Iterable[PuzzleLine]) -> Iterable[Line]:
    return run if job_id is None else [SeedsLine(job_id, sum(1 for _ in run))]


def _grader_of(line: PuzzleLine) -> int | None:
    try:
        return msgspec.json.decode(line.record, type=_Graded).grade.version
    except msgspec.DecodeError:
        return None


def _curation_lines(connection: Connection, snapshot: BankSnapshot) -> Iterator[Line]:
    positions = select(puzzles.c.position).filter_by(bank_id=snapshot.id).order_by("position")
    retired = connection.scalars(positions.where(puzzles.c.retired), execution_options=_IN_PARTS)
    yield from (RetiredLine(span[0], span[-1]) for span in as_ranges(retired))
    clues = puzzles.c.corrected_clues
    corrected = positions.add_columns(clues).where(clues.is_not(None))
    yield from starmap(CorrectionLine, connection.execute(corrected, execution_options=_IN_PARTS))


def _queue_lines(
    connection: Connection, snapshot: BankSnapshot, jobs: Mapping[int, Job]
) -> Iterator[Line]:
    for batch in connection.execute(select(batches).order_by(batches.c.digest)).all():
        if jobs.keys() >= set(batch.job_ids):
            yield BatchLine(batch.digest, batch.job_ids)
    queue = select(turns.c.job_id, turns.c["count"]).filter_by(bank_id=snapshot.id)
    yield from starmap(TurnLine, connection.execute(queue.order_by(turns.c.id)).all())


def _reader_lines(connection: Connection, snapshot: BankSnapshot) -> Iterator[Line]:
    """What those who read the bank rely on: feeds, the log of edits, and deals."""
    for line, table in ((FeedLine, feeds), (EditLine, edits), (DealLine, deals)):
        columns = table.c[line.__struct_fields__]
        query = select(*columns).where(table.c.bank_id == snapshot.id).order_by(*table.primary_key)
        yield from starmap(line, connection.execute(query, execution_options=_IN_PARTS))
