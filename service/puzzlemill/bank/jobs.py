"""Jobs, and the queue of turns in which each bank takes them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias

from sqlalchemy import ColumnElement, Connection, Select, delete, select, update

from puzzlemill.bank.tables import banks, chunks, jobs, turns
from puzzlemill.core.errors import NotFoundError
from puzzlemill.core.messages import as_keyword
from puzzlemill.core.record import Difficulty
from puzzlemill.core.results import InDecimal, Internal, MessageText, as_json, result
from puzzlemill.generation.attempts import JobSpec, capability

State: TypeAlias = Literal["queued", "running", "done", "short", "failed", "cancelled"]
OPEN: tuple[State, ...] = ("queued", "running")

_LARGEST_ID = 2**31 - 1


@result
@dataclass(frozen=True, kw_only=True)
class Job:
    """A job as it stood when it was read."""

    id: int
    bank: str
    kind: str
    seed: InDecimal
    """JSON has it as text, since many readers round large numbers."""
    state: State
    count: int
    stored: int
    attempts: int
    rejected: dict[str, int]
    """How many attempts were not kept, by reason."""
    reason: MessageText | None
    """Why the job ended short or failed."""
    generator: str
    difficulty: Difficulty | None
    generator_version: int = field(repr=False)
    params: dict[str, Any] = field(repr=False)

    bank_id: Internal[int] = field(repr=False)
    digest: Internal[str] = field(repr=False)
    """See `JobSpec.digest`."""
    word_lists: Internal[list[str]] = field(repr=False)
    grader_version: Internal[int] = field(repr=False)
    fingerprint_version: Internal[int] = field(repr=False)
    patience: Internal[int] = field(repr=False)
    """After this many misses in a row, the job ends short."""
    misses: Internal[int] = field(repr=False)
    """How many of the latest attempts in a row gave no new puzzle."""
    chunk_size: Internal[int] = field(repr=False)
    """How many attempts the next chunk is to have, judging by how long the last one took."""

    @property
    def is_open(self) -> bool:
        return self.state in OPEN

    @property
    def spec(self) -> JobSpec:
        design = self.kind, self.generator, self.generator_version, self.params
        return JobSpec(self.digest, *design, self.difficulty)

    @property
    def capability(self) -> str:
        """The capability that a worker must have."""
        versions = self.generator_version, self.grader_version, self.fingerprint_version
        return capability(self.kind, self.generator, *versions)

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints and HTTP sends."""
        json: dict[str, Any] = as_json(self, as_keyword)
        return json


@dataclass(frozen=True)
class Turn:
    """The head of a bank's queue: the job that is being filled, and up to what count."""

    id: int
    count: int
    job: Job


def jobs_where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Job]:
    rows = connection.execute(_select_jobs().where(*conditions).order_by(jobs.c.id))
    return [Job(**row) for row in rows.mappings()]


def all_jobs(connection: Connection, bank: str | None = None) -> list[Job]:
    return jobs_where(connection, *([] if bank is None else [banks.c.name == bank]))


def latest_jobs(
    connection: Connection, bank: str | None, before: int | None, limit: int
) -> list[Job]:
    """Newest first."""
    query = _select_jobs().where(jobs.c.id <= min((before or math.inf) - 1, _LARGEST_ID))
    if bank is not None:
        query = query.where(banks.c.name == bank)
    rows = connection.execute(query.order_by(jobs.c.id.desc()).limit(limit))
    return [Job(**row) for row in rows.mappings()]


def get_job(connection: Connection, job_id: int) -> Job:
    is_possible = isinstance(job_id, int) and 0 < job_id <= _LARGEST_ID
    found = is_possible and jobs_where(connection, jobs.c.id == job_id)
    if not found:
        raise NotFoundError(f"There is no job {job_id!r}. `puzzlemill jobs` lists them.", "id")
    return found[0]


def get_jobs(connection: Connection, job_ids: Sequence[int]) -> list[Job]:
    return [get_job(connection, job_id) for job_id in job_ids]


def busy_banks(connection: Connection) -> list[int]:
    """The ids of the banks whose queues are not empty."""
    return list(connection.scalars(select(turns.c.bank_id).distinct().order_by(turns.c.bank_id)))


def current_turn(connection: Connection, bank_id: int) -> Turn | None:
    query = (
        _select_jobs()
        .add_columns(turns.c.id.label("turn"), turns.c["count"].label("target"))
        .join(turns, turns.c.job_id == jobs.c.id)
        .where(turns.c.bank_id == bank_id)
        .order_by(turns.c.id)
        .limit(1)
    )
    row = dict(connection.execute(query).mappings().first() or {})
    return Turn(row.pop("turn"), row.pop("target"), Job(**row)) if row else None


def lock_bank(connection: Connection, bank_id: int) -> int:
    """Lock the bank until the transaction ends, and return how many puzzles it has."""
    query = select(banks.c.size).where(banks.c.id == bank_id).with_for_update(key_share=True)
    size: int = connection.execute(query).scalar_one()
    return size


def change_job(connection: Connection, job: Job, **values: Any) -> None:
    connection.execute(update(jobs).where(jobs.c.id == job.id).values(values))


def leave_queue(connection: Connection, job: Job, only: Turn | None = None) -> None:
    """End one of a job's turns, or all of them, and drop the chunks that were planned for it."""
    ended = turns.c.id == only.id if only else turns.c.job_id == job.id
    connection.execute(delete(turns).where(ended))
    connection.execute(delete(chunks).where(chunks.c.job_id == job.id))


def cancel(connection: Connection, job_id: int) -> Job:
    """Stop a job, keeping what it has stored. One that has ended stays as it is."""
    lock_bank(connection, get_job(connection, job_id).bank_id)
    job = get_job(connection, job_id)
    if job.is_open:
        change_job(connection, job, state="cancelled")
        leave_queue(connection, job)
    return get_job(connection, job_id)


def _select_jobs() -> Select[*tuple[Any, ...]]:
    own = [jobs.c[each.name].label(each.name) for each in fields(Job) if each.name != "bank"]
    return select(*own, banks.c.name.label("bank")).join_from(jobs, banks)
