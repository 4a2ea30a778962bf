"""Dumping a bank to one file, and loading a dump or an export into a bank."""

import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from pydantic import Field
from sqlalchemy import Connection

from puzzlemill.bank.banks import find_bank, get_bank, open_bank
from puzzlemill.bank.database import Database
from puzzlemill.bank.jobs import all_jobs
from puzzlemill.core.documents import documents, located, open_text
from puzzlemill.core.errors import ForbiddenError, InputError, MismatchError
from puzzlemill.core.messages import with_options
from puzzlemill.core.params import Options
from puzzlemill.core.results import MessageText, result
from puzzlemill.core.sources import Sources
from puzzlemill.core.text import listed, some_of
from puzzlemill.dumps import lines as dump_format
from puzzlemill.dumps.dumping import RecordsDigest, bank_lines
from puzzlemill.dumps.importing import Import
from puzzlemill.dumps.lines import DigestLine, Header, Line, PuzzleLine
from puzzlemill.dumps.loading import BankWriter, batched
from puzzlemill.dumps.rebuilding import Rebuild
from puzzlemill.export.destination import Out, opened, path_or_stream
from puzzlemill.export.files import is_stream
from puzzlemill.generation.word_list_files import sources_beside
from puzzlemill.services.steps import Progress, Steps
from puzzlemill.services.store import Store
from puzzlemill.words.options import ReadingOptions


class DumpOptions(Options):
    seeds_only: bool = Field(False, description="Leave out puzzles that their seeds give again.")


@result
@dataclass(frozen=True)
class Dumped:
    bank: str
    puzzles: int
    digest: str
    """The SHA-256 of the bank's records, which a load checks."""
    warnings: list[MessageText]


@result
@dataclass(frozen=True)
class Loaded:
    bank: str
    puzzles: int
    """How many were added."""
    known: int
    """How many of an export's records the bank had already."""
    digest: str | None
    """For a dump, the SHA-256 of the bank's records."""
    warnings: list[MessageText]


def dump_bank(
    store: Store, bank: str, out: Out, options: DumpOptions, with_secrets: bool = True
) -> Steps[Progress, Dumped]:
    """The bank as it stood at one moment, whatever is written to it meanwhile.

    Even without its sets' secrets, their links work after a load. They just cannot be shown again.
    """
    digest = RecordsDigest()
    with store.database.transaction(writing=False) as connection:
        snapshot = get_bank(connection, bank)
        with opened(store.database, path_or_stream(out)) as file:
            for data in dump_format.encoded(
                bank_lines(connection, snapshot, options.seeds_only, with_secrets, digest)
            ):
                file.write(data)
                yield Progress(digest.reached, snapshot.size)
            file.flush()
    return Dumped(bank, snapshot.size, str(digest), _damage_warnings(digest))


def load_file(
    store: Store,
    bank: str | None,
    file: Path,
    words: Sequence[object],
    workers: int | None,
    reading: ReadingOptions | None = None,
) -> Steps[Progress, Loaded]:
    """Build a dump's bank, or add an export's records to a bank: all of the file or none.

    With no `bank`, a dump's keeps its own name, and an export goes to the settings' bank.
    `words` are lists that an export's records need, beyond those beside it or in the database,
    and `reading` says how their files are read.
    """
    with _readable_twice(file) as path:
        if not dump_format.is_dump(path):
            options = reading or ReadingOptions()
            sources = sources_beside(path, words, options, store.stored_word_list)
            return (yield from _load_export(store, bank or store.settings.bank, path, sources))
        if store.only_bank is not None:
            # A dump is taken on trust, so its jobs and recipes could name any bank's word lists.
            raise ForbiddenError("Loading a dump needs a write key for every bank.")
        header = dump_format.checked_header(path)
        name = bank or header.bank
        store.database.write(_refuse_if_taken, name)
        if not header.seeds_only:
            return (yield from _restore(store, name, header, dump_format.read_lines(path)))
        return (yield from _rebuild_and_restore(store, name, header, path, workers))


