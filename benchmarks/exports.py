"""Exporting 1,000 mazes of 20×20 in each format: `python -m benchmarks.exports`."""

import tempfile
from pathlib import Path

from benchmarks.meter import cost
from benchmarks.pipeline import mazes

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        db = Path(scratch) / "bank.db"
        mazes(1000, db)
        cost("export", "--db", db, "--format", "svg", "--out", Path(scratch) / "warm", "--limit", 1)
        for form in ("pdf", "svg", "csv", "png", "moodle"):
            out = Path(scratch) / form
            used = cost("export", "--db", db, "--format", form, "--out", out)
            size = sum(file.stat().st_size for file in [out, *out.glob("*")])
            target = " (target 20 s)" if form == "pdf" else ""
            print(f"{form}: {used}, {size / 1e6:.1f} MB written{target}", flush=True)
