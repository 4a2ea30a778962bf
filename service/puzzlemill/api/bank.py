"""A bank of puzzles, from Python."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Self, TypeAlias

from puzzlemill.api.output import destination
from puzzlemill.bank import jobs, puzzles
from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import Job
from puzzlemill.bank.puzzles import Selection, StoredPuzzle
from puzzlemill.bank.submit import submit
from puzzlemill.bank.word_lists import sources_in
from puzzlemill.core.errors import NotFoundError
from puzzlemill.core.record import Difficulty, Record
from puzzlemill.core.settings import Settings
from puzzlemill.dispatch.follow import follow, start_and_follow
from puzzlemill.dispatch.verify import Mismatch, verify
from puzzlemill.export.context import Report
from puzzlemill.export.exporting import export
from puzzlemill.export.options import ExportOptions
from puzzlemill.generation.design import random_seed
from puzzlemill.generation.replay import Replayer
from puzzlemill.generation.request import (
    JobRequest,
    WaitOptions,
    read_batch,
    read_jobs,
    read_workers,
)

Progress: TypeAlias = Callable[[Job], object] | None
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
        self._database = Database(Settings.load(db=db, bank=bank, **settings))
        self.name = self._database.settings.bank
        self._sources = sources_in(self._database, Path())

    def generate(self, kind: str, count: int, *, progress: Progress = None, **job: Any) -> Job:
        """Queue a job and wait for it. The keywords are `generate`'s flags, with `_` for `-`.

        A job that ends short or fails raises nothing: see its `state` and `reason`.
        """
        request = JobRequest.read(
            {"kind": kind, "count": count, **job}, {"bank": self.name}, self._sources
        )
        return self._run([request], progress)[0]

    def batch(
        self,
        batch: str | os.PathLike[str] | Sequence[Mapping[str, Any]],
        *,
        progress: Progress = None,
        **waiting: Any,
    ) -> list[Job]:
        """The same for every job of a batch file, or of a list. One bad job stops them all."""
        defaults = WaitOptions.parse(waiting, self._sources).as_given() | {"bank": self.name}
        if isinstance(batch, str | os.PathLike):
            return self._run(read_batch(Path(batch), defaults, self._sources), progress)
        return self._run(read_jobs(batch, defaults, self._sources), progress)

    def resume(self, workers: int | None = None, progress: Progress = None) -> list[Job]:
        """Carry on this bank's unfinished jobs."""
        unfinished = [job for job in self.jobs() if job.is_open]
        for job in follow(
            self._database, [(job, job.count) for job in unfinished], read_workers(workers)
        ):
            if progress:
                progress(job)
        return [self.job(job.id) for job in unfinished]

    def jobs(self) -> list[Job]:
        """This bank's jobs, oldest first."""
        return self._database.read(jobs.all_jobs, self.name)

    def job(self, job_id: int) -> Job:
        """One of this bank's jobs, as it stands now."""
        job = self._database.read(jobs.get_job, job_id)
        if job.bank != self.name:
            raise NotFoundError(f"Job {job_id} is in the bank {job.bank!r}, not in {self.name!r}.")
        return job

    def cancel(self, job_id: int) -> Job:
        """Stop one of this bank's jobs, keeping what it has stored."""
        return self._database.write(jobs.cancel, self.job(job_id).id)

    def puzzles(
        self,
        kind: str | None = None,
        difficulty: Difficulty | None = None,
        after: int = 0,
        limit: int | None = None,
    ) -> Iterator[Record]:
        """Records in position order, read a page at a time."""
        given = {"kind": kind, "difficulty": difficulty, "after": after, "limit": limit}
        selection, snapshot = (
            Selection.take(given),
            self._database.read(puzzles.find_bank, self.name),
        )
        return map(
            StoredPuzzle.record,
            puzzles.stored_puzzles(self._database, snapshot, selection) if snapshot else [],
        )

    def get(self, puzzle_id: str) -> Record:
        """A stored record. Raises `NotFoundError` if this bank has none with that id."""
        return self._database.read(puzzles.get_puzzle, self.name, puzzle_id).record()

    def retire(self, puzzle_id: str) -> None:
        """Withdraw a puzzle. It keeps its position, and still replays."""
        self._database.write(puzzles.retire, self.name, puzzle_id)

    def replay(self, puzzle_id: str) -> Record:
        """Make a stored puzzle again. Raises `MismatchError` if the two differ."""
        return Replayer(self._sources).confirm(self.get(puzzle_id))

    def verify(self, workers: int | None = None) -> list[Mismatch]:
        """Replay and check every puzzle, and return those that differ."""
        snapshot = self._database.read(puzzles.get_bank, self.name)
        parts = verify(self._database.settings, snapshot, read_workers(workers))
        return [mismatch for part in parts for mismatch in part.mismatches]

    def export(
        self, out: str | os.PathLike[str] | BinaryIO, format: str | None = None, **flags: Any
    ) -> Report:
        """Write a file or folder. The keywords are `export`'s flags, with `_` for `-`.

        For jsonl and csv, `out` may also be an open binary file, or "-" for standard output.
        """
        selection = Selection.take(flags)
        options = ExportOptions.parse(flags | ({"format": format} if format else {}), self._sources)
        return export(self._database, destination(out), selection, options, self._sources)

    def close(self) -> None:
        self._database.close()

    def _run(self, requests: Sequence[JobRequest], progress: Progress) -> list[Job]:
        queued = self._database.write(submit, requests, random_seed())
        for job in start_and_follow(self._database, requests, queued):
            if progress:
                progress(job)
        return [self._database.read(jobs.get_job, job.id) for job in queued]

    def __iter__(self) -> Iterator[Record]:
        return self.puzzles()

    def __len__(self) -> int:
        snapshot = self._database.read(puzzles.find_bank, self.name)
        return snapshot.size if snapshot else 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Bank {self.name!r} in {self._database}>"
