"""Jobs, and the queue of turns in which each bank takes them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Literal, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from puzzlemill.bank.tables import banks, chunks, jobs, turns
from puzzlemill.core.engine import AnyEngine
from puzzlemill.core.errors import NotFoundError
from puzzlemill.core.messages import as_keyword
from puzzlemill.core.record import Difficulty
from puzzlemill.core.results import InDecimal, Internal, MessageText, as_json, result
from puzzlemill.engines import engine_for, kinds
from puzzlemill.generation.attempts import JobSpec, capability
from puzzlemill.generation.left_out import LeftOut

State: TypeAlias = Literal["queued", "running", "done", "short", "failed", "cancelled"]
OPEN: tuple[State, ...] = ("queued", "running")

_LARGEST_ID = 2**31 - 1
_IDS_A_QUERY = 500

# Building a statement costs more than running it, so those made under the lock are built once.
_LOCK_BANK = (
    select(banks.c.puzzle_count)
    .where(banks.c.id == bindparam("bank_id"))
    .with_for_update(key_share=True)
)
_CHANGE_JOB = update(jobs).where(jobs.c.id == bindparam("job_id"))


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
    where: list[str] = field(repr=False)
    """The conditions that its puzzles meet."""
    refill: int | None = field(repr=False)
    """How many of its puzzles it keeps neither dealt nor retired, if it tops itself up."""
    loaded: bool = field(repr=False)
    """Whether it stands for records that were loaded from a file. Its seed then means nothing."""
    left_out: list[LeftOut] = field(repr=False)
    """The words that its crosswords lack."""
    warnings: list[MessageText] = field(repr=False)
    """What was said of the requests that asked for it."""

    bank_id: Internal[int] = field(repr=False)
    digest: Internal[str] = field(repr=False)
    """See `JobSpec.digest`."""
    design_digest: Internal[str] = field(repr=False)
    word_lists: Internal[list[str]] = field(repr=False)
    grader_version: Internal[int] = field(repr=False)
    fingerprint_version: Internal[int] = field(repr=False)
    regraded: Internal[bool] = field(repr=False)
    """Whether it was carried on under other versions of these two than it began with."""
    spent: Internal[int] = field(repr=False)
    """How many of its puzzles are dealt or retired."""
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
        return JobSpec(self.digest, *design, self.difficulty, self.where)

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
    bank_size: int
    workers: int
    """How many Celery workers could do the job, when the reconciler last counted."""

    def is_for(self, job: Job) -> bool:
        """Whether outcomes that were computed for `job`, as it stood then, count in this turn."""
        return (self.job.id, self.job.capability) == (job.id, job.capability)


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
        raise no_such_job(job_id)
    return found[0]


def no_such_job(job_id: object) -> NotFoundError:
    return NotFoundError(f"There is no job {job_id!r}. `puzzlemill jobs` lists them.", "id")


def get_jobs(connection: Connection, job_ids: Sequence[int]) -> list[Job]:
    """In the order given. Those that have been deleted are left out."""
    found = {
        job.id: job
        for first in range(0, len(job_ids), _IDS_A_QUERY)
        for job in jobs_where(connection, jobs.c.id.in_(job_ids[first : first + _IDS_A_QUERY]))
    }
    return [found[job_id] for job_id in job_ids if job_id in found]


def read_again(connection: Connection, earlier: Sequence[Job]) -> list[Job]:
    """The same jobs as they stand now. Raises `NotFoundError` if one's bank has been deleted."""
    found = {job.id: job for job in get_jobs(connection, [job.id for job in earlier])}
    for job in earlier:
        if job.id not in found:
            raise deleted_meanwhile(job.bank)
    return [found[job.id] for job in earlier]


def deleted_meanwhile(bank: str) -> NotFoundError:
    return NotFoundError(f"The bank {bank!r} was deleted meanwhile.", "bank")


def busy_banks(connection: Connection) -> list[int]:
    """The ids of the banks whose queues are not empty."""
    return list(connection.scalars(select(turns.c.bank_id).distinct().order_by(turns.c.bank_id)))


