"""Computing a chunk: what a process of the pool does, in a local run and in a Celery worker."""

from functools import cache
from importlib import import_module

from puzzlemill.core.errors import InputError
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.engines import engine_for
from puzzlemill.generation.attempts import ChunkResult, JobSpec
from puzzlemill.generation.design import Designs
from puzzlemill.processes import child


def prepare_child(kind: str) -> None:
    """Import what the first chunk of this kind would, while the process has nothing else to do."""
    if any("words" in each.params.model_fields for each in engine_for(kind).generators):
        import_module("puzzlemill.bank.database")


def compute_in_child(
    settings: Settings, spec: JobSpec, attempts: range, reports_attempts: bool
) -> bytes:
    """`reports_attempts` tells the pool of each attempt, to find one that kills its process."""
    if reports_attempts:
        child.note(attempts.start)
    try:
        design = _designs(settings).get(spec.kind, spec.generator, spec.version, spec.params)
    except InputError as error:
        return ChunkResult(attempts.start, [spec.failure(attempts.start, str(error))]).packed()
    return spec.run(design, attempts, child.note if reports_attempts else None).packed()


@cache
def _designs(settings: Settings) -> Designs:
    def stored(digest: str) -> bytes | None:
        # Only a job with a word list makes a process pay for loading SQLAlchemy.
        from puzzlemill.bank import word_lists
        from puzzlemill.bank.database import Database

        with Database(settings, has_answered=True) as database:
            return database.read(word_lists.fetch, digest)

    return Designs(Sources(stored=stored))
