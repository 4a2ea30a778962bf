"""A question-bank system that mirrors a Puzzlemill bank. It needs only Python's standard library.

    puzzlemill serve &
    python examples/question_bank.py http://127.0.0.1:8000 mirror.db

It queues a job, copies the bank into a database of its own, and has a puzzle dealt to you. Run it
again after retiring or correcting puzzles, and it reads only what has changed. With --follow it
keeps the copy up to date until it is stopped.
"""

import argparse
import json
import os
import sqlite3
import sys
import time
import uuid
from contextlib import closing
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

BANK = "question-bank"
JOB = {"kind": "maze", "rows": 6, "cols": 9, "surface": "mobius", "count": 2000, "seed": "1"}
TRIES = 30


class Puzzlemill:
    def __init__(self, url: str, token: str | None = None) -> None:
        self.url = url.rstrip("/")
        self._headers = {"Content-Type": "application/json"}
        if token:
            self._headers["Authorization"] = f"Bearer {token}"

    def call(self, path: str, body: dict[str, Any] | None = None, **query: object) -> Any:
        """Every request here is safe to repeat: the job has a seed, and the deal has a key."""
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/api/v1{path}?{urlencode(query)}", data, self._headers)
        for _ in range(TRIES):
            try:
                with urlopen(request, timeout=120) as response:
                    return json.load(response)
            except OSError as error:
                if isinstance(error, HTTPError) and error.code < 500:
                    sys.exit(f"Puzzlemill refused: {error.read().decode()}")
                print(f"{error}. Trying again.", file=sys.stderr)
                time.sleep(2)
        sys.exit(f"Puzzlemill is not answering at {self.url}.")


class Mirror:
    """Each puzzle's export line under its id, and the cursor up to which they are current."""

    def __init__(self, server: Puzzlemill, database: sqlite3.Connection) -> None:
        self._server, self._database = server, database
        database.executescript("""
            CREATE TABLE IF NOT EXISTS puzzles (id TEXT PRIMARY KEY, retired INTEGER, line TEXT);
            CREATE TABLE IF NOT EXISTS progress AS SELECT '0' AS cursor;
        """)

    def read_changes(self, wait: int) -> int:
        """Apply the next page of changes, waiting for one to happen. Returns how many it had."""
        (cursor,) = self._database.execute("SELECT cursor FROM progress").fetchone()
        page = self._server.call(f"/banks/{BANK}/changes", after=cursor, limit=500, wait=wait)
        # Every type of change brings the whole puzzle, so all are handled alike.
        puzzles = [change["puzzle"] for change in page["changes"]]
        rows = [(each["id"], each.get("retired", False), json.dumps(each)) for each in puzzles]
        # One transaction, so that a crash cannot leave the cursor ahead of the puzzles.
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO puzzles VALUES (?, ?, ?)", rows)
            self._database.execute("UPDATE progress SET cursor = ?", [page["next"]])
        return len(rows)

    def usable(self) -> int:
        return self._database.execute("SELECT count(*) FROM puzzles WHERE NOT retired").fetchone()[
            0
        ]


def copy_until_done(server: Puzzlemill, mirror: Mirror, job_id: int) -> dict[str, Any]:
    while True:
        # The job is read first, so that an empty page after its end means that all is here.
        job = server.call(f"/jobs/{job_id}")
        has_ended = job["state"] not in ("queued", "running")
        if not mirror.read_changes(wait=0 if has_ended else 1) and has_ended:
            return job


def ask_one(server: Puzzlemill, player: str) -> None:
    deal = {"player": player, "key": str(uuid.uuid4())}
    (puzzle,) = server.call(f"/banks/{BANK}/deals", deal)["puzzles"]
    # From here on no token is needed, so a student's own browser may ask.
    path = f"/puzzles/{puzzle['id']}"
    print(*server.call(f"{path}/question")["rules"], sep="\n")
    print(f"Picture: {server.url}/api/v1{path}/question.svg")
    print("Your route, such as RRDL:", flush=True)
    for route in sys.stdin:
        verdict = server.call(f"{path}/check", {"answer": route.strip()})
        print("Right." if verdict["correct"] else "Wrong.", verdict["reason"], flush=True)
        if verdict["correct"]:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description="Mirror a Puzzlemill bank.")
    parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("mirror", nargs="?", default=":memory:", help="A SQLite file for the copy.")
    parser.add_argument("--follow", action="store_true", help="Keep the copy up to date.")
    arguments = parser.parse_args()
    server = Puzzlemill(arguments.url, os.environ.get("PUZZLEMILL_TOKEN"))
    with closing(sqlite3.connect(arguments.mirror)) as database:
        mirror = Mirror(server, database)
        job = copy_until_done(server, mirror, server.call("/jobs", JOB | {"bank": BANK})["id"])
        print(f"Job {job['id']} is {job['state']}. The mirror has {mirror.usable():,} puzzles.")
        if job["reason"]:
            sys.exit(job["reason"])
        while arguments.follow:
            mirror.read_changes(wait=30)
    ask_one(server, player="you")


if __name__ == "__main__":
    main()
