"""Exporting mazes of 20×20 in each format: `python -m benchmarks.exports`.

Pictures are also compared with those of release 1.0.0, which needs RELEASED.
"""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.meter import cost
from benchmarks.released import RELEASED, medians_in_turns

COUNT = 1000
ROUNDS = 7
# Enough to take a few seconds. Start-up is timed apart, with one puzzle, and taken off.
SAMPLES = {"png": {RELEASED: 40, None: 240}, "moodle": {RELEASED: 20, None: 120}}


def export(folder, program, form, count):
    """What it cost, and the bytes written."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / form
        flags = "--db", bank_of(folder, program), "--format", form, "--out", out, "--limit", count
        used = cost("export", *flags, program=program)
        return used, sum(file.stat().st_size for file in [out, *out.glob("*")] if file.is_file())


def bank_of(folder, program):
    return folder / ("released.db" if program else "current.db")


def milliseconds_each(folder, form, program):
    count = SAMPLES[form][program]
    (one, _), (many, _) = (export(folder, program, form, limit) for limit in (1, 1 + count))
    return 1000 * (many.cpu - one.cpu) / count


def compare(folder):
    for form in SAMPLES:
        released, current = medians_in_turns(partial(milliseconds_each, folder, form), ROUNDS)
        before, now = (
            export(folder, program, form, 10)[1] / 10_000 for program in (RELEASED, None)
        )
        print(
            f"{form}: {current:.1f} CPU-ms and {now:.1f} kB each; 1.0.0 {released:.1f} CPU-ms and "
            f"{before:.1f} kB; {released / current:.1f}× (target 5×)",
            flush=True,
        )


def every_format(folder):
    for form in ("pdf", "svg", "csv", "png", "moodle"):
        used, size = export(folder, None, form, COUNT)
        target = " (target 20 s)" if form == "pdf" else ""
        print(f"{COUNT:,} as {form}: {used}, {size / 1e6:.1f} MB written{target}", flush=True)


def prepare(folder):
    """The same mazes for each program, and its kernels compiled."""
    for program in {RELEASED, None}:
        db = bank_of(folder, program)
        cost("generate", "maze", "--count", COUNT, "--seed", 1, "--db", db, program=program)
        export(folder, program, "moodle", 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (prepare, every_format, compare):
            part(Path(scratch))
