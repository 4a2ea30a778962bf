"""Writing the lines of a dump into a new bank."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, insert, update

from puzzlemill.bank import word_lists
from puzzlemill.bank.curating import mark_retired, store_corrections
from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.ids import insert_with_new_id
from puzzlemill.bank.inserting import append_puzzles
from puzzlemill.bank.sets import StoredSet, insert_set
from puzzlemill.bank.tables import banks, batches, deals, edits, feeds, jobs, turns
from puzzlemill.core.messages import unpack
from puzzlemill.dumps.lines import (
    BatchLine,
    CorrectionLine,
    DealLine,
    EditLine,
    FeedLine,
    Header,
    JobLine,
    Line,
    PuzzleLine,
    RetiredLine,
    SetLine,
    TurnLine,
    WordListLine,
)
from puzzlemill.generation.attempts import Candidate
from puzzlemill.generation.left_out import LeftOut
from puzzlemill.words.bundled import bundled_with

_BATCH_ROWS, _BATCH_BYTES = 2000, 8 * 2**20
_TABLES: dict[type, Table] = {FeedLine: feeds, EditLine: edits, DealLine: deals}


class BankWriter:
    """Fills an empty bank, in one transaction or in several."""

    def __init__(self, bank_id: int) -> None:
        self._bank_id = bank_id
        self.job_ids: dict[int, int] = {}
        """Each job's new id, by its id in the dump."""
        self.relinked_sets: list[str] = []
        """The ids of the open sets that got new links, since another bank's sets have theirs."""
        self._kinds: dict[int, str] = {}

    def write(self, connection: Connection, lines: Sequence[Any]) -> None:
        """Write one of the `batched` lists of lines."""
        bank_id = self._bank_id
        match lines[0]:
            case WordListLine():
                for line in lines:
                    word_lists.store_content(connection, line.content.encode(), line.filename)
            case JobLine():
                for line in lines:
                    self._add_job(connection, line)
            case PuzzleLine(position=position, job=job):
                new = list(map(_candidate, lines))
                job_id, kind = self.job_ids[job], self._kinds[job]
                append_puzzles(connection, bank_id, position - 1, job_id, kind, new)
            case RetiredLine():
                spans = [range(line.first_position, line.last_position + 1) for line in lines]
                mark_retired(connection, bank_id, spans, retired=True)
            case CorrectionLine():
                store_corrections(
                    connection, bank_id, {line.position: line.clues for line in lines}
                )
            case BatchLine():
                for line in lines:
                    self._add_batch(connection, line)
            case TurnLine():
                rows = [{"job_id": self.job_ids[line.job], "count": line.count} for line in lines]
                connection.execute(insert(turns).values(bank_id=bank_id), rows)
            case SetLine():
                for line in lines:
                    self._add_set(connection, StoredSet(**msgspec.structs.asdict(line)))
            case FeedLine() | EditLine() | DealLine():
                into = insert(_TABLES[type(lines[0])]).values(bank_id=bank_id)
                connection.execute(into, list(map(msgspec.structs.asdict, lines)))

    def finish(self, connection: Connection, header: Header) -> None:
        sized = update(banks).where(banks.c.id == self._bank_id).values(puzzle_count=header.puzzles)
        connection.execute(sized)

    def _add_job(self, connection: Connection, line: JobLine) -> None:
        for bundled in filter(None, map(bundled_with, line.word_lists)):
            word_lists.store(connection, bundled)
        values = msgspec.structs.asdict(line)
        del values["id"]
        values |= {
            "bank_id": self._bank_id,
            "conditions": values.pop("where"),
            "reason": line.reason and unpack(line.reason),
            "warnings": list(map(unpack, line.warnings)),
            "left_out": [
                LeftOut(why, unpack(advice), words) for why, advice, words in line.left_out
            ],
        }
        self.job_ids[line.id] = insert_with_new_id(connection, jobs, values, at_least=line.id)
        self._kinds[line.id] = line.kind

    def _add_set(self, connection: Connection, stored: StoredSet) -> None:
        if not insert_set(connection, self._bank_id, stored):
            insert_set(connection, self._bank_id, stored.with_new_link())
            if not stored.withdrawn:
                self.relinked_sets.append(stored.id)

    def _add_batch(self, connection: Connection, line: BatchLine) -> None:
        """Its digest covers the bank's name. A copy under another name must not take its place."""
        job_ids = [self.job_ids[job] for job in line.jobs]
        add = dialect_of(connection).insert(batches).on_conflict_do_nothing()
        connection.execute(add, {"digest": line.digest, "job_ids": job_ids})


def batched(lines: Iterable[Line]) -> Iterator[list[Any]]:
    """Lists of lines of one type. A list of puzzles is of one job, and has no gap."""
    batch: list[Line] = []
    size = 0
    for line in lines:
        is_full = len(batch) == _BATCH_ROWS or size > _BATCH_BYTES
        if batch and (is_full or not _continues(batch[-1], line)):
            yield batch
            batch, size = [], 0
        batch.append(line)
        size += len(line.record) if isinstance(line, PuzzleLine) else 0
        size += len(line.content) if isinstance(line, WordListLine) else 0
    if batch:
        yield batch


def _continues(last: Line, line: Line) -> bool:
    if isinstance(last, PuzzleLine) and isinstance(line, PuzzleLine):
        return (line.job, line.position) == (last.job, last.position + 1)
    return type(last) is type(line)


def _candidate(line: PuzzleLine) -> Candidate:
    record = bytes(line.record).decode()
    return Candidate(line.id, line.fingerprint, line.difficulty, record, line.measurements)
