"""What the API's answers hold. A later release may add fields, and never drops one."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, RootModel

from puzzlemill.bank import jobs
from puzzlemill.core.record import Difficulty
from puzzlemill.core.surface import SurfaceName
from puzzlemill.web.wording import for_http
from puzzlemill.words.word_list import WordList as Words


class _Model(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


# The engines define these two, so `description` writes their schemas.
class Record(RootModel[dict[str, Any]]):
    pass


class View(RootModel[dict[str, Any]]):
    pass


class Problem(_Model):
    detail: str
    """What was wrong, and what to do."""
    field: str | None
    """The key, query parameter or header that is to blame, where one is."""


class Health(_Model):
    status: Literal["ok"]


class Job(_Model):
    id: int
    bank: str
    kind: str
    seed: str
    """In decimal, since many JSON readers round large numbers."""
    state: jobs.State
    count: int
    stored: int
    attempts: int
    rejected: dict[str, int]
    """How many attempts were not kept, by reason."""
    reason: str | None
    """Why the job ended short or failed."""
    generator: str
    generator_version: int
    difficulty: Difficulty | None
    params: dict[str, Any]

    @classmethod
    def of(cls, job: jobs.Job, **more: Any) -> Self:
        reworded = {"seed": str(job.seed), "reason": job.reason and for_http(job.reason)}
        return cls.model_validate(vars(job) | reworded | more)


class QueuedJob(Job):
    warnings: list[str]


class Jobs(_Model):
    jobs: list[Job]
    next: int | None
    """The `before` of the next page, if there is one."""


class Bank(_Model):
    name: str
    puzzles: int
    kinds: dict[str, int]
    """How many puzzles of each kind."""
    unfinished: int
    """How many jobs are queued or running."""


class Banks(_Model):
    banks: list[Bank]
    default: str
    """The bank of a job that names none."""


class BankInFull(Bank):
    bands: dict[str, dict[Difficulty, int]]
    """For each kind, how many puzzles are in each band."""


class Feed(_Model):
    puzzles: list[Record]
    """In position order. Only an empty page means that there are no more for now."""
    next: int
    """The `after` of the next page."""


class Question(_Model):
    """What a player sees, which is nothing of the solution or the seed."""

    id: str
    kind: str
    title: str
    difficulty: Difficulty
    retired: bool
    rules: list[str]
    """In short paragraphs of plain text."""
    view: View
    alt: str
    """The picture in a sentence."""


class Verdict(_Model):
    correct: bool
    reason: str
    """Where the answer goes wrong, or what is right about it."""
    shortest: bool | None
    """For a right route, whether none is shorter. Null where that is not known."""
    marks: dict[str, bool]
    """For an answer in parts, which of them are right."""


class Preview(_Model):
    params: dict[str, Any]
    """Every parameter, as the job would have it."""
    record: Record | None = None
    question: Question | None = None
    picture: str | None = None
    """SVG, with no caption or lists."""
    solution_picture: str | None = None
    reason: str | None = None
    """Why there is no record."""
    warnings: list[str] = []


class Generator(_Model):
    name: str
    version: int
    surfaces: list[SurfaceName]
    parameters: dict[str, dict[str, Any]]
    """The JSON Schema of each."""


class Kind(_Model):
    kind: str
    title: str
    summary: str
    generators: list[Generator] = Field(description="Each at its newest. The first is the default.")


class Kinds(_Model):
    kinds: list[Kind]


class WordList(_Model):
    hash: str
    """What a job gives as `words`."""
    name: str | None
    """Only a bundled list has one."""
    words: int
    language: str
    fold_accents: bool
    first: list[str]
    """Its first few answers."""

    @classmethod
    def of(cls, words: Words, name: str | None = None, **more: Any) -> Self:
        first = [entry.answer for entry in words.entries[:3]]
        told = {
            "hash": words.digest,
            "name": name,
            "words": len(words.entries),
            "first": first,
        }
        return cls.model_validate(told | vars(words.spelling) | more)


class StoredWordList(WordList):
    warnings: list[str]


class WordLists(_Model):
    word_lists: list[WordList]
    """The first page begins with the bundled lists."""
    next: str | None
    """The `after` of the next page, if there is one."""
