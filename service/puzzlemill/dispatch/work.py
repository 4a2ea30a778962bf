"""Computing a chunk: the same function in a local process and in a Celery worker."""

from collections.abc import Callable
from functools import cache

from puzzlemill.core.errors import InputError
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.dispatch import child
from puzzlemill.mill.attempts import Series, Yield
from puzzlemill.mill.design import Designs


def compute(
    designs: Designs, series: Series, attempts: range, starting: Callable[[int], None] | None
) -> Yield:
    try:
        design = designs.get(series.kind, series.generator, series.version, series.params)
    except InputError as error:
        return Yield(attempts.start, [series.failure(attempts.start, str(error))])
    return series.run(design, attempts, starting)


def compute_in_child(settings: Settings, series: Series, attempts: range, noting: bool) -> bytes:
    if noting:
        child.note(attempts.start)
    return compute(_designs(settings), series, attempts, child.note if noting else None).packed()


@cache
def _designs(settings: Settings) -> Designs:
    def stored(digest: str) -> bytes | None:
        # Only a job with a word list makes a process pay for loading SQLAlchemy.
        from puzzlemill.bank import word_lists
        from puzzlemill.bank.database import Database

        with Database(settings, has_answered=True) as database:
            return database.read(word_lists.fetch, digest)

    return Designs(Sources(stored=stored))
