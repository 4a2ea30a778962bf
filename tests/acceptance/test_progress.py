import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

from puzzlemill.cli import progress
from tests.acceptance.packages import installed


def test_without_a_terminal_progress_is_a_plain_line_now_and_then(monkeypatch, capsys):
    with progress.Meters() as meters:
        for second in range(9):
            monkeypatch.setattr(progress, "monotonic", lambda now=second: now)
            meters.update("Job 1", max(0, second - 2) * 100, 10_000)
    assert capsys.readouterr().err.splitlines() == [
        "Job 1: 100 of 10,000",
        "Job 1: 600 of 10,000, 100 a second, 0:01:34 left",
    ]


# The example kind has the fewest kernels to compile. Here they count as hot from the start.
HOT_LIGHTS = """
from lights import ENGINE
from puzzlemill.core import kernel
kernel._TRIAL_SECONDS = 0
"""


def test_terminal_gets_a_bar_and_the_first_run_says_that_it_compiles(tmp_path):
    job = ["generate", "lights", "--rows=6", "--cols=6", "--presses=4", "--count=60", "--json"]
    env = os.environ | installed(tmp_path, "lights", {"lights": "hot_lights:ENGINE"})
    (tmp_path / "site" / "hot_lights.py").write_text(HOT_LIGHTS)
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "puzzlemill", *job, "--workers=2"],
        cwd=tmp_path,
        env=env | {"TERM": "xterm", "COLUMNS": "100", "PUZZLEMILL_CACHE": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=terminal,
    ) as process:
        os.close(terminal)
        shown = b""
        with os.fdopen(screen, "rb", buffering=0) as output, suppress(OSError):
            while more := output.read(4096):
                shown += more
        assert process.stdout.read().startswith(b'{"id":1,')
    assert shown.count(b"Compiling for this machine") == 1
    assert re.search(r"━.* of 60, [\d,.]+ a second, \d:\d\d:\d\d left", shown.decode())
