"""The other crossword fillers that the benchmarks run, each on one pattern and one plain list.

A run is a whole process, so its CPU time includes loading the list.
"""

import random
import resource
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from puzzlemill.core.surface import Surface
from puzzlemill.engines.crossword.slots import slots_of

LIMIT_SECONDS = 20


class Fill(NamedTuple):
    seconds: float
    is_done: bool
    """Whether it finished within `LIMIT_SECONDS`."""


def qxw(words: Path, pattern: Sequence[str], seed: int) -> Fill:
    """Qxw seeds itself from the clock."""
    cells = {cell for cell, symbol in enumerate("".join(pattern)) if symbol != "#"}
    slots = slots_of(Surface("plane", len(pattern), len(pattern[0])), cells)
    deck = [".RANDOM 1", *(" ".join(f"c{cell}" for cell in slot.cells) for slot in slots)]
    return _run(["qxw", "-b", "-d", words.resolve(), "grid.qxd"], {"grid.qxd": deck})


def orca(words: Path, pattern: Sequence[str], seed: int) -> Fill:
    """Orca has no seed, so only the order of its list varies."""
    entries = [f"{word.upper()};50" for word in words.read_text().split()]
    random.Random(seed).shuffle(entries)
    files = {"grid.grid": [f"{len(pattern)} {len(pattern[0])}", *pattern], "words.dict": entries}
    return _run(["orca", "fill", *files, "-n", "1", "--disallow-shared-substring", "0"], files)


def _run(command: Sequence[str | Path], files: dict[str, list[str]]) -> Fill:
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in files.items():
            Path(folder, name).write_text("\n".join(lines) + "\n")
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        ended = subprocess.run(
            command,
            cwd=folder,
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (LIMIT_SECONDS,) * 2),
        )
    return Fill(
        sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, not ended.returncode
    )
