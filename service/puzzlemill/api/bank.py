"""A bank of puzzles, from Python."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Self, TypeAlias

from puzzlemill.core.messages import as_keyword
from puzzlemill.core.record import Difficulty, Record
from puzzlemill.core.results import as_json
from puzzlemill.core.warnings import log_warnings
from puzzlemill.generation.request import (
    JobRequest,
    WaitOptions,
    read_batch,
    read_jobs,
    read_workers,
)
from puzzlemill.generation.selection import Selection
from puzzlemill.services import banks, exports, jobs, puzzles, word_lists
from puzzlemill.services.banks import Mismatch
from puzzlemill.services.exports import ExportRequest, Report
from puzzlemill.services.jobs import Job
from puzzlemill.services.steps import finish
from puzzlemill.services.store import Store
from puzzlemill.words.finding import ListOptions

OnProgress: TypeAlias = Callable[[Job], object] | None
"""Called with a job several times a second while it is waited for, and when it ends."""


class Bank:
    """A named bank in a database. Whatever is not given comes from the `PUZZLEMILL_` variables.

    >>> bank = Bank("puzzles.db")
    >>> bank.generate("maze", count=100, seed=1, surface="mobius")
    >>> [record["id"] for record in bank]
    """

    def __init__(
        self, db: str | os.PathLike[str] | None = None, bank: str | None = None, **settings: Any
    ) -> None:
        self._store = Store.open(db=db, bank=bank, **settings)
        self._address = str(self._store)
        self.name = self._store.settings.bank
        self._bank_of_job: dict[int, str] = {}
        """For each job that this object queued, the bank that its request named."""

    def generate(self, kind: str, count: int, *, progress: OnProgress = None, **job: Any) -> Job:
        """Queue a job and wait for it. The keywords are `generate`'s flags, with `_` for `-`.

        A job that ends short or fails raises nothing: see its `state` and `reason`.
        """
        given = {"kind": kind, "count": count, **job}
        request = JobRequest.read(given, {"bank": self.name}, self._store.sources)
        return self._run([request], progress)[0]

    def batch(
        self,
        batch: str | os.PathLike[str] | Sequence[Mapping[str, Any]],
        *,
        progress: OnProgress = None,
        **waiting: Any,
    ) -> list[Job]:
        """The same for every job of a batch file, or of a list. One bad job stops them all."""
        sources = self._store.sources
        defaults = WaitOptions.parse(waiting, sources).as_given() | {"bank": self.name}
        if isinstance(batch, str | os.PathLike):
            return self._run(read_batch(Path(batch), defaults, sources), progress)
        return self._run(read_jobs(batch, defaults, sources), progress)

    def resume(self, workers: int | None = None, progress: OnProgress = None) -> list[Job]:
        """Carry on this bank's unfinished jobs."""
        unfinished = jobs.unfinished_jobs(self._store, self.name)
        return finish(jobs.resume_jobs(self._store, unfinished, read_workers(workers)), progress)

    def jobs(self) -> list[Job]:
        """This bank's jobs, oldest first."""
        return jobs.list_jobs(self._store, self.name)

    def job(self, job_id: int) -> Job:
        """A job as it stands now: one of this bank's, or one that this object queued elsewhere."""
        return jobs.get_job(self._store, self._bank_of_job.get(job_id, self.name), job_id)

    def cancel(self, job_id: int) -> Job:
        """Stop such a job, keeping what it has stored."""
        return jobs.cancel_job(self._store, self._bank_of_job.get(job_id, self.name), job_id)

    def puzzles(
        self,
        kind: str | None = None,
        difficulty: Difficulty | None = None,
        after: int = 0,
        limit: int | None = None,
    ) -> Iterator[Record]:
        """Records in position order, read a page at a time."""
        given = {"kind": kind, "difficulty": difficulty, "after": after, "limit": limit}
        found = puzzles.list_puzzles(self._store, self.name, Selection.take(given))
        return (stored.record() for stored in found)

    def get(self, puzzle_id: str) -> Record:
        """A stored record. Raises `NotFoundError` if this bank has none with that id."""
        return puzzles.get_puzzle(self._store, self.name, puzzle_id).record()

    def retire(self, puzzle_id: str) -> None:
        """Withdraw a puzzle. It keeps its position, and still replays."""
        puzzles.retire_puzzle(self._store, self.name, puzzle_id)

    def replay(self, puzzle_id: str) -> Record:
        """Make a stored puzzle again. Raises `MismatchError` if the two differ."""
        stored = puzzles.get_puzzle(self._store, self.name, puzzle_id)
        return puzzles.replay_puzzle(self._store, stored)

    def verify(self, workers: int | None = None) -> list[Mismatch]:
        """Replay and check every puzzle, and return those that differ."""
        return finish(banks.verify_bank(self._store, self.name, read_workers(workers))).mismatches

    def export(
        self, out: str | os.PathLike[str] | BinaryIO, format: str | None = None, **flags: Any
    ) -> Report:
        """Write a file or folder. The keywords are `export`'s flags, with `_` for `-`.

        For jsonl and csv, `out` may also be an open binary file, or "-" for standard output.
        """
        request = ExportRequest.read(out, flags | ({"format": format} if format else {}))
        exported = finish(exports.export_bank(self._store, self.name, request))
        log_warnings(exported.warnings)
        return exported.report

    def store_words(self, words: object, **flags: Any) -> dict[str, Any]:
        """Store a word list, and describe it. A job may then give its `hash` as `words`."""
        options = ListOptions.parse(flags, self._store.sources)
        stored = word_lists.store_word_list(self._store, words, options)
        description: dict[str, Any] = as_json(stored, as_keyword)
        return description

    def word_lists(self) -> list[dict[str, Any]]:
        """A description of each bundled list, and of each that the database has stored."""
        found = word_lists.list_word_lists(self._store).word_lists
        return [as_json(each, as_keyword) for each in found]

    def close(self) -> None:
        self._store.close()

    def _run(self, requests: Sequence[JobRequest], progress: OnProgress) -> list[Job]:
        queued = jobs.submit_jobs(self._store, requests)
        for job in queued:
            self._bank_of_job[job.id] = job.bank
            log_warnings(job.warnings)
        return finish(jobs.run_jobs(self._store, requests, queued), progress)

    def __iter__(self) -> Iterator[Record]:
        return self.puzzles()

    def __len__(self) -> int:
        return banks.bank_size(self._store, self.name) or 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Bank {self.name!r} in {self._address}>"
