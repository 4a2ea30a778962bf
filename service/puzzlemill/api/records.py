"""Single puzzles, with no bank."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from puzzlemill.core.engine import Verdict
from puzzlemill.core.record import Record, plain, read_record
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.mill.design import Design, random_seed, read_seed
from puzzlemill.mill.exported import sources_beside
from puzzlemill.mill.opened import Opened
from puzzlemill.mill.replay import Replayer


def make(kind: str, seed: int | str | None = None, **params: Any) -> Record:
    """One checked puzzle. `params` are the command line's flags, with `_` for `-`."""
    design = Design.ask(kind, params, Sources(Path(), stored_word_list))
    return plain(design.make(random_seed() if seed is None else read_seed(seed)))


def replay(record: Mapping[str, Any], words: object = None) -> Record:
    """Make a record again from its recipe. Raises `MismatchError` if the two differ.

    `words` is the word list that it was made from: inline, a file, an export's `.words` folder,
    or several files.
    """
    offered = [] if words is None else [words]
    if isinstance(words, list | tuple) and all(map(_is_a_path, words)):
        offered = [*words, words]
    return Replayer(sources_beside(None, offered)).confirm(read_record(record))


def check(record: Mapping[str, Any], answer: object, question: str | None = None) -> Verdict:
    """Mark an answer: a route such as "RRDL", or a crossword's entries as {"1 across": "CAT"}."""
    return Opened(read_record(record)).check(answer, question)


def stored_word_list(digest: str, settings: Settings | None = None) -> bytes | None:
    """A list from the database, if there is one. None is created for this."""
    from puzzlemill.bank import word_lists  # SQLAlchemy is slow to load.
    from puzzlemill.bank.database import Database

    with Database(settings or Settings.load()) as database:
        return database.read(word_lists.fetch, digest) if database.may_exist() else None


def _is_a_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike) and os.path.exists(value)  # noqa: PTH110
