"""Putting a frozen database back, as its release left it."""

import sqlite3
from contextlib import closing

import psycopg


def dialect_of(db):
    return "postgresql" if db.startswith("postgresql") else "sqlite"


def restore(release, db):
    script = (release / f"{dialect_of(db)}.sql").read_text("utf-8")
    if dialect_of(db) == "postgresql":
        with psycopg.connect(db) as connection:
            connection.execute(script)
    else:
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(script)
    return db
