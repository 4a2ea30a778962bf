"""Builds a bank of all three kinds in `demo/`, shows one of each, and replays them."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from puzzlemill import Bank

BATCH = os.path.relpath(Path(__file__).with_name("bank.toml"))
BOOK = os.path.relpath(Path(__file__).with_name("book.toml"))


def run(*words: str, into: str | None = None) -> None:
    print(f"\n$ puzzlemill {shlex.join(words)}{f' > {into}' if into else ''}", flush=True)
    command = [sys.executable, "-m", "puzzlemill", *words]
    result = subprocess.run(command, stdout=subprocess.PIPE if into else None, check=False)
    if result.returncode:
        sys.exit(result.returncode)
    if into:
        Path(into).write_bytes(result.stdout)


Path("demo").mkdir(exist_ok=True)
os.environ.update(PUZZLEMILL_DB="demo/bank.db", PUZZLEMILL_BANK="demo", PUZZLEMILL_BROKER="")

run("batch", BATCH)
for kind in ("maze", "crossword", "snake"):
    with Bank() as bank:
        puzzle_id = next(bank.puzzles(kind))["id"]
    run("show", puzzle_id, "--solution")
    run("show", puzzle_id, "--format", "svg", into=f"demo/{kind}.svg")
    run("replay", puzzle_id, into=f"demo/{kind}.json")
run("verify")
run("export", "--format", "jsonl", "--out", "demo/bank.jsonl")
run("export", "--format", "pdf", "--out", "demo/booklet.pdf", "--per-page", "4", "--title", "Demo")
run("book", BOOK, "--out", "demo/book.pdf")
print("\nThe bank, its export, a booklet, a book and a picture of each kind are in demo/.")
