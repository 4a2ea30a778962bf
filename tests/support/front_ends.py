"""The use cases as each front end offers them, all giving plain JSON that can be compared.

Each class has the same methods. A refusal is raised as `RefusedError`.
"""

import io
import json
import zipfile
from contextlib import contextmanager
from dataclasses import asdict

import puzzlemill
from tests.support.commands import wait_until


class RefusedError(Exception):
    pass


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def flags(options):
    for name, value in options.items():
        flag = name.replace("_", "-")
        for each in value if isinstance(value, list) else [value]:
            yield f"--{flag}" if each is True else f"--{flag}={each}"


class CommandLine:
    def __init__(self, cli, bank):
        self._cli, self.bank = cli, bank

    def submit(self, kind, **job):
        return self._json("generate", kind, *flags(job), "--json", statuses=(0, 1))

    def resume(self):
        return [json.loads(line) for line in self._run("resume", "--json").splitlines()]

    def jobs(self):
        return self._json("jobs", "--json")

    def cancel(self, job_id):
        return self._json("cancel", job_id, "--json")

    def list(self, **selection):
        return [each["id"] for each in self._json("list", *flags(selection), "--json")]

    def get(self, puzzle_id):
        return self._json("show", puzzle_id, "--format", "json")

    def retire(self, puzzle_id):
        self._run("retire", puzzle_id)

    def draw(self, puzzle_id, format, **options):
        return self._run("show", puzzle_id, "--format", format, *flags(options))

    def check(self, puzzle_id, answer):
        return self._json("check", puzzle_id, answer, "--json", statuses=(0, 1))

    def replay(self, puzzle_id):
        return self._json("replay", puzzle_id)

    def verify(self):
        lines = self._run("verify", statuses=(0, 1)).decode().splitlines()
        return [line.split()[1] for line in lines if line.startswith("Mismatch: ")]

    def export(self, **options):
        report = self._json("export", "--out", "export", *flags(options), "--json")
        return (self._cli.folder / "export").read_bytes(), report["exported"], report["next"]

    def summaries(self, **selection):
        return self._json("list", *flags(selection), "--json")

    def set_retired(self, action, **filters):
        return self._json(action, *flags(filters), "--json")["changed"]

    def correct(self, clues, **filters):
        (file := self._cli.folder / "clues.json").write_text(json.dumps(clues))
        return self._json("correct", file, *flags(filters), "--json")["changed"]

    def changes(self, **options):
        return list(map(json.loads, self._run("changes", *flags(options)).splitlines()))

    def deal(self, **request):
        return list(map(json.loads, self._run("deal", *flags(request)).splitlines()))

    def dump(self, **options):
        return self._run("dump", "--out", "-", *flags(options))

    def load(self, data):
        (file := self._cli.folder / "dump").write_bytes(data)
        return self._json("load", file, "--json")

    def delete_bank(self):
        self._run("delete-bank", self.bank, "--yes")

    def store_words(self, file, **options):
        return self._run("words", "store", file, *flags(options)).decode().strip()

    def word_lists(self):
        rows = self._run("words", "list").decode().splitlines()[1:]
        return [word for row in rows for word in row.split() if len(word) == 64]

    def remove_words(self, digest):
        self._run("words", "remove", digest)

    def add_set(self, **request):
        return self._json("sets", "add", *flags(request), "--json")

    def withdraw_set(self, set_id):
        self._run("sets", "withdraw", set_id)

    def list_sets(self):
        return self._json("sets", "list", "--json")

    def _json(self, *words, **options):
        return json.loads(self._run(*words, **options))

    def _run(self, *words, statuses=(0,)):
        result = self._cli(*words, status=None, text=False, PUZZLEMILL_BANK=self.bank)
        if result.returncode == 2:
            raise RefusedError(result.stderr.decode().splitlines()[-1].removeprefix("Error: "))
        assert result.returncode in statuses, result.stderr
        return result.stdout


class Python:
    def __init__(self, db, bank, folder):
        self._db, self.bank, self._folder = db, bank, folder

    def submit(self, kind, **job):
        with self._opened() as bank:
            return bank.generate(kind, **job).as_json()

    def resume(self):
        with self._opened() as bank:
            return [job.as_json() for job in bank.resume()]

    def jobs(self):
        with self._opened() as bank:
            return [job.as_json() for job in bank.jobs()]

    def cancel(self, job_id):
        with self._opened() as bank:
            return bank.cancel(job_id).as_json()

    def list(self, **selection):
        with self._opened() as bank:
            return [record["id"] for record in bank.puzzles(**selection)]

    def get(self, puzzle_id):
        with self._opened() as bank:
            return bank.get(puzzle_id)

    def retire(self, puzzle_id):
        with self._opened() as bank:
            bank.retire(puzzle_id)

    def draw(self, puzzle_id, format, **options):
        with self._opened() as bank:
            picture = puzzlemill.draw(bank.get(puzzle_id), format, **options)
        return picture if format == "png" else picture.encode()

    def check(self, puzzle_id, answer):
        with self._opened() as bank:
            return asdict(puzzlemill.check(bank.get(puzzle_id), answer))

    def replay(self, puzzle_id):
        with self._opened() as bank:
            return bank.replay(puzzle_id)

    def verify(self):
        with self._opened() as bank:
            return [mismatch.id for mismatch in bank.verify()]

    def export(self, **options):
        with self._opened() as bank:
            report = bank.export(self._folder / "export", **options)
        return (self._folder / "export").read_bytes(), report.exported, report.next

    def summaries(self, **selection):
        with self._opened() as bank:
            return bank.summaries(**selection)

    def set_retired(self, action, **filters):
        with self._opened() as bank:
            return getattr(bank, action)(**filters)

    def correct(self, clues, **filters):
        with self._opened() as bank:
            return bank.correct(clues, **filters)

    def changes(self, **options):
        with self._opened() as bank:
            return list(bank.changes(**options))

    def deal(self, **request):
        with self._opened() as bank:
            return bank.deal(**request)

    def dump(self, **options):
        with self._opened() as bank:
            bank.dump(memory := io.BytesIO(), **options)
        return memory.getvalue()

    def load(self, data):
        (file := self._folder / "dump").write_bytes(data)
        with self._opened() as bank:
            return bank.load(file)

    def delete_bank(self):
        with self._opened() as bank:
            bank.delete_bank()

    def store_words(self, file, **options):
        with self._opened() as bank:
            return bank.store_words(file, **options)["hash"]

    def word_lists(self):
        with self._opened() as bank:
            return [each["hash"] for each in bank.word_lists()]

    def remove_words(self, digest):
        with self._opened() as bank:
            bank.remove_words(digest)

    def add_set(self, **request):
        with self._opened() as bank:
            return asdict(bank.add_set(**request))

    def withdraw_set(self, set_id):
        with self._opened() as bank:
            bank.withdraw_set(set_id)

    def list_sets(self):
        with self._opened() as bank:
            return list(map(asdict, bank.list_sets()))

    @contextmanager
    def _opened(self):
        try:
            with puzzlemill.Bank(self._db, self.bank) as bank:
                yield bank
        except puzzlemill.InputError as error:
            raise RefusedError(str(error)) from None


