"""Removing a bank with all that is its own, keys too. Word lists stay, since banks share them."""

from sqlalchemy import Connection, delete, select

from puzzlemill.bank.banks import BankSnapshot, locked_bank
from puzzlemill.bank.ids import keep_ids_from_reuse
from puzzlemill.bank.tables import banks, batches, chunks, jobs, metadata


def delete_bank(connection: Connection, name: str) -> BankSnapshot:
    """Returns the bank as it last stood."""
    snapshot = locked_bank(connection, name)
    own_jobs = select(jobs.c.id).where(jobs.c.bank_id == snapshot.id)
    job_ids = set(connection.scalars(own_jobs))
    for batch in connection.execute(select(batches)).all():
        if not job_ids.isdisjoint(batch.job_ids):
            connection.execute(delete(batches).where(batches.c.digest == batch.digest))
    connection.execute(delete(chunks).where(chunks.c.job_id.in_(own_jobs)))
    keep_ids_from_reuse(connection, jobs)
    keep_ids_from_reuse(connection, banks)
    for table in reversed(metadata.sorted_tables):
        if "bank_id" in table.c:
            connection.execute(delete(table).where(table.c.bank_id == snapshot.id))
        elif "bank" in table.c:
            connection.execute(delete(table).where(table.c.bank == name))
    connection.execute(delete(banks).where(banks.c.id == snapshot.id))
    return snapshot
