"""Running the real `puzzlemill` program, as a user does."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress


def wait_until(condition, seconds=120):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "The awaited condition never came true."
        time.sleep(0.02)
    return value


class Program:
    """The program in a folder of its own, with whatever variables a test puts in `env`."""

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.env = {}
        self.launcher = []
        """A command to run it under, such as `prlimit`."""
        self.executable = None
        """Another installation's `puzzlemill`, to run in place of this one."""
        self._started = []

    def __call__(self, *words, status=0, stdin=None, text=True, **env):
        """Run to the end, and require no traceback and, unless it is None, an exit status."""
        result = subprocess.run(
            **self._command(words, env), input=stdin, capture_output=True, text=text, timeout=280
        )
        assert "Traceback" not in str(result.stderr), result.stderr
        assert status in (None, result.returncode), result.stderr
        return result

    def json(self, *words, **options):
        return json.loads(self(*words, **options).stdout)

    def json_lines(self, *words, **options):
        return [json.loads(line) for line in self(*words, **options).stdout.split("\n") if line]

    def export(self, **env):
        return self("export", "--format", "jsonl", "--out", "-", text=False, **env).stdout

    def start(self, *words, **env):
        """Run in the background, in a process group of its own. `log()` is all that it said."""
        log = self.folder / f"process-{len(self._started)}.log"
        with log.open("wb") as file:
            process = subprocess.Popen(
                **self._command(words, env),
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                start_new_session=True,
            )
        process.log = log.read_text
        self._started.append(process)
        return process

    def stop_all(self):
        for process in self._started:
            if process.returncode is None:  # Or its id may be another's by now.
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        self._started.clear()

    def _command(self, words, env):
        program = [self.executable] if self.executable else [sys.executable, "-m", "puzzlemill"]
        return {
            "args": [*self.launcher, *program, *map(str, words)],
            "cwd": self.folder,
            "env": os.environ | {name: str(value) for name, value in (self.env | env).items()},
        }
