"""Filling and damaging banks in the test's own process, which is quicker than starting workers."""

import io

from sqlalchemy import text

from puzzlemill.bank.fold import fold
from puzzlemill.bank.jobs import busy_banks, current_turn
from puzzlemill.bank.word_lists import sources_in
from puzzlemill.generation.design import Designs

MAZES = {"kind": "maze", "rows": 6, "cols": 6}
PETS = {"parrot": "It talks", "rabbit": "It hops", "terrapin": "It swims", "ferret": "It burrows"}
CROSSWORDS = {"kind": "crossword", "words": PETS, "rows": 12, "cols": 12, "effort": 0}


def work(bank, chunks=None, size=20):
    """Do the queued jobs of the bank's database, or only so many chunks of them."""
    database = bank._store.database
    designs = Designs(sources_in(database))
    while chunks != 0 and (busy := database.read(busy_banks)):
        job = database.read(current_turn, busy[0]).job
        attempts = range(job.attempts, job.attempts + size)
        design = designs.get(job.spec.kind, job.spec.generator, job.spec.version, job.spec.params)
        database.write(fold, job, job.spec.run(design, attempts, None))
        chunks = chunks and chunks - 1


def fill(bank, *jobs):
    queued = bank.batch(jobs, no_wait=True)
    work(bank)
    return [bank.job(job.id) for job in queued]


def exported(bank, format="jsonl", **flags):
    bank.export(memory := io.BytesIO(), format, **flags)
    return memory.getvalue()


def sql(bank, statement, **values):
    def run(connection):
        result = connection.execute(text(statement), values)
        return result.all() if result.returns_rows else None

    return bank._store.database.write(run)


def damage(bank, position):
    """Cut a record short or, since PostgreSQL takes only JSON, leave a part of it."""
    _set_record(bank, position, "substr(record, 1, 200)", "record -> 'recipe'")


def alter(bank, position, old, new):
    """Replace some of a record's text."""
    altered = "replace(CAST(record AS TEXT), :old, :new)"
    _set_record(bank, position, altered, f"CAST({altered} AS JSON)", old=old, new=new)


def _set_record(bank, position, on_sqlite, on_postgres, **values):
    is_sqlite = bank._store.database.url.get_backend_name() == "sqlite"
    place = "position = :position AND bank_id = (SELECT id FROM banks WHERE name = :name)"
    statement = f"UPDATE puzzles SET record = {on_sqlite if is_sqlite else on_postgres}"
    sql(bank, f"{statement} WHERE {place}", position=position, name=bank.name, **values)
