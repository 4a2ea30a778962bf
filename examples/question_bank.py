"""How a question-bank system uses the HTTP API. It needs only Python's standard library.

    puzzlemill serve &
    python examples/question_bank.py http://127.0.0.1:8000

It queues a job, copies the puzzles as they are made, puts one to you and has your answer marked.
"""

import json
import os
import sys
import time
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

BANK = "question-bank"
TRIES = 30
JOB = {"kind": "maze", "rows": 6, "cols": 9, "surface": "mobius", "count": 2000, "seed": "1"}


class Puzzlemill:
    def __init__(self, url: str, token: str | None = None) -> None:
        self.url = url.rstrip("/")
        self._headers = {"Content-Type": "application/json"}
        if token:
            self._headers["Authorization"] = f"Bearer {token}"

    def call(self, path: str, body: dict | None = None, **query: object) -> dict:
        """Every request here is safe to repeat, the job because it has a seed."""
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

    def pull(self, job: dict, after: int = 0):
        """Each puzzle after a position, as it is stored, until the job has ended.

        Keep the last position with the puzzles, and the next run carries on from there.
        """
        while True:
            # The state is read first, so that an empty page after the end means all are here.
            has_ended = self.call(f"/jobs/{job['id']}")["state"] not in ("queued", "running")
            page = self.call(f"/banks/{quote(job['bank'])}/puzzles", after=after, limit=500)
            yield from page["puzzles"]
            after = page["next"]
            if not page["puzzles"]:
                if has_ended:
                    return
                time.sleep(0.2)


def main(url: str = "http://127.0.0.1:8000") -> None:
    mill = Puzzlemill(url, os.environ.get("PUZZLEMILL_TOKEN"))
    job = mill.call("/jobs", JOB | {"bank": BANK})
    ids = [record["id"] for record in mill.pull(job) if not record.get("retired")]
    job = mill.call(f"/jobs/{job['id']}")
    print(f"Job {job['id']} is {job['state']}. Copied {len(ids):,} puzzles.")
    if job["reason"]:
        sys.exit(job["reason"])

    # From here on no token is needed, so a student's own browser may ask.
    question = mill.call(f"/puzzles/{ids[0]}/question")
    print(*question["rules"], sep="\n")
    print(f"Picture: {mill.url}/api/v1/puzzles/{ids[0]}/question.svg", flush=True)
    print("Your route, such as RRDL:", flush=True)
    for route in sys.stdin:
        verdict = mill.call(f"/puzzles/{ids[0]}/check", {"answer": route.strip()})
        print("Right." if verdict["correct"] else "Wrong.", verdict["reason"], flush=True)
        if verdict["correct"]:
            break


if __name__ == "__main__":
    main(*sys.argv[1:])
