"""What a run of the program costs in time and memory, and what a server has used so far."""

import os
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple

import psutil

# A small parent, since on Linux a process's peak memory starts from its parent's size.
METER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    """Of all the command's processes."""
    megabytes: float
    """The peak of its largest process."""

    def __str__(self) -> str:
        return f"{self.wall:.2f} s, {self.cpu:.2f} CPU-s, {self.megabytes:.0f} MB"


def cost(*words: object, program: str | None = None) -> Cost:
    """`program` is another installation's `puzzlemill`, to measure in place of this one."""
    start = [program] if program else [sys.executable, "-m", "puzzlemill"]
    command = [sys.executable, "-c", METER, *start, *map(str, words)]
    env = {name: value for name, value in os.environ.items() if name != "PUZZLEMILL_BROKER"}
    return Cost(*map(float, subprocess.check_output(command, env=env).split()))


def cpu_seconds(*processes: subprocess.Popen) -> float:
    """What these processes and all their descendants, living or ended, have used so far."""
    total = 0
    for root in (psutil.Process(process.pid) for process in processes):
        for each in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(each.cpu_times()[:4])
    return total
