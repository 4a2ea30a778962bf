"""Refilling: a job that tops itself up, as its puzzles are dealt or retired.

A top-up is an ordinary turn at the back of the bank's queue, and the job is `done` between
top-ups. So it holds up no other job, and needs no process of its own to watch it.
"""

from collections.abc import Mapping

from sqlalchemy import Connection, select, update

from puzzlemill.bank.jobs import Job, add_turn, change_job, jobs_where, reopening
from puzzlemill.bank.tables import jobs, turns


def spend(connection: Connection, by_job: Mapping[int, int]) -> None:
    """Count puzzles as newly dealt or retired, and refill their jobs. Negative brings them back.

    The caller holds the bank's lock.
    """
    for job_id, number in sorted(by_job.items()):
        this = jobs.c.id == job_id
        connection.execute(update(jobs).where(this).values(spent=jobs.c.spent + number))
        for job in jobs_where(connection, this, jobs.c.refill + jobs.c.spent > jobs.c["count"]):
            _refill(connection, job, job.spent + (job.refill or 0))


def _refill(connection: Connection, job: Job, count: int) -> None:
    if not (job.is_open or job.state == "done"):
        return
    change_job(connection, job, count=count, **({} if job.is_open else reopening(job)))
    in_bank = select(turns.c.id, turns.c.job_id).where(turns.c.bank_id == job.bank_id)
    last = connection.execute(in_bank.order_by(turns.c.id.desc()).limit(1)).first()
    if last and last.job_id == job.id:
        # Two turns in a row give what one would, and a thousand deals must not queue a thousand.
        connection.execute(update(turns).where(turns.c.id == last.id).values(count=count))
    else:
        add_turn(connection, job, count)
