"""A bank of puzzles, from Python."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Self, TypeAlias

import msgspec

from puzzlemill.core.messages import as_keyword
from puzzlemill.core.record import Difficulty, Record
from puzzlemill.core.results import as_json
from puzzlemill.core.sources import Sources, users_path
from puzzlemill.core.warnings import log_warnings
from puzzlemill.generation.left_out import as_warnings
from puzzlemill.generation.request import (
    JobRequest,
    WaitOptions,
    read_batch,
    read_jobs,
    read_workers,
)
from puzzlemill.generation.selection import Filters, Selection
from puzzlemill.services import (
    banks,
    curating,
    deals,
    dumps,
    exports,
    jobs,
    keys,
    list_readings,
    puzzles,
    sets,
    word_lists,
)
from puzzlemill.services.banks import Mismatch
from puzzlemill.services.books import BookRequest, make_book
from puzzlemill.services.changes import ChangesOptions, all_changes
from puzzlemill.services.exports import ExportRequest, Report
from puzzlemill.services.jobs import Job
from puzzlemill.services.keys import Key, KeyOptions, NewKey, Role
from puzzlemill.services.sets import CodeFormat, PuzzleSet, SetRequest
from puzzlemill.services.steps import finish
from puzzlemill.services.store import Store
from puzzlemill.words.finding import ListOptions
from puzzlemill.words.options import ReadingOptions

OnProgress: TypeAlias = Callable[[Job], object] | None
"""Called with a job several times a second while it is waited for, and when it ends."""

Where: TypeAlias = str | Sequence[str] | None
Ids: TypeAlias = str | Iterable[str] | None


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
        self._chosen_name = self._store.settings.named_bank
        """None while `name` is only the default, which a dump's own name may replace."""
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
            return self._run(read_batch(users_path(batch), defaults, sources), progress)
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
        *,
        where: Where = None,
        order: str | None = None,
    ) -> Iterator[Record]:
        """Records in position order, or in the `order` given, read a page at a time."""
        given = {"kind": kind, "difficulty": difficulty, "after": after, "limit": limit}
        selection = Selection.take(given | {"where": where, "order": order})
        return puzzles.list_records(self._store, self.name, selection)

    def summaries(self, **flags: Any) -> list[dict[str, Any]]:
        """What `list --json` prints, with each puzzle's job and measures, but with no limit."""
        selection = Selection.parse(flags, Sources())
        if banks.bank_size(self._store, self.name) is None:
            return []
        page = puzzles.list_summaries(self._store, self.name, selection)
        log_warnings(page.warnings)
        return list(map(_as_dict, page.puzzles))

    def get(self, puzzle_id: str) -> Record:
        """A stored record. Raises `NotFoundError` if this bank has none with that id."""
        return puzzles.get_puzzle(self._store, self.name, puzzle_id).record()

    def retire(self, puzzle_id: Ids = None, *more_ids: str, **filters: Any) -> int:
        """Withdraw puzzles by id, by `kind`, `difficulty` and `where`, or both. Returns how many.

        They keep their positions, and still replay.
        """
        chosen = _chosen(puzzle_id, more_ids, filters)
        return curating.set_retired(self._store, self.name, chosen, retired=True).changed

    def unretire(self, puzzle_id: Ids = None, *more_ids: str, **filters: Any) -> int:
        """Bring retired puzzles back, chosen in the same way. Returns how many."""
        chosen = _chosen(puzzle_id, more_ids, filters)
        return curating.set_retired(self._store, self.name, chosen, retired=False).changed

    def correct(self, clues: object, **flags: Any) -> int:
        """Store a word list's clues for the selected crosswords. Returns how many changed."""
        filters, options = Filters.take(flags), ListOptions.parse(flags, Sources())
        edited = finish(curating.correct_clues(self._store, self.name, clues, options, filters))
        log_warnings(edited.warnings)
        return edited.changed

    def changes(
        self, after: str | None = None, limit: int | None = None
    ) -> Iterator[dict[str, Any]]:
        """Each change after a cursor, oldest first, as its `cursor`, `type` and `puzzle`."""
        options = ChangesOptions.take({"after": after or "0", "limit": limit})
        for page in all_changes(self._store, self.name, options):
            log_warnings(page.warnings)
            yield from map(msgspec.json.decode, page.lines)

    def deal(self, count: int = 1, **flags: Any) -> list[Record]:
        """Puzzles that `player` has not had. Raises `TooFewPuzzlesError` if too few are left."""
        request = deals.DealRequest.parse({"count": count, **flags}, Sources())
        dealt = deals.deal(self._store, self.name, request)
        log_warnings(dealt.warnings)
        return list(map(msgspec.json.decode, dealt.lines))

    def dump(
        self, out: str | os.PathLike[str] | BinaryIO, seeds_only: bool = False
    ) -> dict[str, Any]:
        """Write the whole bank to one file. Returns what `dump --json` prints."""
        options = dumps.DumpOptions.take({"seeds_only": seeds_only})
        dumped = finish(dumps.dump_bank(self._store, self.name, out, options))
        log_warnings(dumped.warnings)
        return _as_dict(dumped)

    def load(
        self, file: str | os.PathLike[str], *words: object, workers: int | None = None, **flags: Any
    ) -> dict[str, Any]:
        """Build this bank from a dump, or add an export's records, which may need `words`.

        A `Bank` that was given no name takes the dump's. Returns what `load --json` prints.
        Keywords such as `clue_column` say how the lists' files are read.
        """
        name, reading = self._chosen_name, ReadingOptions.parse(flags, Sources())
        path, processes = users_path(file), read_workers(workers)
        loaded = finish(dumps.load_file(self._store, name, path, words, processes, reading))
        self.name = self._chosen_name = loaded.bank
        log_warnings(loaded.warnings)
        return _as_dict(loaded)

    def delete_bank(self) -> None:
        """Remove this bank and all that belongs to it. That cannot be undone."""
        banks.delete_bank(self._store, self.name)

    def replay(self, puzzle_id: str) -> Record:
        """Make a stored puzzle again. Raises `MismatchError` if the two differ."""
        stored = puzzles.get_puzzle(self._store, self.name, puzzle_id)
        return puzzles.replay_puzzle(self._store, stored)

    def verify(self, workers: int | None = None, *, repair: bool = False) -> list[Mismatch]:
        """Replay and check every puzzle, and return those that differ and were not repaired."""
        steps = banks.verify_bank(self._store, self.name, read_workers(workers), repair)
        return finish(steps).mismatches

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

    def book(
        self, book: str | os.PathLike[str] | Mapping[str, Any], out: str | os.PathLike[str]
    ) -> dict[str, Any]:
        """Write the PDF of a book file, or of its keys. Returns what `book --json` prints.

        A chapter that names no bank takes its puzzles from this one.
        """
        made = finish(make_book(self._store, self.name, BookRequest.read(book, out)))
        log_warnings(made.warnings)
        return _as_dict(made)

    def store_words(self, words: object, **flags: Any) -> dict[str, Any]:
        """Store a word list, and describe it. A job may then give its `hash` as `words`."""
        options = ListOptions.parse(flags, self._store.sources)
        return _as_dict(word_lists.store_word_list(self._store, words, options))

    def word_lists(self) -> list[dict[str, Any]]:
        """A description of each bundled list, and of each that the database has stored."""
        found = word_lists.list_word_lists(self._store).word_lists
        return list(map(_as_dict, found))

    def add_set(self, **flags: Any) -> PuzzleSet:
        """Share the selected puzzles by one `link`. The keywords are the flags of `sets add`."""
        made = sets.add_set(self._store, self.name, SetRequest.parse(flags, Sources()))
        log_warnings(made.warnings)
        return made

    def list_sets(self) -> list[PuzzleSet]:
        """This bank's sets, oldest first, withdrawn ones too."""
        if banks.bank_size(self._store, self.name) is None:
            return []
        return sets.list_sets(self._store, self.name)

    def qr_code(self, set_id: str, format: CodeFormat = "png") -> bytes:
        """The QR code of a set's link, as the content of a `png` or `svg` file."""
        shared = sets.get_set(self._store, self.name, set_id)
        log_warnings(shared.warnings)
        return sets.draw_code(shared, format)

    def withdraw_set(self, set_id: str) -> PuzzleSet:
        """Close a set for good, by its id or its link."""
        return sets.withdraw_set(self._store, self.name, set_id)

    def read_words(self, file: str | os.PathLike[str], **flags: Any) -> dict[str, Any]:
        """How a word list's file is read, with its first entries or its `refusal`."""
        options = ListOptions.parse(flags, Sources())
        return _as_dict(list_readings.show_reading(self._store, Path(file), options))

    def remove_words(self, digest: str) -> dict[str, Any]:
        """Remove a stored list by its hash. Raises `InUseError` if a job uses it."""
        return _as_dict(word_lists.remove_word_list(self._store, digest))

    def add_key(self, role: Role, *, all_banks: bool = False, label: str | None = None) -> NewKey:
        """A key for the HTTP API, tied to this bank unless `all_banks`. Keep its `token`."""
        options = KeyOptions.take({"role": role, "label": label})
        return keys.add_key(self._store, None if all_banks else self.name, options)

    def list_keys(self) -> list[Key]:
        """Every key of the database, oldest first."""
        return keys.list_keys(self._store, None)

    def remove_key(self, key: str) -> Key:
        """Remove a key by its id or its token."""
        return keys.remove_key(self._store, key)

    def close(self) -> None:
        self._store.close()

    def _run(self, requests: Sequence[JobRequest], progress: OnProgress) -> list[Job]:
        queued = jobs.submit_jobs(self._store, requests)
        for job in queued:
            self._bank_of_job[job.id] = job.bank
            log_warnings(job.warnings)
        ended = finish(jobs.run_jobs(self._store, requests, queued), progress)
        for each in ended:
            log_warnings(as_warnings(each.left_out, each.stored))
        return ended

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


def _chosen(first: Ids, others: Sequence[str], filters: Mapping[str, Any]) -> curating.Chosen:
    if first is None and not others:
        return curating.Chosen.parse(filters, Sources())
    ids = [str(first)] if isinstance(first, str) or not isinstance(first, Iterable) else first
    return curating.Chosen.parse({"ids": [*ids, *others], **filters}, Sources())


def _as_dict(result: object) -> dict[str, Any]:
    fields: dict[str, Any] = as_json(result, as_keyword)
    return fields
