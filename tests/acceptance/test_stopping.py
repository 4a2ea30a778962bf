"""A command obeys a signal to stop, even one that comes where Python cannot raise an exception."""

import signal
import subprocess
import sys

import pytest

PROGRAM = """
import signal, time
from puzzlemill.cli import main

class Doomed:
    def __del__(self):
        {mishap}

def command(*args, **keywords):
    Doomed()
    for _ in range({steps}):
        time.sleep(0.1)

signal.signal(signal.SIGINT, signal.default_int_handler)
main.app = command
main.main()
"""


def run(mishap, steps):
    program = PROGRAM.format(mishap=mishap, steps=steps)
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stop_that_comes_while_an_object_is_freed_is_obeyed_quietly(stop):
    result = run(f"signal.raise_signal({stop:d})", steps=200)
    assert (result.returncode, result.stderr) == (128 + stop, "")


def test_any_other_error_there_is_still_shown():
    result = run("1 / 0", steps=0)
    assert result.returncode == 0
    assert "ZeroDivisionError" in result.stderr
