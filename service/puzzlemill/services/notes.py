"""What an editor should know of one puzzle, beyond its record."""

from dataclasses import dataclass

from puzzlemill.bank.banks import get_bank
from puzzlemill.bank.jobs import get_job
from puzzlemill.core.record import Record
from puzzlemill.core.results import result
from puzzlemill.engines import engine_for
from puzzlemill.generation.left_out import LeftOut, left_out_of
from puzzlemill.generation.replay import Replayer
from puzzlemill.services.puzzles import StoredPuzzle, summaries_of
from puzzlemill.services.store import Store
from puzzlemill.words.bundled import bundled_with


@result
@dataclass(frozen=True)
class Notes:
    job: int
    """The job that stored it, which has the warnings."""
    measures: dict[str, int]
    left_out: list[LeftOut]
    """The words of its list that it lacks, by reason."""
    word_lists: list[str]
    """The hashes of the user's own lists, which a replay elsewhere needs."""


def notes_on(store: Store, stored: StoredPuzzle) -> Notes:
    job = store.database.read(get_job, stored.job_id)
    summaries = summaries_of(store, store.database.read(get_bank, stored.bank), [stored])
    left_out = _left_out(store, stored.record())
    own_lists = [digest for digest in job.word_lists if not bundled_with(digest)]
    return Notes(job.id, summaries[0].measures if summaries else {}, left_out, own_lists)


def _left_out(store: Store, record: Record) -> list[LeftOut]:
    kind, recipe = record["kind"], record["recipe"]
    if engine_for(kind).generator(recipe["generator"], recipe["version"]).omissions is None:
        return []  # Its design may take a second to read.
    return left_out_of(Replayer(store.sources).design_of(kind, recipe).omissions(record["puzzle"]))
