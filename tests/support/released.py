"""The bank that release 1.0.0 left, for tests that open it in hard conditions."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

FOLDER = Path(__file__).parents[1] / "frozen" / "banks" / "1.0.0"
RECORDS = [json.loads(line) for line in (FOLDER / "bank.jsonl").read_bytes().splitlines()]


def restore(db):
    if str(db).startswith("postgresql"):
        with psycopg.connect(db, client_encoding="utf8") as connection:
            connection.execute((FOLDER / "postgresql.sql").read_text("utf-8"))
    else:
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript((FOLDER / "sqlite.sql").read_text("utf-8"))
            connection.execute("PRAGMA journal_mode = WAL")
    return db
