"""The record: one puzzle as plain JSON, with all that is needed to make it again."""

import hashlib
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, TypeVar, get_args

import msgspec

from puzzlemill.core.errors import InputError

FORMAT = 1

Difficulty: TypeAlias = Literal["easy", "medium", "hard", "expert"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
BANDS = DIFFICULTIES
"""The name under which plug-ins import `DIFFICULTIES`."""
Status: TypeAlias = Literal["solved", "impossible", "unknown"]

_Shape = TypeVar("_Shape")


class Recipe(TypedDict):
    generator: str
    version: int
    params: dict[str, Any]
    seed: str


class Grade(TypedDict):
    version: int
    difficulty: Difficulty
    score: int
    metrics: dict[str, int]


class Record(TypedDict):
    format: int
    id: str
    kind: str
    recipe: Recipe
    puzzle: dict[str, Any]
    solution: dict[str, Any]
    grade: Grade
    digest: str
    # A record that comes from a bank also has these.
    bank: NotRequired[str]
    position: NotRequired[int]
    retired: NotRequired[bool]
    corrected_clues: NotRequired[dict[str, str]]


canonical = msgspec.json.Encoder(order="sorted").encode
"""UTF-8 JSON with sorted keys, no spaces and no escapes beyond those that JSON requires."""


def digest_of(value: object) -> str:
    return hashlib.sha256(canonical(value)).hexdigest()


def id_of(kind: str, digest: str) -> str:
    return kind[0] + digest[:20]


def plain(record: Record) -> Record:
    """A copy with lists for tuples, which equals the record as it is read back from storage."""
    copy: Record = msgspec.json.decode(msgspec.json.encode(record))
    return copy


def shaped(value: object, shape: type[_Shape], what: str) -> _Shape:
    """Validate untrusted JSON as a `shape`. The `InputError` names the field that does not fit."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise InputError(f"This is not {what}: {error}.") from None


def read_record(value: object) -> Record:
    """Validate an untrusted record, except inside `puzzle`, which its engine's `read` checks."""
    written_in = value.get("format") if isinstance(value, dict) else None
    if isinstance(written_in, int) and written_in != FORMAT:
        raise InputError(
            f"The record has format {written_in}, and this release reads format {FORMAT}. "
            "Upgrade Puzzlemill."
        )
    return shaped(value, Record, "a record")
