"""The databases that releases left. Tests that open one in hard conditions take 1.0.0's."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

FOLDER = Path(__file__).parents[1] / "frozen" / "banks" / "1.0.0"
RECORDS = [json.loads(line) for line in (FOLDER / "bank.jsonl").read_bytes().splitlines()]


def dialect_of(db):
    return "postgresql" if str(db).startswith("postgresql") else "sqlite"


def restore(db, release=FOLDER):
    script = (release / f"{dialect_of(db)}.sql").read_text("utf-8")
    if dialect_of(db) == "postgresql":
        with psycopg.connect(db, client_encoding="utf8") as connection:
            connection.execute(script)
    else:
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript(script)
            connection.execute("PRAGMA journal_mode = WAL")
    return db
