"""Puzzlemill as it is deployed: installed apart from the checkout, and run by a user who can write
to neither its files nor a home.
"""

import os
import pwd
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support.commands import Program

ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV", "uv")  # `uv run` sets it.


def run(*words, **options):
    command = list(map(str, words))
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


class Installed(Program):
    """The installed program, with a working folder and a cache that are its user's."""

    def __init__(self, place, interpreter, locked):
        super().__init__(place / "work")
        self.place, self.venv = place, place / "venv"
        self.python = self.venv / "bin" / "python"
        self.user, self._locked = {}, locked
        (place / "home").mkdir(0o555)
        self.env = {
            "PATH": os.defpath,
            "HOME": place / "home",
            "PUZZLEMILL_CACHE": self.folder / "cache",
            "PYTHONPYCACHEPREFIX": self.folder / "bytecode",
            "TMPDIR": self.folder,
            "NUMBA_CPU_NAME": "generic",
        }
        if os.geteuid() == 0:  # Root ignores mode bits.
            nobody = pwd.getpwnam("nobody")
            self.user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            interpreter = self._within_reach(interpreter)
        run(UV, "venv", "--quiet", "--no-project", "--python", interpreter, self.venv)

    def install(self, requirement, by_pip=False):
        pip = [self.python, "-m", "pip", "install", "--no-compile"]
        uv = [UV, "pip", "install", "--python", self.python]
        self._set_mode("u+w")
        run(*(pip if by_pip else uv), "-q", "-c", self._locked, requirement, cwd=self.place)
        self._set_mode("a-w")

    def run_python(self, *words):
        return subprocess.run(
            **self._command([], {}) | {"args": [self.python, *words]},
            capture_output=True,
            text=True,
        )

    def _set_mode(self, mode):
        """Of folders only, since the files are links into uv's cache."""
        run("find", self.venv, "-type", "d", "-exec", "chmod", mode, "{}", "+")

    def _command(self, words, env):
        return self.user | {
            "args": [self.venv / "bin" / "puzzlemill", *map(str, words)],
            "cwd": self.folder,
            "env": {name: str(value) for name, value in (self.env | env).items()},
        }

    def _within_reach(self, interpreter):
        """A Python under root's home is closed to others, so they get a copy."""
        found = Path(run(interpreter, "-c", "import sys; print(sys._base_executable)").strip())
        real = found.resolve()
        if all(folder.stat().st_mode & 0o001 for folder in real.parents):
            return real
        needless = shutil.ignore_patterns("__pycache__", "site-packages", "test", "*.a")
        copy = shutil.copytree(real.parents[1], self.place / "python", True, needless)
        self.env["LD_LIBRARY_PATH"] = copy / "lib"
        return copy / "bin" / real.name


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """The sdist, the wheel that is built from it, and the locked versions of all that it needs."""
    folder = tmp_path_factory.mktemp("dist")
    run(UV, "build", "--quiet", "--out-dir", folder, ROOT)
    locked = ["--frozen", "--no-hashes", "--no-emit-project", "--no-dev", "--all-extras"]
    (folder / "locked.txt").write_text(run(UV, "export", *locked, cwd=ROOT))
    return folder


@pytest.fixture(scope="session", params=["wheel", "git"])
def installed(request, dist):
    """With no extra. `OTHER_PYTHON` names its interpreter, and git gives the last commit."""
    with tempfile.TemporaryDirectory(prefix="puzzlemill-install-") as name:
        Path(name).chmod(0o755)
        interpreter = os.environ.get("OTHER_PYTHON") or sys.executable
        program = Installed(Path(name), interpreter, dist / "locked.txt")
        if request.param == "wheel":
            program.source = next(dist.glob("*.whl")).as_uri()
        else:
            program.source = f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD', cwd=ROOT)[:40]}"
            program.install("pip")
        program.install(program.source, by_pip=request.param == "git")
        shutil.copytree(ROOT / "examples", program.folder / "examples")
        yield program
        program.stop_all()
