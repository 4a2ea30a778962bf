"""Single puzzles, with no bank."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, cast, get_args, overload

from puzzlemill.core.documents import parse_json
from puzzlemill.core.engine import Verdict
from puzzlemill.core.errors import unknown
from puzzlemill.core.record import Difficulty, Record, read_record
from puzzlemill.core.sources import Sources
from puzzlemill.core.warnings import log_warnings
from puzzlemill.generation.word_list_files import sources_beside
from puzzlemill.services import pictures, records
from puzzlemill.services.pictures import PictureFormat, PictureOptions
from puzzlemill.services.store import local_sources
from puzzlemill.words.options import ReadingOptions


def make(
    kind: str, seed: int | str | None = None, *, difficulty: Difficulty | None = None, **params: Any
) -> Record:
    """One checked puzzle. The keywords are the command line's flags, with `_` for `-`."""
    given = {"seed": seed, "difficulty": difficulty, **params}
    made = records.make_record(kind, given, local_sources())
    log_warnings(made.warnings)
    return made.record


def replay(record: Mapping[str, Any], words: object = None, **flags: Any) -> Record:
    """Make a record again from its recipe. Raises `MismatchError` if the two differ.

    `words` is the word list that it was made from: inline, a file, an export's `.words` folder,
    or several files. The keywords, such as `clue_column`, say how such a file is read.
    """
    offered = [] if words is None else [words]
    if isinstance(words, list | tuple) and all(map(_is_a_path, words)):
        offered = [*words, words]
    sources = sources_beside(None, offered, ReadingOptions.parse(flags, Sources()))
    return records.replay_record(read_record(record), sources)


def check(record: Mapping[str, Any], answer: object, question: str | None = None) -> Verdict:
    """Mark an answer: a route such as "RRDL", or a crossword's entries as {"1 across": "CAT"}."""
    return records.check_answer(read_record(record), answer, question)


def score(record: Mapping[str, Any] | str, text: str | None) -> float:
    """From 0 to 1, for the answer in any text, such as a language model's reply. 1 means right.

    The record may be JSON text, as a data set holds it. Only a bad record raises an error.
    """
    given = parse_json(record, "The record") if isinstance(record, str) else record
    return records.score_reply(read_record(given), "" if text is None else str(text))


@overload
def draw(record: Mapping[str, Any], format: Literal["text", "svg"] = ..., **flags: Any) -> str: ...
@overload
def draw(record: Mapping[str, Any], format: Literal["png"], **flags: Any) -> bytes: ...
def draw(record: Mapping[str, Any], format: str = "svg", **flags: Any) -> str | bytes:
    """What `show` prints. The keywords are its flags: solution, animate, bare, lang and font."""
    if format not in get_args(PictureFormat):
        raise unknown("picture format", format, get_args(PictureFormat), "format")
    options = PictureOptions.parse(flags, Sources())
    drawn = pictures.draw(
        read_record(record), cast(PictureFormat, format), options, Sources(Path())
    )
    return drawn if format == "png" else drawn.decode()


def _is_a_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike) and os.path.exists(value)  # noqa: PTH110
