"""A real `puzzlemill serve` on a free loopback port. The benchmarks use it too."""

import re
from urllib.parse import quote

import httpx

from tests.support.commands import Program, wait_until


class Site:
    """`http` speaks to its API, with the token if there is one. `cli` shares its settings."""

    def __init__(self, folder, *flags, **env):
        self.cli = Program(folder)
        self.cli.env = env
        self._flags = flags

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self, port=0):
        self.process = self.cli.start("serve", "--port", port, *self._flags)

        def address():
            assert self.process.poll() is None, self.process.log()
            return re.search(r"Serving on (http://\S+:(\d+))", self.process.log())

        self.url, self.port = wait_until(address).groups()
        token = self.cli.env.get("PUZZLEMILL_TOKEN")
        self.http = httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=280,
            trust_env=False,
        )

    def stop(self):
        self.http.close()
        self.cli.stop_all()
        assert "Traceback" not in self.process.log(), self.process.log()

    def get(self, path, **query):
        return _json(self.http.get(path, params=query))

    def post(self, path, **body):
        return _json(self.http.post(path, json=body))

    def finished(self, job):
        def ended():
            now = self.get(f"/jobs/{job['id']}")
            return now["state"] not in ("queued", "running") and now

        return wait_until(ended, 280)

    def fill(self, **job):
        """Have a job done, and return the records that it stored."""
        job = self.finished(self.post("/jobs", **job))
        assert job["state"] == "done", job
        bank = f"/banks/{quote(job['bank'])}"
        after = self.get(bank)["puzzles"] - job["stored"]
        return self.get(f"{bank}/puzzles", after=after, limit=job["stored"])["puzzles"]


def _json(response):
    assert response.is_success, response.text
    return response.json()
