"""Adding the records of an export to a bank.

Every puzzle has a job, which holds its design and names its word lists. Loaded records get one for
each design, marked `loaded` and always `done`.
"""

import pickle
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import IO, Any, NamedTuple, TypedDict

from sqlalchemy import Connection

from puzzlemill.bank import word_lists
from puzzlemill.bank.banks import locked_bank, open_bank
from puzzlemill.bank.curating import correct_clues, set_retired
from puzzlemill.bank.dialects import dialect_of
from puzzlemill.bank.ids import insert_with_new_id
from puzzlemill.bank.inserting import append_puzzles
from puzzlemill.bank.jobs import change_job, jobs_where
from puzzlemill.bank.submit import design_columns
from puzzlemill.bank.tables import jobs
from puzzlemill.core.errors import MismatchError
from puzzlemill.core.record import digest_of, plain, shaped
from puzzlemill.core.sources import Attachment, Sources
from puzzlemill.generation.attempts import Candidate, candidate
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.conditions import Condition
from puzzlemill.generation.measurements import measure
from puzzlemill.generation.replay import Replayer

_BATCH_ROWS = 500


class _Curation(TypedDict, total=False):
    retired: bool
    corrected_clues: dict[str, str]


class _Replayed(NamedTuple):
    design_digest: str
    candidate: Candidate
    retired: bool
    corrected_clues: dict[str, str]


class Import:
    """Every record is replayed into `spool` before any is stored, so a bad one stops them all."""

    def __init__(self, sources: Sources, spool: IO[bytes]) -> None:
        self.count = 0
        self._replayer, self._spool = Replayer(sources), spool
        self._designs: dict[str, dict[str, Any]] = {}
        self._word_lists: dict[str, Attachment] = {}

    def replay(self, where: str, value: object) -> None:
        """Take in an export line, or a bare kind and recipe."""
        record, mismatch = self._replayer.replay_line(value)
        if mismatch or not record:
            raise MismatchError(f"{where} does not replay. {mismatch} Nothing was loaded.")
        design = self._replayer.design_of(record["kind"], record["recipe"])
        columns = design_columns(design)
        self._designs[digest := digest_of(["loaded", columns])] = columns
        self._word_lists |= {each.digest: each for each in design.params.attachments()}
        curation, clues = shaped(value, _Curation, "an export line"), {}
        if given := curation.get("corrected_clues"):
            checked = CheckedPuzzle(plain(record), one_of_many=True)
            checked.correct_clues(given)
            clues = checked.corrected_clues
        sound = candidate(design, record, measure(record, design.engine))
        pickle.dump(_Replayed(digest, sound, curation.get("retired", False), clues), self._spool)
        self.count += 1

    def store(self, connection: Connection, bank: str) -> int:
        """Add those that are new to the bank, which may be new itself, and return how many."""
        before = open_bank(connection, bank).size
        for digest in sorted(self._word_lists):
            word_lists.store(connection, self._word_lists[digest])
        for digest, run in groupby(self._replayed(), lambda each: each.design_digest):
            while batch := list(islice(run, _BATCH_ROWS)):
                self._store_batch(connection, bank, digest, batch)
        return locked_bank(connection, bank).size - before

    def _replayed(self) -> Iterator[_Replayed]:
        self._spool.seek(0)
        return (pickle.load(self._spool) for _ in range(self.count))

    def _store_batch(
        self, connection: Connection, bank: str, digest: str, batch: Sequence[_Replayed]
    ) -> None:
        snapshot = locked_bank(connection, bank)
        sought = [each.candidate.fingerprint for each in batch]
        known = dialect_of(connection).known_fingerprints(connection, snapshot.id, sought)
        new = []
        for each in batch:
            if each.candidate.fingerprint not in known:
                known.add(each.candidate.fingerprint)
                new.append(each)
        if not new:
            return
        job_id = self._grow_job(connection, snapshot.id, digest, len(new))
        candidates, kind = [each.candidate for each in new], self._designs[digest]["kind"]
        append_puzzles(connection, snapshot.id, snapshot.size, job_id, kind, candidates)
        placed = dict(enumerate(new, snapshot.size + 1))
        if retired := tuple(at for at, each in placed.items() if each.retired):
            set_retired(connection, bank, [Condition("position", "=", retired)], retired=True)
        clues = {at: each.corrected_clues for at, each in placed.items() if each.corrected_clues}
        correct_clues(connection, snapshot, {at: (None, each) for at, each in clues.items()})

    def _grow_job(self, connection: Connection, bank_id: int, digest: str, more: int) -> int:
        counters = ("count", "stored", "attempts")
        for job in jobs_where(connection, jobs.c.bank_id == bank_id, jobs.c.digest == digest):
            change_job(connection, job, **dict.fromkeys(counters, job.stored + more))
            return job.id
        values = self._designs[digest] | dict.fromkeys(counters, more)
        values |= {"bank_id": bank_id, "digest": digest, "design_digest": digest}
        values |= {"loaded": True, "state": "done", "seed": 0, "patience": 0}
        return insert_with_new_id(connection, jobs, values)
