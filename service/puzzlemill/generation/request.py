"""Requests for jobs, from flags, Python, HTTP or a batch file. Reading one validates it fully."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

from puzzlemill.core.decoding import decode
from puzzlemill.core.documents import located, parse_json
from puzzlemill.core.errors import InputError, unknown
from puzzlemill.core.params import IN_THOUSANDS, Options, Seed
from puzzlemill.core.record import Difficulty, digest_of
from puzzlemill.core.settings import BankName
from puzzlemill.core.sources import Sources, read_file
from puzzlemill.core.warnings import collected_warnings
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.attempts import JobSpec
from puzzlemill.generation.conditions import Condition
from puzzlemill.generation.design import Design
from puzzlemill.generation.measurements import measure_names
from puzzlemill.generation.selection import Where

MAX_COUNT = 100_000_000
MAX_WORKERS = 256
MAX_BATCH_JOBS = 10_000


class JobOptions(Options):
    """What a job asks for, apart from the design of its puzzles."""

    count: Annotated[int, Field(ge=1, le=MAX_COUNT), IN_THOUSANDS] = Field(
        description="How many puzzles. Required."
    )
    seed: Seed | None = Field(None, description="The job's seed. By default one is picked.")
    difficulty: Difficulty | None = Field(None, description="Keep only puzzles of this difficulty.")
    where: Where = Field(
        default_factory=list,
        description="Keep only puzzles whose score or measure meets a condition, such as "
        "'length>=80'. May be repeated.",
    )
    refill: bool = Field(
        False, description="Top the job up, to keep its count of puzzles neither dealt nor retired."
    )


class WaitOptions(Options):
    """How a job is waited for, which never changes what it makes."""

    workers: int | None = Field(
        None, ge=1, le=MAX_WORKERS, description="Local processes. By default one a core."
    )
    no_wait: bool = Field(False, description="Queue the work and return at once.")
    as_json: bool = Field(False, alias="json", description="Print JSON.")

    def as_given(self) -> dict[str, Any]:
        return self.model_dump(by_alias=True, exclude_unset=True)


def read_workers(workers: object) -> int | None:
    return WaitOptions.take({"workers": workers}).workers


class BankChoice(Options):
    bank: BankName = Field(description="The bank to fill.")


@dataclass(frozen=True)
class JobRequest:
    bank: str
    design: Design
    options: JobOptions
    waiting: WaitOptions
    patience: int
    """Worked out here, not under the bank's lock, since a generator may run a trial for it."""
    warnings: Sequence[str]

    @classmethod
    def read(cls, job: object, defaults: Mapping[str, Any], sources: Sources) -> Self:
        """A request from `kind` and the names of `generate`'s flags."""
        if not isinstance(job, Mapping):
            raise InputError("A job is a table of keys, such as kind and count.")
        given = dict(defaults) | {name: value for name, value in job.items() if value is not None}
        _check_keys(given)
        kind = given.pop("kind")
        choice, options, waiting = (
            BankChoice.take(given),
            JobOptions.take(given),
            WaitOptions.take(given),
        )
        _check_conditions(kind, options.where)
        with collected_warnings() as warnings:
            design = Design.ask(kind, given, sources, options.difficulty)
            patience = design.generator.patience(design.params)
        return cls(choice.bank, design.without_caches(), options, waiting, patience, warnings)

    @cached_property
    def design_digest(self) -> str:
        """A hash of what the job is, but for its seed.

        Attempts' seeds follow from it, so conditions are part of it only where there are some.
        """
        where = [self.options.where] if self.options.where else []
        return digest_of([*self._identity, *where])

    def spec(self, seed: int) -> JobSpec:
        digest = digest_of([self.design_digest, str(seed)])
        return JobSpec(digest, *self._identity, self.options.where)

    @property
    def _identity(self) -> tuple[str, str, int, dict[str, Any], Difficulty | None]:
        design, generator = self.design, self.design.generator
        kind, difficulty = design.engine.kind, self.options.difficulty
        return kind, generator.name, generator.version, design.written_params, difficulty


def read_batch(path: Path, defaults: Mapping[str, Any], sources: Sources) -> list[JobRequest]:
    """Every job of a TOML or JSON file. The files that it names are found beside it."""
    jobs = _jobs_in(decode(read_file(path), str(path)), path)
    with located(str(path)):
        return read_jobs(jobs, defaults, replace(sources, folder=path.parent))


def read_jobs(jobs: object, defaults: Mapping[str, Any], sources: Sources) -> list[JobRequest]:
    if not isinstance(jobs, list | tuple) or not jobs:
        raise InputError("A batch needs a [[job]] table for each job or, in JSON, a list of jobs.")
    if len(jobs) > MAX_BATCH_JOBS:
        raise InputError(f"A batch has at most {MAX_BATCH_JOBS:,} jobs, not {len(jobs):,}.")
    requests = []
    for number, job in enumerate(jobs, 1):
        with located(f"job {number}"):
            requests.append(JobRequest.read(job, defaults, sources))
    return requests


def _jobs_in(text: str, path: Path) -> object:
    if path.suffix.lower() == ".json" or "".join(text.split()).startswith(("{", "[{")):
        document = parse_json(text, str(path))
    else:
        try:
            document = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path} is not TOML: {error}.") from None
    if not isinstance(document, dict):
        return document
    if strays := sorted(document.keys() - {"job"}):
        raise InputError(
            f"{path} has {strays[0]!r} outside any job. A batch needs a [[job]] table for each "
            "job or, in JSON, a list of jobs."
        )
    return document.get("job")


def _check_keys(given: Mapping[str, Any]) -> None:
    """Run first, so that a misspelt `count` is reported as misspelt, and not as missing."""
    if "kind" in given and given["kind"] not in kinds():
        raise unknown("kind", given["kind"], kinds(), "kind")
    engines = map(engine_for, [given["kind"]] if "kind" in given else kinds())
    models: list[type[Options]] = [BankChoice, JobOptions, WaitOptions]
    models += [each.params for engine in engines for each in engine.generators]
    known = ["kind", "generator", "generator_version"]
    known += [name for model in models for name in model.names()]
    for name in given:
        if name not in known:
            raise unknown("key", name, dict.fromkeys(known), name)
    if "kind" not in given:
        raise InputError(f"kind is required: one of {', '.join(kinds())}.", "kind")


def _check_conditions(kind: str, where: Sequence[str]) -> None:
    for condition in map(Condition.parse, where):
        if condition.field not in (usable := ("score", *measure_names(kind))):
            raise InputError(
                f"A job cannot choose its puzzles by {condition.field}. A {kind} job's conditions "
                f"are on: {', '.join(usable)}.",
                "where",
            )
