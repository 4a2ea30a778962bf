"""Single puzzles, with no bank."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import Field

from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import NoPuzzleError
from puzzlemill.core.params import Options, Seed
from puzzlemill.core.record import Difficulty, Record, plain, read_record
from puzzlemill.core.settings import Settings
from puzzlemill.core.sources import Sources
from puzzlemill.core.stream import SEED_LIMIT
from puzzlemill.generation.attempts import WRONG_DIFFICULTY
from puzzlemill.generation.checked import CheckedPuzzle
from puzzlemill.generation.design import Design, random_seed
from puzzlemill.generation.exported import sources_beside
from puzzlemill.generation.replay import Replayer


class MakeOptions(Options):
    """What `make` is asked for, apart from the design."""

    seed: Seed | None = Field(None, description="The puzzle's own seed. By default one is picked.")
    difficulty: Difficulty | None = Field(
        None, description="Suit the parameters to this band, and try seeds until one is in it."
    )


def make(
    kind: str, seed: int | str | None = None, *, difficulty: Difficulty | None = None, **params: Any
) -> Record:
    """One checked puzzle. The keywords are the command line's flags, with `_` for `-`."""
    given = {"seed": seed, "difficulty": difficulty, **params}
    return plain(make_one(kind, given, Sources(Path(), stored_word_list)))


def make_one(kind: str, given: Mapping[str, Any], sources: Sources) -> Record:
    """The seed's puzzle or, if that misses the band, the first to hit it of those that follow."""
    params = dict(given)
    options = MakeOptions.take(params)
    design = Design.ask(kind, params, sources, options.difficulty)
    seed = random_seed() if options.seed is None else options.seed
    if options.difficulty is None:
        return design.make(seed)
    patience = design.generator.patience(design.params)
    for each in islice(_seeds_from(seed), patience):
        with suppress(NoPuzzleError):
            if (record := design.make(each))["grade"]["difficulty"] == options.difficulty:
                return record
    raise NoPuzzleError(
        WRONG_DIFFICULTY,
        f"No {options.difficulty} {kind} came of {patience:,} seeds. Change the parameters, or "
        "give fewer.",
    )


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
    return CheckedPuzzle(read_record(record)).check(answer, question)


def stored_word_list(digest: str, settings: Settings | None = None) -> bytes | None:
    """A list from the database, if there is one. None is created for this."""
    from puzzlemill.bank import word_lists  # SQLAlchemy is slow to load.
    from puzzlemill.bank.database import Database

    with Database(settings or Settings.load()) as database:
        return database.read(word_lists.fetch, digest) if database.may_exist() else None


def _seeds_from(seed: int) -> Iterator[int]:
    """Each is a hash of the last, so that neighbouring seeds do not lead to the same puzzle."""
    while True:
        yield seed
        seed = int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:8]) % SEED_LIMIT


def _is_a_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike) and os.path.exists(value)  # noqa: PTH110
