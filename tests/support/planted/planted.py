"""The kind `planted`, for every Python process that has this folder on its path.

It makes backtracker mazes, but on one seed in `one_in` it misbehaves as `fault` says.
"""

import os
import signal
import time
from dataclasses import replace
from pathlib import Path

from puzzlemill.engines import engine_for

MAZE = engine_for("maze")
SOUND = MAZE.generator("backtracker")


class Planted(SOUND.params):
    fault: str = "waits"
    one_in: int = 1


def generate(params, stream):
    is_struck = int(stream[0]) % params.one_in == 0
    maze = SOUND.generate(params, stream)
    return FAULTS[params.fault](maze) if is_struck else maze


def waits(maze):
    """Holds still for as long as the gate is shut, so that a test can strike in mid-chunk."""
    gate = Path(os.environ.get("PLANTED_GATE", "no gate"))
    while gate.exists():
        (gate.parent / f"waiting-{os.getpid()}").touch()
        time.sleep(0.02)
    return maze


def sleeps(maze):
    """Stands in for computing, so that many workers can run on a few cores."""
    time.sleep(float(os.environ.get("PLANTED_SLEEP_SECONDS", "0")))
    return maze


def walled_up(maze):
    return maze | {"grid": ["0" * maze["cols"]] * maze["rows"]}


def leaks(maze):
    """The route still works, but the top row opens downward onto walls."""
    top, *rest = maze["grid"]
    return maze | {"grid": ["".join(f"{int(cell, 16) | 2:x}" for cell in top), *rest]}


FAULTS = {
    "waits": waits,
    "sleeps": sleeps,
    "walled-up": walled_up,
    "leaks": leaks,
    "raises": lambda maze: 1 / 0,
    "kills": lambda maze: os.kill(os.getpid(), signal.SIGKILL),
    "hangs": lambda maze: time.sleep(3600),
}

# Working in bulk, as a long job would, bypasses `generate` and so its faults.
ENGINE = replace(
    MAZE,
    kind="planted",
    generators=[
        replace(SOUND, name="planted", params=Planted, generate=generate, bulk=lambda _: None)
    ],
    grader_version=int(os.environ.get("PLANTED_GRADER", MAZE.grader_version)),
)
