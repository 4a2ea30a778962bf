"""The manual's examples work as they are printed.

A page's `sh` and `python` blocks run in order, in a new folder that holds a copy of `examples/`.
A block that opens with a comment such as `# Needs Docker.` is not run, but its commands are parsed.
To save time, a job's `--count` is cut to `MOST_PUZZLES`.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

import pytest
import typer
from typer.core import TyperGroup

from tests.acceptance.command_tree import root, under
from tests.support.fixtures import needing_programs
from tests.support.servers import find, free_port

ROOT = Path(__file__).parents[2]
PAGES = {page.name: page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
SET_APART = "# Needs "
MOST_PUZZLES = 2


def blocks(page):
    return re.findall(r"^ *```(sh|python)\n(.*?)^ *```$", PAGES[page], re.MULTILINE | re.DOTALL)


def runnable(page):
    return [(language, code) for language, code in blocks(page) if not code.startswith(SET_APART)]


def commands_in(code):
    """The words after each `puzzlemill`, and after each run of the Compose file's `cli`."""
    lines = code.replace("\\\n", " ").replace("compose run --rm cli", "; puzzlemill").splitlines()
    for line in lines:
        if "puzzlemill " in line:
            lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
            lexer.whitespace_split = True
            words = list(lexer)
            for place, word in enumerate(words):
                if word == "puzzlemill" and (not place or words[place - 1] in "|;&&("):
                    yield list(takewhile(lambda each: each[0] not in "|;&<>)", words[place + 1 :]))


def parse(words):
    context = root()
    while isinstance(context.command, TyperGroup) and words and not words[0].startswith("-"):
        context, words = under(context, words[0]), words[1:]
        assert context, "There is no such command."
    flags, stray, _ = context.command.make_parser(context).parse_args(words)
    missing = [
        each for each in context.command.params if each.required and not flags.get(each.name)
    ]
    assert not stray
    assert "help" in flags or not missing


def script(page, folder, port):
    """One shell for the whole page. Its server gets a free port, and time to start."""
    lines = ["set -euxo pipefail"]
    for number, (language, code) in enumerate(runnable(page)):
        code = re.sub(r"(localhost:|127\.0\.0\.1:|--port )8000\b", rf"\g<1>{port}", code)
        code = re.sub(r"(?<=--count )\d+", lambda n: str(min(int(n[0]), MOST_PUZZLES)), code)
        for host in re.findall(r"(?:://|\b(?=localhost|127\.))([\w.:@-]+)", code):
            assert host in (f"localhost:{port}", f"127.0.0.1:{port}"), f"Set apart: {host}"
        assert not re.search(r"^ *(docker|make|pip|pipx|sudo|uv) ", code, re.M), (
            f"Set apart: {code}"
        )
        if language == "python":
            (folder / f"block{number}.py").write_text(code)
            lines.append(f"python -W error block{number}.py")
        else:
            up = f"until curl -fs 127.0.0.1:{port}/healthz; do kill -0 $!; sleep 0.2; done"
            serving = rf"puzzlemill serve --port {port}\1\n{up}"
            lines.append(re.sub(r"puzzlemill serve(.*&)( *#.*)?$", serving, code, flags=re.M))
    return "\n".join(lines)


@pytest.mark.parametrize("page", sorted(filter(runnable, PAGES)))
def test_pages_examples_run_in_order(page, tmp_path, request):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    if "curl " in PAGES[page]:
        with needing_programs():
            find("curl", "curl")
    # Where a page has its readers name their own servers, it gets throwaway ones.
    if "export PUZZLEMILL_DB=postgresql://" in PAGES[page]:
        env["PUZZLEMILL_DB"] = request.getfixturevalue("postgres").new_database()
    if "export PUZZLEMILL_BROKER=" in PAGES[page]:
        env["PUZZLEMILL_BROKER"] = request.getfixturevalue("redis").url
    with (tmp_path / "said").open("wb") as said:
        shell = subprocess.Popen(
            ["bash", "-c", script(page, tmp_path, free_port())],
            cwd=tmp_path,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=said,
            start_new_session=True,
        )
    try:
        status = shell.wait()
    finally:
        with suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)
    transcript = (tmp_path / "said").read_text()
    assert status == 0, transcript
    assert "Traceback" not in transcript


@pytest.mark.parametrize("page", sorted(filter(blocks, PAGES)))
def test_commands_that_cannot_run_here_have_real_flags(page):
    for language, code in blocks(page):
        if language == "python":
            compile(code, page, "exec")
        else:
            for words in commands_in(code):
                parse(words)


@pytest.mark.parametrize(
    "line",
    [
        "puzzlemill generate maze --cuont 5  # A comment",
        "docker compose run --rm cli exprot --out x",
        "echo x | puzzlemill export --format pdf > log",
        "ID=$(puzzlemill show one \\\n two)",
    ],
)
def test_wrong_command_in_a_page_would_be_noticed(line):
    (words,) = commands_in(line)
    with pytest.raises((AssertionError, typer.TyperException)):
        parse(words)