class Http:
    def __init__(self, site, bank):
        self._site, self.bank = site, bank

    def submit(self, kind, **job):
        queued = self._call("POST", "/jobs", json={"kind": kind, "bank": self.bank, **job})
        return self._site.finished(queued.json())

    def resume(self):
        """A server carries on every unfinished job by itself, so this only waits."""
        wait_until(lambda: not self._site.get(f"/banks/{self.bank}")["unfinished"])
        return self.jobs()[-1:]

    def jobs(self):
        return self._in_bank("GET", "/jobs").json()["jobs"][::-1]

    def cancel(self, job_id):
        return self._in_bank("POST", f"/jobs/{job_id}/cancel").json()

    def list(self, **selection):
        page = self._call("GET", f"/banks/{self.bank}/puzzles", params=selection).json()
        return [record["id"] for record in page["puzzles"]]

    def get(self, puzzle_id):
        return self._in_bank("GET", f"/puzzles/{puzzle_id}").json()

    def retire(self, puzzle_id):
        self._in_bank("POST", f"/puzzles/{puzzle_id}/retire")

    def draw(self, puzzle_id, format, solution=False, **options):
        subject = "solution" if solution else "question"
        return self._in_bank("GET", f"/puzzles/{puzzle_id}/{subject}.{format}", options).content

    def check(self, puzzle_id, answer):
        return self._in_bank("POST", f"/puzzles/{puzzle_id}/check", json={"answer": answer}).json()

    def replay(self, puzzle_id):
        return self._in_bank("POST", f"/puzzles/{puzzle_id}/replay").json()

    def verify(self):
        outcome = self._call("POST", f"/banks/{self.bank}/verify").json()
        return [mismatch["id"] for mismatch in outcome["mismatches"]]

    def export(self, **options):
        answer = self._call("GET", f"/banks/{self.bank}/export", params=options)
        counts = (int(answer.headers[f"Puzzlemill-{name}"]) for name in ("Exported", "Next"))
        return answer.content, *counts

    def summaries(self, **selection):
        return self._call("GET", f"/banks/{self.bank}/list", params=selection).json()["puzzles"]

    def set_retired(self, action, **filters):
        return self._call("POST", f"/banks/{self.bank}/{action}", json=filters).json()["changed"]

    def correct(self, clues, **filters):
        body = {"clues": clues, **filters}
        return self._call("POST", f"/banks/{self.bank}/corrections", json=body).json()["changed"]

    def changes(self, **options):
        return self._call("GET", f"/banks/{self.bank}/changes", params=options).json()["changes"]

    def deal(self, **request):
        return self._call("POST", f"/banks/{self.bank}/deals", json=request).json()["puzzles"]

    def dump(self, **options):
        return self._call("GET", f"/banks/{self.bank}/dump", params=options).content

    def load(self, data):
        return self._call("POST", f"/banks/{self.bank}/load", content=data).json()

    def delete_bank(self):
        self._call("DELETE", f"/banks/{self.bank}")

    def store_words(self, file, **options):
        stored = self._call("POST", "/word-lists", content=file.read_bytes(), params=options)
        return stored.json()["hash"]

    def word_lists(self):
        return [each["hash"] for each in self._call("GET", "/word-lists").json()["word_lists"]]

    def remove_words(self, digest):
        self._call("DELETE", f"/word-lists/{digest}")

    def add_set(self, **request):
        return self._call("POST", f"/banks/{self.bank}/sets", json=request).json()

    def withdraw_set(self, set_id):
        self._call("POST", f"/banks/{self.bank}/sets/{set_id}/withdraw")

    def list_sets(self):
        return self._call("GET", f"/banks/{self.bank}/sets").json()["sets"]

    def _in_bank(self, method, path, query=None, **request):
        return self._call(method, path, params={"bank": self.bank, **(query or {})}, **request)

    def _call(self, method, path, **request):
        response = self._site.http.request(method, path, **request)
        if response.status_code in (404, 422):
            raise RefusedError(response.json()["detail"])
        assert response.is_success, response.text
        return response