def current_turn(connection: Connection, bank_id: int) -> Turn | None:
    return current_turns(connection, [bank_id]).get(bank_id)


def current_turns(connection: Connection, bank_ids: Sequence[int]) -> dict[int, Turn]:
    """By bank, for those of the banks that are busy."""
    found = {}
    for first in range(0, len(bank_ids), _IDS_A_QUERY):
        some = {"bank_ids": bank_ids[first : first + _IDS_A_QUERY]}
        for row in map(dict, connection.execute(_select_turns(), some).mappings()):
            own = {
                name: row.pop(f"turn_{name}") for name in ("id", "count", "bank_size", "workers")
            }
            found[row["bank_id"]] = Turn(job=Job(**row), **own)
    return found


def lock_bank(connection: Connection, bank_id: int) -> int:
    """Lock the bank until the transaction ends, and return how many puzzles it has.

    A bank that has been deleted has none, and no turns either, so work on it comes to nothing.
    """
    return connection.scalar(_LOCK_BANK, {"bank_id": bank_id}) or 0


def locked_turn(connection: Connection, job: Job) -> Turn | None:
    """Lock the job's bank, and return its turn if that is still for this job."""
    lock_bank(connection, job.bank_id)
    turn = current_turn(connection, job.bank_id)
    return turn if turn and turn.is_for(job) else None


def change_job(connection: Connection, job: Job, **values: Any) -> None:
    connection.execute(_CHANGE_JOB, {"job_id": job.id, **values})


def versions_of(owner: AnyEngine | Job) -> dict[str, int]:
    return {
        "grader_version": owner.grader_version,
        "fingerprint_version": owner.fingerprint_version,
    }


def reopening(job: Job) -> dict[str, object]:
    """The changes that queue an ended job again, under the grader of this release.

    No worker need have the grader that it ended with, so the job would block its bank's queue.
    """
    versions = versions_of(engine_for(job.kind)) if job.kind in kinds() else {}
    has_changed = any(getattr(job, name) != version for name, version in versions.items())
    regraded = job.regraded or (has_changed and job.attempts > 0)
    return {"state": "queued", "reason": None, "regraded": regraded, **versions}


def add_turn(connection: Connection, job: Job, count: int) -> None:
    """Put the job at the back of its bank's queue, to be brought up to `count`."""
    connection.execute(insert(turns), {"bank_id": job.bank_id, "job_id": job.id, "count": count})


def leave_queue(connection: Connection, job: Job, only: Turn | None = None) -> None:
    """End one of a job's turns, or all of them, and drop the chunks that were planned for it."""
    ended = turns.c.id == only.id if only else turns.c.job_id == job.id
    connection.execute(delete(turns).where(ended))
    connection.execute(delete(chunks).where(chunks.c.job_id == job.id))


def cancel(connection: Connection, job_id: int) -> Job:
    """Stop a job and its refilling, keeping what it has stored. An ended job keeps its state."""
    lock_bank(connection, get_job(connection, job_id).bank_id)
    job = get_job(connection, job_id)
    change_job(connection, job, refill=None)
    if job.is_open:
        change_job(connection, job, state="cancelled")
        leave_queue(connection, job)
    return get_job(connection, job_id)


@cache
def _select_turns() -> Select[*tuple[Any, ...]]:
    queue = turns.alias()
    head = select(func.min(queue.c.id)).where(queue.c.bank_id == banks.c.id).scalar_subquery()
    own = [turns.c[name].label(f"turn_{name}") for name in ("id", "count", "workers")]
    return (
        _select_jobs()
        .add_columns(*own, banks.c.puzzle_count.label("turn_bank_size"))
        .join(turns, turns.c.job_id == jobs.c.id)
        .where(banks.c.id.in_(bindparam("bank_ids", expanding=True)), turns.c.id == head)
    )


@cache
def _select_jobs() -> Select[*tuple[Any, ...]]:
    others = banks.c.name.label("bank"), jobs.c.conditions.label("where")
    own = [jobs.c[each.name] for each in fields(Job) if each.name in jobs.c]
    return select(*own, *others).join_from(jobs, banks)
