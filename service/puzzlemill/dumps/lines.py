"""The dump format, version 1: JSON Lines, each with a `type`, in the order declared here.

Every later release must load it, so these shapes only gain fields that have defaults. The last line
holds a checksum of all the others, by which a cut or altered file is refused before any is used.
"""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from puzzlemill.core.documents import open_text
from puzzlemill.core.errors import InputError
from puzzlemill.core.messages import Packed
from puzzlemill.core.record import Difficulty
from puzzlemill.generation.measurements import Measurements

FORMAT = 1


class _Line(msgspec.Struct, tag_field="type"):
    pass


class Header(_Line, tag="dump"):
    format: int
    bank: str
    puzzles: int
    seeds_only: bool


class WordListLine(_Line, tag="word list", omit_defaults=True):
    content: str
    filename: str | None = None


class JobLine(_Line, tag="job"):
    """The fields of a `Job`. Other lines refer to it by `id`, which a load may replace."""

    id: int
    digest: str
    design_digest: str
    kind: str
    generator: str
    generator_version: int
    params: dict[str, Any]
    difficulty: Difficulty | None
    where: list[str]
    seed: int
    word_lists: list[str]
    grader_version: int
    fingerprint_version: int
    patience: int
    loaded: bool
    regraded: bool
    state: str
    reason: Packed | None
    count: int
    stored: int
    attempts: int
    misses: int
    rejected: dict[str, int]
    left_out: list[tuple[str, Packed, dict[str, int]]]
    refill: int | None
    spent: int
    warnings: list[Packed] = []


class PuzzleLine(_Line, tag="puzzle"):
    position: int
    job: int
    id: str
    fingerprint: bytes
    difficulty: Difficulty
    measurements: Measurements | None
    record: msgspec.Raw
    """The stored bytes, or null where they are damaged."""


class SeedsLine(_Line, tag="seeds"):
    """In place of puzzle lines: the job's next `count` puzzles, to be made again."""

    job: int
    count: int


class RetiredLine(_Line, tag="retired"):
    first_position: int
    last_position: int


class CorrectionLine(_Line, tag="correction"):
    position: int
    clues: dict[str, str]


class BatchLine(_Line, tag="batch"):
    digest: str
    jobs: list[int]


class TurnLine(_Line, tag="turn"):
    job: int
    count: int


# Each of these three is a row of the table of its name.
class FeedLine(_Line, tag="feed"):
    name: str
    flags: str
    position: int
    moved_by: str


class EditLine(_Line, tag="edit", rename={"type": "change"}):
    last_number: int
    type: str
    first_position: int
    last_position: int
    bank_size: int


class DealLine(_Line, tag="deal"):
    position: int
    player: str
    request_key: str
    filters: str


class SetLine(_Line, tag="set"):
    """The fields of a `StoredSet`. Its link works by `digest` alone, with or without `secret`."""

    id: str
    digest: str
    secret: str | None
    title: str
    positions: list[int]
    hints: bool
    answers: bool
    created: str
    withdrawn: str | None


class DigestLine(_Line, tag="digest"):
    sha256: str
    """Of every record in order, each followed by a line feed."""


class _End(_Line, tag="end"):
    sha256: str
    """Of all the lines before this one."""


Line: TypeAlias = (
    Header
    | WordListLine
    | JobLine
    | PuzzleLine
    | SeedsLine
    | RetiredLine
    | CorrectionLine
    | BatchLine
    | TurnLine
    | FeedLine
    | EditLine
    | DealLine
    | SetLine
    | DigestLine
)

_OPENING = '{"type":"dump",'
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Line | _End).decode


def encoded(lines: Iterable[Line]) -> Iterator[bytes]:
    """Each line's bytes, and then those of the checksum."""
    checksum = hashlib.sha256()
    for line in lines:
        checksum.update(data := _encode(line) + b"\n")
        yield data
    yield _encode(_End(checksum.hexdigest())) + b"\n"


def is_dump(file: Path) -> bool:
    """Whether the file begins as a dump does, however short it has been cut."""
    with open_text(file) as text:
        start = text.read(len(_OPENING))
    return len(start) > 2 and _OPENING.startswith(start)


def checked_header(file: Path) -> Header:
    """Read the whole file, and refuse it unless its checksum holds."""
    checksum, first, last = hashlib.sha256(), b"", b""
    with open_text(file) as text:
        for line in text:
            if line.strip():
                checksum.update(last)
                last = line.rstrip().encode() + b"\n"
                first = first or last
    if last != _encode(_End(checksum.hexdigest())) + b"\n":
        fault = "damaged" if last.startswith(b'{"type":"end"') else "cut short"
        raise InputError(f"{file} is {fault}: its checksum does not hold. Nothing was loaded.")
    written_in = msgspec.json.decode(first)["format"]
    if written_in != FORMAT:
        raise InputError(
            f"{file} has dump format {written_in}, and this release reads format {FORMAT}. "
            "Upgrade Puzzlemill."
        )
    return msgspec.json.decode(first, type=Header)


def read_lines(file: Path) -> Iterator[Line]:
    """The lines of a file that `checked_header` has passed."""
    with open_text(file) as text:
        for number, raw in enumerate(text, 1):
            try:
                line = _decode(raw) if raw.strip() else None
            except msgspec.DecodeError as error:
                raise InputError(f"{file} line {number} is no line of a dump: {error}.") from None
            if line is not None and not isinstance(line, _End):
                yield line