def _rebuild_and_restore(
    store: Store, name: str, header: Header, file: Path, workers: int | None
) -> Steps[Progress, Loaded]:
    with TemporaryDirectory(prefix="puzzlemill-") as folder:
        place = {"db": str(Path(folder, "rebuilt.db")), "broker": None}
        with Database(store.settings.model_copy(update=place)) as scratch:
            rebuild = Rebuild(file, scratch)
            with closing(rebuild.run(workers)) as progress:
                yield from (Progress(made, header.puzzles) for made in progress)
            try:
                with closing(rebuild.whole_lines()) as lines:
                    return (yield from _restore(store, name, header, lines))
            except MismatchError as error:
                if not rebuild.changed_graders:
                    raise
                kinds = listed(sorted(rebuild.changed_graders))
                raise MismatchError(
                    f"{error} The grader of {kinds} puzzles has changed since. Load the dump with "
                    "the release that made it, and dump that bank whole."
                ) from None


def _restore(
    store: Store, name: str, header: Header, lines: Iterable[Line]
) -> Steps[Progress, Loaded]:
    """One transaction, so that neither an error nor a crash leaves half a bank."""
    digest, promised = RecordsDigest(), None
    with store.database.transaction(writing=True) as connection:
        writer = BankWriter(open_bank(connection, name).id)
        if all_jobs(connection, name):  # Someone else has made the bank since the first check.
            _refuse_if_taken(connection, name)
        for batch in batched(lines):
            if isinstance(batch[0], DigestLine):
                promised = batch[0].sha256
            is_puzzles = isinstance(batch[0], PuzzleLine)
            writer.write(connection, list(digest.over(batch)) if is_puzzles else batch)
            yield Progress(digest.reached, header.puzzles)
        writer.finish(connection, header)
        if str(digest) != promised:
            raise MismatchError("The puzzles are not those that were dumped. Nothing was loaded.")
    warnings = _damage_warnings(digest)
    if moved := [f"{old} is now {new}" for old, new in writer.job_ids.items() if old != new]:
        warnings.append(f"Jobs have new numbers in this database: {some_of(moved)}.")
    if writer.relinked_sets:
        warnings.append(
            "The links that were given out stay with the bank that has them, so these sets have "
            f"new links in the copy: {some_of(writer.relinked_sets)}."
        )
    return Loaded(name, header.puzzles, 0, promised, warnings)


def _load_export(store: Store, bank: str, file: Path, sources: Sources) -> Steps[Progress, Loaded]:
    with TemporaryFile() as spool, open_text(file) as text:
        records = Import(sources, spool)
        for where, value in documents(text, str(file)):
            with located(where):
                records.replay(where, value)
            yield Progress(records.count, None)
        if not records.count:
            raise InputError(f"{file} has no records.")
        added = store.database.write(records.store, bank)
    return Loaded(bank, added, records.count - added, None, [])


def _refuse_if_taken(connection: Connection, name: str) -> None:
    if find_bank(connection, name):
        advice = with_options("Delete it first, or name another with {bank}.")
        raise InputError(f"The bank {name!r} exists already. " + advice, "bank")


def _damage_warnings(digest: RecordsDigest) -> list[str]:
    advice = "`puzzlemill verify --repair` makes them again from their seeds."
    damaged = some_of(digest.damaged)
    return (
        [f"These records are damaged, and are kept empty: {damaged}. {advice}"] if damaged else []
    )


@contextmanager
def _readable_twice(file: Path) -> Iterator[Path]:
    """The file itself, or a copy of what a pipe or standard input gives."""
    if str(file) != "-" and not is_stream(file):
        yield file
        return
    with TemporaryDirectory(prefix="puzzlemill-") as folder, ExitStack() as stack:
        source = sys.stdin.buffer if str(file) == "-" else stack.enter_context(file.open("rb"))
        with (copy := Path(folder, "input")).open("wb") as target:
            shutil.copyfileobj(source, target)
        yield copy
