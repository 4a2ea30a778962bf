"""What an editor should know of one puzzle, beyond its record."""

from dataclasses import dataclass

from puzzlemill.bank.jobs import get_job
from puzzlemill.core.messages import pack
from puzzlemill.core.results import result
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.left_out import LeftOut, tally
from puzzlemill.generation.replay import Replayer
from puzzlemill.services.puzzles import StoredPuzzle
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
    record, job = stored.record(), store.database.read(get_job, stored.job_id)
    measures = CheckedPuzzle(record).measurements().measures
    design = Replayer(store.sources).design_of(record["kind"], record["recipe"])
    omissions = design.omissions(record["puzzle"])
    left_out = tally([], ((word, reason, pack(advice)) for word, reason, advice in omissions))
    own_lists = [digest for digest in job.word_lists if not bundled_with(digest)]
    return Notes(job.id, measures, left_out, own_lists)
